// Keeps a page in step with its board or its auctions. Each element with an id and data-live is
// replaced when they change; the one whose data-live has a value names the
// stream of changes, as of the version that it shows.

/** The least time between two refreshes, so that a busy board stays readable. */
const restMs = 1000;
const retryMs = 15_000;

/** @type {EventSource | undefined} */
let stream;
let refreshing = false;
let stale = false;

function listen() {
  stream?.close();
  const address = document.querySelector('[data-live]:not([data-live=""])')?.getAttribute("data-live");
  // A browser has few connections to a site, so a hidden tab gives its own back.
  if (!address || document.hidden) return;
  const opened = (stream = new EventSource(address));
  opened.onmessage = refresh;
  opened.onerror = () => {
    // A browser reconnects by itself, but not after a refusal.
    if (opened.readyState === EventSource.CLOSED) setTimeout(listen, retryMs);
  };
}

async function refresh() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    stale = false;
    try {
      await replaceParts();
    } catch {
      setTimeout(listen, retryMs);
    }
    await new Promise((rested) => setTimeout(rested, restMs));
  }
  refreshing = false;
}

/** A part's markup, less the random value that its forms get at each load. @param {Element} part */
const markup = (part) => part.outerHTML.replaceAll(/name="once" value="\w+"/g, "");

/**
 * Each part as the server sent it, so that opening a fold in one does not count as a change.
 * @type {WeakMap<Element, string>}
 */
const sent = new WeakMap([...document.querySelectorAll("[data-live]")].map((part) => [part, markup(part)]));

async function replaceParts() {
  const answer = await fetch(location.href);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const parts = page.querySelectorAll("[data-live]");
  if (parts.length === 0) throw new Error(`the page answered ${answer.status}`);
  for (const fresh of parts) {
    const shown = document.getElementById(fresh.id);
    if (shown && (sent.get(shown) ?? markup(shown)) !== markup(fresh)) replace(shown, fresh);
  }
}

/**
 * Replaces a part, leaving the keyboard's focus on the same link.
 * @param {Element} shown
 * @param {Element} fresh
 */
function replace(shown, fresh) {
  const focused = shown.contains(document.activeElement) ? document.activeElement : null;
  sent.set(fresh, markup(fresh));
  shown.replaceWith(fresh);
  document.documentElement.classList.add("refreshed");
  if (!focused) return;
  const stops = [.../** @type {NodeListOf<HTMLElement>} */ (fresh.querySelectorAll("a[href], [tabindex], [autofocus]"))];
  const same = stops.find((stop) => stop.getAttribute("href") === focused.getAttribute("href"));
  (same ?? stops[0])?.focus({ preventScroll: true });
}

/** A part that shows "this week" changes when the week does, at its data-until, with no event to say so. */
function rollOver() {
  const until = document.querySelector("[data-until]")?.getAttribute("data-until");
  if (until && Date.now() >= Number(until)) refresh();
}

setInterval(rollOver, retryMs);
document.addEventListener("visibilitychange", listen);
listen();
