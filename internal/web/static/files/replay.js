// Plays each <battle-replay> from the lines of its own log. As a custom element
// it starts whenever it joins a page, and stops when it leaves.

const SPEEDS = [1, 2, 4];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** How long each kind of event holds the stage, in ms. @type {Record<string, number | undefined>} */
const HOLDS = {
  turn: 0, enter: 550, retreat: 550, faint: 850, play: 1700, win: 900, tie: 900,
  critical: 750, strong: 520, hit: 440, weak: 440, miss: 440,
};
const OTHER_HOLD = 260;
const LUNGE = 150;
const STRIKES = ["miss", "hit", "strong", "weak", "critical"];

/** A battle that would take longer than this, in ms, is sped up to fit. An ancestor's data-longest sets another. */
const LONGEST = 45_000;

/** @param {ParentNode} within @param {string} selector */
const one = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {ParentNode} within @param {string} selector */
const all = (within, selector) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {HTMLElement} line */
const holdOf = (line) => HOLDS[line.dataset.kind ?? ""] ?? OTHER_HOLD;

/** The viewer's choice carries over from one battle to the next. */
let speed = SPEEDS[0];

class BattleReplay extends HTMLElement {
  /** @type {HTMLElement[]} */ #lines = [];
  /** @type {"playing" | "paused" | "ended"} */ #state = "paused";
  /** What is left of the line being shown. @type {Generator<number> | undefined} */ #acting;
  #next = 0;
  #timer = 0;
  #haste = 1;

  connectedCallback() {
    if (this.#lines.length === 0) this.#setUp();
    else if (this.#state === "playing") this.#tick();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #setUp() {
    this.#lines = all(this, ".replay-log li");
    const longest = Number(this.closest("[data-longest]")?.getAttribute("data-longest") ?? LONGEST);
    this.#haste = Math.max(1, this.#lines.reduce((sum, line) => sum + holdOf(line), 0) / longest);
    one(this, ".replay-log").removeAttribute("open");
    one(this, "[data-control=play]").onclick = () => {
      if (this.#state === "ended") this.#rewind();
      this.#become(this.#state === "playing" ? "paused" : "playing");
    };
    one(this, "[data-control=skip]").onclick = () => this.#finish();
    const speedLabel = one(this, "[data-control=speed] span");
    speedLabel.textContent = `${speed}×`;
    one(this, "[data-control=speed]").onclick = () => {
      speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
      speedLabel.textContent = `${speed}×`;
    };
    this.#rewind();
    this.#become("playing");
  }

  #rewind() {
    this.#next = 0;
    for (const part of all(this, ".replay-bew, [data-marker], .replay-outcome, [data-copy]")) part.hidden = true;
    for (const part of all(this, "[data-fainted]")) part.removeAttribute("data-fainted");
    one(this, ".replay-turn b").textContent = "1";
    one(this, "[role=status]").textContent = "";
  }

  /** @param {"playing" | "paused" | "ended"} state */
  #become(state) {
    this.dataset.state = this.#state = state;
    const [play, skip] = [one(this, "[data-control=play]"), one(this, "[data-control=skip]")];
    play.textContent = play.dataset[state] ?? "";
    if (state === "ended" && document.activeElement === skip) play.focus();
    skip.hidden = state === "ended";
    clearTimeout(this.#timer);
    if (state === "playing") this.#tick();
  }

  #tick() {
    for (;;) {
      const pause = this.#acting?.next();
      if (pause && !pause.done) {
        this.#timer = setTimeout(() => this.#tick(), this.#scaled(pause.value));
        return;
      }
      if (this.#next === this.#lines.length) return this.#finish();
      this.#acting = this.#act(this.#lines[this.#next]);
    }
  }

  #finish() {
    this.#acting = undefined;
    while (this.#next < this.#lines.length) this.#apply();
    for (const card of all(this, ".replay-card")) card.hidden = true;
    for (const callout of all(this, ".replay-callout")) callout.remove();
    one(this, "[role=status]").textContent = this.#lines[this.#next - 1].textContent;
    this.toggleAttribute("data-ended", true);
    this.#become("ended");
    this.dispatchEvent(new CustomEvent("replay:end", { bubbles: true }));
  }

  /** @param {number} ms */
  #scaled(ms) {
    return ms / speed / this.#haste;
  }

  /** The parts of the stage that a line is about. @param {HTMLElement} line */
  #cast(line) {
    const sides = all(this, ".replay-side");
    const [index, slot] = [Number(line.dataset.side), Number(line.dataset.slot)];
    const side = sides[index];
    const foe = one(sides[1 - index], ".replay-bew:not([hidden])");
    return { side, bew: all(side, ".replay-bew")[slot], pip: all(side, ".replay-pips i")[slot], foe };
  }

