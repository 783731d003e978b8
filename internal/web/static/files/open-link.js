// Posts the link in the address bar, whose secret is after the "#" so that no server's log has it.

const form = /** @type {HTMLFormElement} */ (document.getElementById("open-link"));
const field = /** @type {HTMLInputElement} */ (form.elements.namedItem("link"));

async function open() {
  if (!location.hash.startsWith("#/")) return;
  field.value = location.href;
  const answer = await fetch(form.action, { method: "POST", body: new URLSearchParams({ link: field.value }) });
  // Replacing this page keeps Back from opening the link again.
  if (answer.redirected) location.replace(answer.url);
  else form.submit();
}

addEventListener("hashchange", open);
open();

export {};
