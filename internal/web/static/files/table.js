// Plays a Casual table without leaving its page. The server renders every state and
// every allowed move as a button: this sends them, swaps in what changed, and lets a
// drag or an arrow key stand for a press. It knows no rules.

const RETRY_MS = 2000;
const DRAG_FROM_PX = 8;
const HURRY_SECONDS = 15;

const table = /** @type {HTMLElement} */ (document.getElementById("table"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} selector @param {ParentNode} within */
const all = (selector, within = table) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
const hit = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** Requests go one at a time, so that an older page never replaces a newer one. */
let requests = Promise.resolve();
/** @type {EventSource | undefined} */
let stream;
/** Set while a piece is dragged, which a refresh would take from under the finger. @type {Promise<void> | undefined} */
let dragging;

/** A request of the player's own. @param {string} address @param {URLSearchParams} [body] */
function send(address, body) {
  if (table.ariaBusy) return;
  table.ariaBusy = "true";
  requests = requests.then(() => load(address, false, body)).finally(() => (table.ariaBusy = null));
}

function refresh() {
  requests = requests.then(() => (table.querySelector("#round-battle") ? undefined : load(table.dataset.here ?? "", true)));
}

/** @param {string} address @param {boolean} unasked @param {URLSearchParams} [body] */
async function load(address, unasked, body) {
  try {
    const answer = await fetch(address, body && { method: "POST", body });
    if (answer.status >= 500) throw new Error(`the server answered ${answer.status}`);
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("table");
    if (!fresh) return location.assign(table.dataset.here ?? "");
    await dragging;
    show(fresh, unasked);
    offline.hidden = true;
  } catch {
    // The move may or may not have been made, so only the page is asked for again.
    offline.hidden = false;
    setTimeout(() => (requests = requests.then(() => load(table.dataset.here ?? "", true))), RETRY_MS);
  }
}

/** A part's markup, less the random value that its forms get at each load. @param {Element} part */
const markup = (part) => part.outerHTML.replaceAll(/name="once" value="\w+"/g, "");

/** @param {HTMLElement} fresh @param {boolean} unasked whether what is open should stay so */
function show(fresh, unasked) {
  const focused = table.contains(document.activeElement) ? document.activeElement : null;
  const refocus = focused?.closest(".piece")?.querySelector("summary")?.id ?? focused?.id;
  const before = new Map(all(".piece summary, #gold").map((part) => [part.id, part.innerHTML]));
  if (unasked) for (const { id } of all("details[id][open]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");

  const parts = [...fresh.children];
  const sameScreen = parts.length === table.children.length && parts.every((part, i) => part.id === table.children[i].id);
  if (sameScreen) {
    parts.forEach((part, i) => markup(part) === markup(table.children[i]) || table.children[i].replaceWith(part));
  } else {
    table.replaceChildren(...parts);
    scrollTo({ top: 0 });
  }
  Object.assign(table.dataset, { here: fresh.dataset.here, events: fresh.dataset.events });
  history.replaceState(null, "", table.dataset.here);

  if (focused && !focused.isConnected) {
    const same = refocus ? table.querySelector(`#${refocus}:not(:disabled)`) : null;
    const next = same ?? table.querySelector("#shop summary, [data-control=skip], .button");
    /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
  }
  for (const part of calm.matches ? [] : all(".piece summary, #gold")) {
    if (before.get(part.id) === part.innerHTML) continue;
    part.animate([{ scale: 0.7, opacity: 0.3 }, { scale: 1.08 }, {}], { duration: 280, easing: "ease-out" });
  }
  tick();
  listen();
}

function listen() {
  const address = document.hidden ? "" : table.dataset.events;
  if (address && stream?.url.endsWith(address) && stream.readyState !== EventSource.CLOSED) return;
  stream?.close();
  if (!address) return;
  const opened = (stream = new EventSource(address));
  opened.onmessage = refresh;
  opened.onerror = () => {
    // A browser reconnects by itself, but not after a refusal.
    if (opened.readyState === EventSource.CLOSED) setTimeout(refresh, RETRY_MS);
  };
}

/** When each timer runs out, by this browser's clock. @type {WeakMap<Element, number>} */
const ends = new WeakMap();

function tick() {
  for (const timer of all("[data-seconds]")) {
    const end = ends.get(timer) ?? Date.now() + Number(timer.dataset.seconds) * 1000;
    ends.set(timer, end);
    const left = Math.max(0, Math.round((end - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    timer.toggleAttribute("data-hurry", left <= HURRY_SECONDS);
  }
}

function closeSheet() {
  for (const open of all(".piece [open]")) {
    if (open.contains(document.activeElement)) open.querySelector("summary")?.focus({ preventScroll: true });
    open.removeAttribute("open");
  }
}

/** The button that dropping a piece on each place stands for. @param {Element} piece */
function dropsOf(piece) {
  /** @type {Map<HTMLElement, HTMLElement>} */
  const drops = new Map();
  for (const button of all("[data-drop]", piece)) {
    const place = document.getElementById(button.dataset.drop ?? "");
    if (place && !drops.has(place)) drops.set(place, button);
  }
  return drops;
}

/** @param {PointerEvent} down */
function drag(down) {
  const face = hit(down, ".piece summary");
  if (!face || down.button !== 0 || table.ariaBusy) return;
  const drops = dropsOf(/** @type {Element} */ (face.parentElement));
  const over = new AbortController();
  const until = { signal: over.signal };
  let moved = false;
  dragging = new Promise((done) => over.signal.addEventListener("abort", () => done()));

  /** @param {PointerEvent} at */
  const placeAt = (at) => [...drops.keys()].find((place) => document.elementsFromPoint(at.clientX, at.clientY).includes(place));

  addEventListener("pointermove", (at) => {
    const [x, y] = [at.clientX - down.clientX, at.clientY - down.clientY];
    if (!moved && Math.hypot(x, y) < DRAG_FROM_PX) return;
    moved = true;
    closeSheet();
    face.classList.add("dragged");
    face.style.translate = `${x}px ${y}px`;
    const under = placeAt(at);
    for (const place of drops.keys()) place.dataset.target = place === under ? "under" : "";
  }, until);

  /** @param {PointerEvent} at */
  const release = (at) => {
    over.abort();
    const place = moved && at.type === "pointerup" && placeAt(at);
    face.classList.remove("dragged");
    face.removeAttribute("style");
    for (const target of drops.keys()) delete target.dataset.target;
    if (place) drops.get(place)?.click();
    // A drag that comes to nothing opens the sheet, which says why.
    else if (moved && drops.size === 0) face.parentElement?.setAttribute("open", "");
  };
  addEventListener("pointerup", release, until);
  addEventListener("pointercancel", release, until);
}

/** How many pieces each arrow key moves by. @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 };

table.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeSheet();
  const [face, step] = [hit(event, ".piece summary"), ARROWS[event.key]];
  if (!face || !step) return;
  event.preventDefault();
  const pieces = all(".piece");
  let i = pieces.findIndex((piece) => piece.contains(face)) + step;
  while (pieces[i] && !pieces[i].querySelector("summary")) i += Math.sign(step);
  pieces[i]?.querySelector("summary")?.focus();
});

table.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.id !== "board") return;
  event.preventDefault();
  send(form.action, new URLSearchParams([...new FormData(form, event.submitter)].map(([name, value]) => [name, String(value)])));
});

document.addEventListener("click", (event) => {
  const link = hit(event, "a[data-stay]");
  if (link) {
    event.preventDefault();
    send(link.getAttribute("href") ?? "");
  }
  if (hit(event, "[data-close]") || !hit(event, ".piece details")) closeSheet();
  hit(event, "#refusal p")?.remove();
});

table.addEventListener("replay:end", () => document.getElementById("continue")?.focus());
table.addEventListener("pointerdown", drag);
document.addEventListener("visibilitychange", listen);
table.classList.add("scripted");
setInterval(tick, 250);
tick();
listen();
