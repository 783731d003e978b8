// Keeps a list of suggested names in step with what is typed, so that every member can be found.

/** How long typing must pause before the server is asked, in ms. */
const PAUSE = 150;

let timer = 0;
let asked = new AbortController();

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.list?.dataset.source) return;
  const list = target.list;
  clearTimeout(timer);
  timer = setTimeout(() => suggest(list, target.value), PAUSE);
});

/** @param {HTMLDataListElement} list @param {string} search */
async function suggest(list, search) {
  asked.abort();
  asked = new AbortController();
  try {
    const answer = await fetch(`${list.dataset.source}?${new URLSearchParams({ search })}`, { signal: asked.signal });
    if (answer.ok && !answer.redirected) list.innerHTML = await answer.text();
  } catch {
    // The last suggestions stay, and any name can still be typed.
  }
}
