// Shows how far the server is with a form that takes long, until its answer replaces the page.

const status = document.getElementById("working");
const bar = status?.querySelector("progress");
const pause = 500;
/** @type {string | null} The token of the form that is on its way. */
let sent = null;

async function ask() {
  if (!status || !bar || !sent) return;
  /** @type {{ running: boolean, done: number, total: number } | null} */
  const state = await fetch(`/dashboard/progress/${encodeURIComponent(sent)}`).then((answer) => answer.json()).catch(() => null);
  if (state?.running && sent) {
    status.hidden = false;
    if (state.total > 0) Object.assign(bar, { max: state.total, value: state.done });
    else bar.removeAttribute("value");
  }
  setTimeout(ask, pause);
}

addEventListener("submit", (event) => {
  const form = event.target;
  // A form that a script sends, or that has a bar of its own, is left alone.
  if (!(form instanceof HTMLFormElement) || event.defaultPrevented || form.querySelector("[data-progress]")) return;
  const token = form.elements.namedItem(status?.dataset.field ?? "");
  if (!(token instanceof HTMLInputElement)) return;
  if (!sent) setTimeout(ask, pause);
  sent = token.value;
});

addEventListener("pagehide", () => {
  sent = null;
  if (status) status.hidden = true;
});

export {};
