import { report, signIn, topTen } from "./placar.js";

const targets = 10;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const target = element("target");
const status = element("status");

let hits = 0;
let started = 0;

/** @param {unknown} error */
function fail(error) {
  // A browser tells a page nothing more when Placar is down, or does not list its origin.
  const unreached = `Placar did not answer. Is it running, and does the key list ${location.origin}?`;
  status.textContent = error instanceof TypeError ? unreached : String(error);
}

/** @param {number} own */
async function showBoard(own) {
  const { standings } = await topTen();
  const rows = standings.map((standing) => {
    const row = document.createElement("li");
    row.value = standing.position;
    row.textContent = `${standing.name}: ${standing.value}`;
    row.classList.toggle("own", standing.player_id === own);
    return row;
  });
  element("board").replaceChildren(...rows);
}

async function greet() {
  const player = await signIn();
  await showBoard(player.player_id);
  status.textContent = `You are ${player.nickname}. Hit the target ten times, as fast as you can.`;
}

/** @param {number} score */
async function finish(score) {
  const player = await signIn();
  const receipt = await report(player.token, score);
  await showBoard(player.player_id);
  status.textContent = `You scored ${score}.` + (receipt.status === "pending" ? " It waits for a moderator." : "");
}

target.addEventListener("click", () => {
  if (hits === 0) started = performance.now();
  hits = (hits + 1) % targets;
  target.textContent = String(targets - hits);
  target.style.left = `${Math.random() * 80}%`;
  target.style.top = `${Math.random() * 80}%`;
  if (hits === 0) finish(Math.max(1, Math.round(1000 - (performance.now() - started) / 20))).catch(fail);
});

greet().catch(fail);
