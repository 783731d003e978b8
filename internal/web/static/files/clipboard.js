// Shows each button with data-clipboard, which copies the field that it names.

const confirmMs = 2000;

for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button[data-clipboard]"))) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.clipboard ?? ""));
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // A site served over plain HTTP has only the older way.
      if (!document.execCommand("copy")) return;
    }
    button.textContent = button.dataset.done ?? label;
    setTimeout(() => (button.textContent = label), confirmMs);
  });
}
