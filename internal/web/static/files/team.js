// Edits a team by tapping and dragging pictures. The form's plain fields hold
// the team: every gesture sets them, and the pictures are then laid out from them.

const DRAG_FROM_PX = 8;

/** @param {HTMLFormElement} form */
function setUp(form) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...form.querySelectorAll(selector)]);
  /** @param {string} name */
  const select = (name) => /** @type {HTMLSelectElement | null} */ (form.querySelector(`select[name=${name}]`));
  /** @param {string} name */
  const get = (name) => select(name)?.value ?? "";
  /** @param {string} name @param {string} value */
  const set = (name, value) => Object.assign(select(name) ?? {}, { value });
  /** @param {HTMLElement} piece */
  const codeOf = (piece) => piece.dataset.bew ?? piece.dataset.card ?? "";

  const [places, bews, cards] = [all("[data-place]"), all("[data-bew]"), all("[data-card]")];
  const [pictures, bench, remove] = [all(".team-pictures")[0], all(".team-bench")[0], all("[data-remove]")[0]];
  const responses = /** @type {HTMLInputElement[]} */ (all("[name=responses]"));

  /** The bew or item that waits to be put somewhere. @type {HTMLElement | undefined} */
  let held;
  /** The code of what the notes describe. */
  let described = "";

  /** @param {HTMLElement} bew @returns {number} -1 for one on the bench */
  const placeOf = (bew) => places.findIndex((_, place) => get(`bew${place}`) === bew.dataset.bew);
  /** @param {string} item */
  const holdersOf = (item) => [...places.keys()].filter((place) => get(`bew${place}`) && get(`item${place}`) === item);

  /** A bew takes its item along. @param {HTMLElement} bew @param {number} to a place, or -1 for the bench */
  function moveBew(bew, to) {
    const from = placeOf(bew);
    if (from < 0) return void (to >= 0 && set(`bew${to}`, codeOf(bew)));
    for (const field of ["bew", "item"]) {
      const moved = get(field + from);
      set(field + from, to < 0 ? "" : get(field + to));
      if (to >= 0) set(field + to, moved);
    }
  }

  /** Giving a bew the item that it has takes that away. @param {HTMLElement} card @param {number} to */
  function giveItem(card, to) {
    const item = codeOf(card);
    const holders = holdersOf(item);
    if (to < 0 || !get(`bew${to}`)) return;
    if (holders.includes(to)) return void set(`item${to}`, "");
    if (holders.length >= Number(card.dataset.copies)) set(`item${holders[0]}`, "");
    set(`item${to}`, item);
  }

  /** @param {HTMLElement} card a map or a response */
  function toggle(card) {
    const code = codeOf(card);
    if (card.dataset.kind === "map") return void set("map", get("map") === code ? "" : code);
    const chosen = responses.filter((box) => box.checked);
    const box = /** @type {HTMLInputElement} */ (responses.find((other) => other.value === code));
    if (!box.checked && chosen.length >= Number(form.dataset.responses)) chosen[0].checked = false;
    box.checked = !box.checked;
  }

  /** @param {HTMLElement} piece a bew or an item @param {Element | null} target */
  function put(piece, target) {
    const place = Number(target?.closest("[data-place]")?.getAttribute("data-place") ?? -1);
    const other = /** @type {HTMLElement | null | undefined} */ (target?.closest(".team-bench [data-bew]"));
    if (piece.dataset.card) giveItem(piece, place);
    else if (other && placeOf(piece) >= 0) moveBew(other, placeOf(piece));
    else if (place >= 0 || target?.closest(".team-bench")) moveBew(piece, place);
    held = undefined;
  }

  /** @param {HTMLElement} button */
  function tap(button) {
    const inTeam = button.closest("[data-place]") !== null;
    const free = places.findIndex((_, place) => !get(`bew${place}`));
    described = codeOf(button);
    if (button === held) {
      [held, described] = [undefined, ""];
    } else if (button === remove && held) {
      put(held, bench);
    } else if (held && (inTeam || (button.dataset.bew && held.dataset.bew && placeOf(held) >= 0))) {
      described = "";
      put(held, button);
    } else if (button.dataset.card && button.dataset.kind !== "item") {
      held = undefined;
      toggle(button);
    } else if (button.dataset.bew && !inTeam && (free >= 0 || places.length === 1)) {
      held = undefined;
      moveBew(button, Math.max(free, 0));
    } else if (described) {
      held = button;
    }
  }

  /** @param {HTMLElement} card */
  function inUse(card) {
    const code = codeOf(card);
    return get("map") === code || holdersOf(code).length > 0 || responses.some((box) => box.checked && box.value === code);
  }

  function layOut() {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const scrolled = bench.scrollLeft;
    for (const bew of bews) {
      const place = placeOf(bew);
      (places[place] ?? bench).append(bew);
      bew.ariaPressed = String(bew === held);
      const item = cards.find((card) => place >= 0 && codeOf(card) === get(`item${place}`))?.querySelector("svg");
      bew.querySelector(".team-item")?.replaceChildren(item?.cloneNode(true) ?? "");
      bew.querySelectorAll(".team-signs b").forEach((sign, foe) => sign.toggleAttribute("data-facing", foe === place));
    }
    for (const card of cards) {
      card.ariaPressed = String(inUse(card));
      card.toggleAttribute("data-held", card === held);
    }
    for (const note of all("[data-about]")) note.hidden = note.dataset.about !== described;
    remove.hidden = !held?.dataset.bew || placeOf(held) < 0;
    pictures.toggleAttribute("data-holding", held !== undefined);
    bench.scrollLeft = scrolled;
    focused?.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} down */
  function drag(down) {
    const piece = /** @type {HTMLElement | null} */ (/** @type {Element} */ (down.target).closest("[data-bew], [data-kind=item]"));
    if (!piece || down.button !== 0) return;
    const ended = new AbortController();
    /** @type {HTMLElement | undefined} */
    let ghost;
    /** @param {PointerEvent} move */
    const follow = (move) => {
      if (!ghost && Math.hypot(move.x - down.x, move.y - down.y) < DRAG_FROM_PX) return;
      if (!ghost) {
        ghost = document.body.appendChild(Object.assign(document.createElement("div"), { className: "team-ghost" }));
        ghost.append(piece.querySelector("svg")?.cloneNode(true) ?? "");
      }
      ghost.style.translate = `${move.x}px ${move.y}px`;
    };
    /** @param {PointerEvent} up */
    const drop = (up) => {
      ended.abort();
      ghost?.remove();
      const target = document.elementFromPoint(up.x, up.y);
      // A drag that ends where it began is a tap, which the click that follows makes.
      if (!ghost || up.type === "pointercancel" || piece.contains(target)) return;
      put(piece, target);
      layOut();
    };
    addEventListener("pointermove", follow, { signal: ended.signal });
    addEventListener("pointerup", drop, { signal: ended.signal });
    addEventListener("pointercancel", drop, { signal: ended.signal });
  }

  pictures.addEventListener("pointerdown", drag);
  pictures.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    tap(button);
    layOut();
  });
  form.addEventListener("change", layOut);
  // Back restores the fields, and fires no change.
  addEventListener("pageshow", layOut);
  pictures.hidden = false;
  form.querySelector(".team-fields")?.toggleAttribute("open", form.querySelector(".team-fields .field-error") !== null);
  layOut();
}

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form.team-editor"))) setUp(form);
