// Reports a game and prints the standings. Generate placar.d.ts first, as docs/games.md says.
import createClient from "openapi-fetch";
import type { paths } from "./placar.js";

declare const process: { env: Record<string, string | undefined> };

const placar = createClient<paths>({
  baseUrl: `${process.env.SITE}/api/v1`,
  headers: { Authorization: `Bearer ${process.env.KEY}` },
});
const params = { path: { community: "club", board: "blitz" } };

const reported = await placar.POST("/communities/{community}/boards/{board}/results", {
  params,
  body: {
    external_id: "match-1",
    metadata: { moves: 41 },
    seats: [
      { external_id: "76561197960287930", display_name: "Ana", place: 1 },
      { external_id: "76561197960287931", display_name: "Bia", place: 2 },
    ],
  },
});
if (reported.error) throw new Error(reported.error.detail);

const read = await placar.GET("/communities/{community}/boards/{board}/standings", { params });
if (read.error) throw new Error(read.error.detail);
for (const row of read.data.standings) console.log(row.position, row.name, Math.round(row.value));
