// Runs down each element with data-countdown, which holds the seconds left by the server's clock.

for (const clock of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-countdown]"))) {
  const end = Date.now() + Number(clock.dataset.countdown) * 1000;
  const ticking = setInterval(() => {
    const leftMs = Math.max(0, end - Date.now());
    clock.textContent = new Date(leftMs).toISOString().slice(11, 19);
    if (leftMs > 0) return;
    clearInterval(ticking);
    location.reload();
  }, 1000);
}
