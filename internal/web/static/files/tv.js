// Turns the TV page's slides, keeps them up to date, and shows each new result as it comes.

const refreshMs = 2000;
const slideMs = 12_000;
const resultMs = 7000;

let turn = 0;
let latest = document.getElementById("tv-latest")?.dataset.result;
let newUntil = 0;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  for (const [i, slide] of slides.entries()) slide.toggleAttribute("hidden", i !== turn % slides.length);
  document.getElementById("tv-latest")?.classList.toggle("new", Date.now() < newUntil);
}

async function refresh() {
  try {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(5 * refreshMs) });
    // A link that is revoked shows why, and nothing more.
    if (answer.status === 403 || answer.status === 404) return location.reload();
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("tv");
    if (fresh) document.getElementById("tv")?.replaceWith(fresh);
  } catch {
    // What is shown stays until the connection is back.
  }
  const now = document.getElementById("tv-latest")?.dataset.result;
  if (Number(now) > Number(latest ?? 0)) newUntil = Date.now() + resultMs;
  latest = now;
  show();
  setTimeout(refresh, refreshMs);
}

setInterval(() => {
  turn++;
  show();
}, slideMs);
show();
setTimeout(refresh, refreshMs);

export {};
