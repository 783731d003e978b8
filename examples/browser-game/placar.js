// All that the game knows of Placar. The key is public: put yours here, or after ?key= in the page's address.
const api = "http://127.0.0.1:8080/api/v1";
const board = "/communities/my-game/boards/scores";
const key = new URLSearchParams(location.search).get("key") ?? "placar_public_…";

/** @typedef {{position: number, name: string, value: number, player_id: number}} Standing */

/** @param {string} path @param {string} token @param {object} [body] */
async function call(path, token, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const response = await fetch(api + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

/** The same id is the same player. @returns {Promise<{token: string, nickname: string, player_id: number}>} */
export function signIn() {
  localStorage.placarDevice ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  return call("/device-sessions", key, { device_id: localStorage.placarDevice });
}

/** @param {string} token @param {number} score @returns {Promise<{status: "approved" | "pending"}>} */
export function report(token, score) {
  return call(`${board}/results`, token, { seats: [{ score }] });
}

/** @returns {Promise<{standings: Standing[]}>} */
export function topTen() {
  return call(`${board}/standings?limit=10`, key);
}