  /** Makes the stage as the next line leaves it, without any movement. */
  #apply() {
    const line = this.#lines[this.#next++];
    const { kind, amount = "", health = "", full, source } = line.dataset;
    const { bew, pip } = this.#cast(line);
    if (kind === "turn") {
      one(this, ".replay-turn b").textContent = amount;
      return;
    }
    one(this, ".replay-caption").textContent = line.textContent;
    if (kind === "win" || kind === "tie") one(this, ".replay-outcome").hidden = false;
    if (kind === "tie") return;
    if (kind === "enter" || kind === "win") bew.hidden = false;
    if (kind === "copy") pip.hidden = false;
    if (kind === "mark") one(bew, `[data-marker="${source}"]`).hidden = false;
    if (kind === "faint") pip.toggleAttribute("data-fainted", true);
    if (kind === "faint" || kind === "retreat") for (const part of [bew, ...all(bew, "[data-marker]")]) part.hidden = true;
    const bar = /** @type {HTMLProgressElement} */ (one(bew, "progress"));
    [bar.max, bar.value] = [Number(full) || 1, Number(health)];
    bar.className = bar.position <= 0.25 ? "low" : bar.position <= 0.5 ? "half" : "";
    one(bew, ".replay-panel b").textContent = health;
  }

  /** Acts a line out, yielding each time that it must wait. @param {HTMLElement} line @returns {Generator<number>} */
  *#act(line) {
    const kind = line.dataset.kind ?? "";
    const { side, bew, foe } = this.#cast(line);
    const body = one(bew, ".replay-body");
    const away = line.dataset.side === "0" ? -1 : 1;
    let hold = holdOf(line);

    if (STRIKES.includes(kind)) {
      const rush = { translate: `${away * 115}% -4%`, rotate: `${away * 14}deg`, offset: 0.4 };
      this.#move(one(foe, ".replay-body"), [{}, { translate: `${-away * 10}% 0`, offset: 0.12 }, rush, {}], LUNGE / 0.4);
      yield LUNGE;
      hold -= LUNGE;
    }
    this.#callout(line, side);
    if (kind === "faint" || kind === "retreat") {
      bew.toggleAttribute("data-fainted", kind === "faint");
      const gone = kind === "faint" ? { translate: `${away * 130}% -70%`, rotate: `${away * 300}deg` } : { translate: `${away * 140}% 0` };
      this.#move(body, [{}, { translate: "0 3%", rotate: `${away * 10}deg`, offset: 0.45 }, gone], hold + 40);
      yield hold;
      return this.#apply();
    }

    this.#apply();
    if (kind === "enter") {
      this.#move(body, [{ translate: `${away * 130}% -50%` }, { translate: "0 0", scale: "1.12 0.86", offset: 0.7 }, {}], hold);
    } else if (kind === "miss") {
      this.#move(body, [{}, { translate: `${away * 28}% -16%`, offset: 0.3 }, {}], hold);
    } else if (STRIKES.includes(kind) || kind === "hurt") {
      this.#move(body, [{ translate: `${away * 16}% 0`, rotate: `${away * 12}deg`, filter: "brightness(1.7)" }, {}], hold);
      const burst = [{ opacity: 1, scale: 0.5 }, { opacity: 1, scale: 1.1 }, { opacity: 0, scale: 1.2 }];
      if (kind !== "hurt") this.#move(one(foe, ".replay-burst"), burst, 260);
      if (kind === "critical") this.#move(one(this, ".replay-stage"), [2, -2, 1, -1, 0].map((x) => ({ translate: `${x}% 0` })), 320);
    } else if ("helps" in line.dataset) {
      this.#move(body, [{}, { translate: "0 -7%" }, {}], hold);
    } else if (kind === "win") {
      this.#move(body, [0, -20, 0, -20, 0].map((y) => ({ translate: `0 ${y}%` })), hold);
    }
    const card = kind === "play" ? one(this, `[data-card="${line.dataset.source}"]`) : null;
    if (card) card.hidden = false;
    this.#move(card, [{ translate: `${away * 90}% 0`, rotate: `${away * 20}deg`, opacity: 0 }, {}], 250);
    if (hold > 0) yield hold;
    if (card) card.hidden = true;
  }

  /** @param {HTMLElement | null} part @param {Keyframe[]} frames @param {number} ms */
  #move(part, frames, ms) {
    if (!calm.matches) part?.animate(frames, { duration: this.#scaled(ms), easing: "ease-out" });
  }

  /** @param {HTMLElement} line @param {HTMLElement} side */
  #callout(line, side) {
    const { kind = "", name = "", callout = "", helps } = line.dataset;
    if (kind === "play" || name + callout === "") return;
    const words = document.createElement("p");
    words.className = "replay-callout";
    words.dataset.tone = helps !== undefined ? "good" : name ? "bad" : kind;
    words.append(Object.assign(document.createElement("small"), { textContent: name }), callout);
    side.querySelector(".replay-callout")?.remove();
    side.append(words);
    this.#move(words, [{ translate: "0 50%", scale: 0.6 }, { scale: 1.15 }, {}], 220);
    setTimeout(() => words.remove(), this.#scaled(900));
  }
}

customElements.define("battle-replay", BattleReplay);
