// Keeps a report on the device until the server has answered it. The form's own random value makes a second
// send harmless. A form with data-offline is kept while the browser knows that it is offline. One whose
// data-offline is "always" is kept from the first try on, since a room's network fails without saying so.

/** @typedef {{action: string, body: string}} Report */

const retryMs = 3000;
const timeoutMs = 10_000;
const key = `placar.reports.${document.getElementById("offline")?.dataset.player}`;

/** @returns {Report[]} */
const kept = () => JSON.parse(localStorage.getItem(key) ?? "[]");

/** @param {Report[]} reports */
const keep = (reports) => localStorage.setItem(key, JSON.stringify(reports));

/** @param {HTMLFormElement} form */
const actionOf = (form) => new URL(form.getAttribute("action") ?? location.pathname, location.href).href;

function showKept() {
  document.getElementById("offline")?.toggleAttribute("hidden", kept().length === 0);
  for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll('[data-offline="always"]'))) {
    form.inert = kept().some((report) => report.action === actionOf(form));
  }
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const always = form.dataset.offline === "always";
  if (form.dataset.offline === undefined || (navigator.onLine && !always)) return;
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form, event.submitter)) {
    if (typeof value === "string") body.append(name, value);
    else if (value.size > 0) return; // a picture is too large to keep
  }
  event.preventDefault();
  keep([...kept().filter((other) => other.body !== String(body)), { action: actionOf(form), body: String(body) }]);
  if (always) {
    form.inert = true;
  } else {
    form.reset();
    /** @type {HTMLInputElement} */ (form.elements.namedItem("once")).value = crypto.getRandomValues(new Uint32Array(4)).join("x");
  }
  send();
});

let sending = false;

/** Sends the oldest report. Its answer replaces the page once it is the last, or if it is a refusal. */
async function send() {
  const [report] = kept();
  if (sending || !report) return;
  sending = true;
  try {
    const answer = await fetch(report.action, {
      method: "POST", body: new URLSearchParams(report.body), signal: AbortSignal.timeout(timeoutMs),
    });
    if (answer.status >= 500 || answer.status === 429 || new URL(answer.url).pathname === "/login") throw new Error("not taken");
    const main = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main");
    if (!main) throw new Error("something other than the site has answered");
    keep(kept().filter((other) => other.body !== report.body));
    if (answer.ok && !main.querySelector("[role=alert]") && kept().length > 0) return void setTimeout(send);
    document.querySelector("main")?.replaceWith(main);
    history.replaceState(null, "", answer.url);
    /** @type {HTMLElement | null} */ (main.querySelector("[autofocus]"))?.focus();
  } catch {
    // It stays kept.
  } finally {
    sending = false;
  }
  showKept();
}

addEventListener("online", send);
setInterval(send, retryMs);
showKept();
send();
