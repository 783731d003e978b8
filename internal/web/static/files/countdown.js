// Runs down each element with data-countdown, which holds the seconds left by the server's clock.

/**
 * When each clock runs out. A live page replaces its clocks, so they are looked for at every tick.
 * @type {WeakMap<Element, number>}
 */
const ends = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll("[data-countdown]")) {
    const end = ends.get(clock) ?? Date.now() + Number(clock.getAttribute("data-countdown")) * 1000;
    const leftMs = Math.max(0, end - Date.now());
    if (ends.has(clock)) clock.textContent = new Date(leftMs).toISOString().slice(11, 19);
    ends.set(clock, end);
    if (leftMs === 0) {
      clearInterval(ticking);
      // A stored page, such as a refusal, would come back with the same time on it.
      const address = new URL(location.href);
      address.searchParams.delete("answer");
      history.replaceState(null, "", address);
      location.reload();
    }
  }
}

const ticking = setInterval(tick, 1000);
tick();
