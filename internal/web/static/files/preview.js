// Redraws a product's preview as it is typed, by asking for the page that the Preview button leads to.

const PAUSE_MS = 200;

/** @param {HTMLButtonElement} button @param {HTMLFormElement} form */
function follow(button, form) {
  let timer = 0;
  let latest = new AbortController();

  async function redraw() {
    latest.abort();
    latest = new AbortController();
    const address = new URL(button.formAction);
    for (const [name, value] of new FormData(form)) address.searchParams.set(name, String(value));
    const answer = await fetch(address, { signal: latest.signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const row = page.querySelector(".row-preview");
    if (row) form.querySelector(".row-preview")?.replaceWith(row);

    const field = form.querySelector("#field-value");
    const refusal = page.querySelector("#field-value-error");
    form.querySelector("#field-value-error")?.remove();
    field?.setAttribute("aria-invalid", String(refusal !== null));
    if (refusal) field?.after(refusal);
  }

  form.querySelector("#field-value")?.addEventListener("input", () => {
    clearTimeout(timer);
    // After a failure the button still works.
    timer = setTimeout(() => redraw().catch(() => {}), PAUSE_MS);
  });
}

const button = document.querySelector("button[formaction]");
if (button instanceof HTMLButtonElement && button.form) follow(button, button.form);
