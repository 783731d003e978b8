// Plays the course of a form.minigame, and hands in the moves. The score that it
// shows is a courtesy: the server works out its own from the same rules.

/** @typedef {{key: number, from?: number, until?: number, bad?: boolean}} Cue */
/** @typedef {{game: "snack" | "boop" | "dance", keys: number, length: number, cues: Cue[], best: number}} Course */
/** @typedef {{press: (key: number, at: number) => boolean, draw?: (at: number) => void, keyOf: (name: string) => number}} Game */

/** The server refuses moves that are closer than this, in ms, or more of them. */
const MIN_GAP = 40;
const MAX_MOVES = 400;

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form.minigame"));
if (form) setUp(form);

/** @param {HTMLFormElement} form */
function setUp(form) {
  const course = /** @type {Course} */ (JSON.parse(form.dataset.course ?? ""));
  const start = one(form, ".start-screen button");
  start.hidden = false;
  start.focus();
  start.onclick = () => {
    one(form, ".start-screen").hidden = true;
    one(form, ".playfield").scrollIntoView({ block: "center" });
    new Run(form, course).begin();
  };
}

/** @param {ParentNode} within @param {string} selector */
function one(within, selector) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}

/** Restarts the animation of a state. @param {HTMLElement} part @param {string} state */
function flash(part, state) {
  delete part.dataset.flash;
  part.getBoundingClientRect();
  part.dataset.flash = state;
}

class Run {
  /** @type {{at: number, key: number}[]} */ moves = [];
  score = 0;
  over = false;
  began = performance.now();

  /** @param {HTMLFormElement} form @param {Course} course */
  constructor(form, course) {
    this.form = form;
    this.course = course;
    this.field = one(form, ".playfield");
    this.bew = one(form, ".player-bew");
    this.bar = /** @type {HTMLProgressElement} */ (one(form, ".playfield + progress"));
    this.keys = /** @type {HTMLElement[]} */ ([...form.querySelectorAll("[data-key]")]);
  }

  begin() {
    const game = { snack, boop, dance }[this.course.game](this);
    this.keys.forEach((button, key) => (button.onpointerdown = () => this.#press(game, key)));
    addEventListener("keydown", (event) => {
      const key = /^[1-9]$/.test(event.key) ? Number(event.key) - 1 : game.keyOf(event.key);
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || key < 0 || key >= this.course.keys) return;
      event.preventDefault();
      this.#press(game, key);
    });
    const frame = () => {
      const at = this.#now();
      game.draw?.(at);
      this.bar.value = at / this.course.length;
      if (at > this.course.length) this.end();
      else requestAnimationFrame(frame);
    };
    if (game.draw) frame();
  }

  #now() {
    return Math.floor(performance.now() - this.began);
  }

  /** @param {Game} game @param {number} key */
  #press(game, key) {
    const at = this.#now();
    const late = this.course.length > 0 && at > this.course.length;
    if (this.over || late || this.moves.length === MAX_MOVES || at < (this.moves.at(-1)?.at ?? -MIN_GAP) + MIN_GAP) return;
    game.draw?.(at - 1);
    if (game.press(key, at)) this.moves.push({ at, key });
  }

  /** @param {number} points @param {number} key */
  gain(points, key) {
    this.score += points;
    one(this.form, "output").textContent = String(Math.max(0, this.score));
    flash(this.keys[key], points > 0 ? "good" : "bad");
    if (this.bew && points < 0) flash(this.bew, "bad");
  }

  /** @param {string} name */
  showPrompt(name) {
    const prompt = one(this.form, ".prompt");
    prompt.textContent = prompt.dataset[name] ?? "";
  }

  async end() {
    this.over = true;
    this.showPrompt("over");
    await pause(900);
    /** @type {HTMLInputElement} */ (one(this.form, "[name=moves]")).value = JSON.stringify(this.moves);
    this.form.submit();
  }
}

/** @param {Run} run @returns {Game} */
function snack(run) {
  const sprites = /** @type {HTMLTemplateElement} */ (one(run.form, "template")).content.children;
  let falling = run.course.cues.map((cue, i) => {
    const sprite = Object.assign(document.createElement("span"), { className: "falling", hidden: true });
    sprite.append(sprites[cue.bad ? 2 : i % 2].cloneNode(true));
    run.keys[cue.key].append(sprite);
    return { from: 0, until: 0, ...cue, sprite };
  });
  let lane = 1;
  return {
    keyOf: (name) => ({ ArrowLeft: Math.max(lane - 1, 0), ArrowRight: Math.min(lane + 1, 2) })[name] ?? -1,
    press(key) {
      if (key === lane) return false;
      run.bew.style.scale = key < lane ? "-1 1" : "1 1";
      run.bew.style.left = `${((lane = key) * 100) / 3}%`;
      return true;
    },
    draw(at) {
      falling = falling.filter(({ key, from, until, bad, sprite }) => {
        sprite.hidden = at < from || at >= until;
        sprite.style.top = `${-15 + (85 * (at - from)) / (until - from)}%`;
        if (at >= until && key === lane) run.gain(bad ? -1 : 1, key);
        return at < until;
      });
    },
  };
}

/** @param {Run} run @returns {Game} */
function boop(run) {
  const left = new Set(run.course.cues);
  /** @param {number} key @param {number} at */
  const upAt = (key, at) => [...left].find((cue) => cue.key === key && (cue.from ?? 0) <= at && at <= (cue.until ?? 0));
  return {
    keyOf: (name) => ["q", "w", "e", "a", "s", "d"].indexOf(name.toLowerCase()),
    press(key, at) {
      const cue = upAt(key, at);
      run.gain(cue && !cue.bad ? 1 : -1, key);
      if (cue) left.delete(cue);
      return true;
    },
    draw(at) {
      run.keys.forEach((hole, key) => {
        const cue = upAt(key, at);
        hole.dataset.up = !cue ? "" : cue.bad ? "bad" : "good";
      });
    },
  };
}

/** @param {Run} run @returns {Game} */
function dance(run) {
  const steps = run.course.cues.map((cue) => cue.key);
  let [round, next, listening] = [2, 0, false];
  /** @param {number} key */
  const step = (key) => flash(run.bew, ["left", "up", "down", "right"][key]);
  const lead = async () => {
    listening = false;
    run.showPrompt("watch");
    await pause(800);
    for (const key of steps.slice(0, round)) {
      step(key);
      run.keys[key].dataset.lit = "";
      await pause(420);
      delete run.keys[key].dataset.lit;
      await pause(130);
    }
    [next, listening] = [0, true];
    run.showPrompt("answer");
  };
  lead();
  return {
    keyOf: (name) => ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"].indexOf(name),
    press(key) {
      if (!listening) return false;
      if (key !== steps[next]) {
        flash(run.keys[key], "bad");
        flash(run.bew, "bad");
        run.end();
        return true;
      }
      step(key);
      run.gain(1, key);
      run.bar.value = run.score / run.course.best;
      if (++next === round) round++ < steps.length ? lead() : run.end();
      return true;
    },
  };
}
