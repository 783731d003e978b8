package api_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
)

func (c *apiClient) queueUp(t *testing.T) {
	t.Helper()
	c.Board("lan/ladder", standing.Elo, board.Settings{})
	for _, name := range []string{"qa", "qb", "qc", "qd", "qe", "qf"} {
		c.Member("lan", name+"1", community.Ordinary)
	}
	const lan, queue = "/communities/lan", "/communities/lan/queues/twos"
	const plan = `{"slug":"twos","name":"Twos","board":"ladder","sides":2,"side_size":2,"teams":"captains","maps":["Dust","Nuke"]`
	full := c.run(t, []step{
		{ask: "POST " + lan + "/queues", body: plan + `,"pick_order":"AAA"}`, status: 422, want: refusal("pick_order_invalid", "pick_order")},
		{ask: "POST " + lan + "/queues", body: plan + `}`, status: 201, want: has(`ready_check=true`, `parties=[]`)},
		{ask: "PATCH " + queue, body: `{"captains":"volunteers","map_choice":"bans"}`, status: 200,
			want: has(`side_size=2`, `map_choice="bans"`)},
		{ask: "POST " + queue + "/join", as: "qa1", body: `{"friends":[{"nickname":"qe1"}]}`, status: 200,
			want: has(`parties.0.missing=["qe1"]`)},
		{ask: "POST " + queue + "/join", as: "qe1", body: `{"leader":{"nickname":"qa1"}}`, status: 200,
			want: has(`parties.0.players=["qa1","qe1"]`)},
		{ask: "POST " + queue + "/leave", as: "qe1", status: 200, want: has(`waiting=1`)},
		{ask: "POST " + queue + "/join", as: "qa1", status: 200, want: has(`parties.0.missing=absent`)},
		{ask: "POST " + queue + "/join", as: "qb1", status: 200},
		{ask: "POST " + queue + "/join", as: "qc1", status: 200, want: has(`match_id=null`)},
		{ask: "GET " + lan + "/queues", status: 200, want: has(`queues.0.waiting=3`)},
		{ask: "POST " + queue + "/join", as: "qd1", status: 200, want: has(`waiting=0`)},
	}...)
	match := "POST " + lan + "/matches/" + full.at("match_id")
	for _, name := range []string{"qa1", "qb1", "qc1", "qd1"} {
		c.run(t, step{ask: match + "/ready", as: name, status: 200})
	}
	c.run(t, []step{
		{ask: "POST " + queue + "/join", as: "qa1", status: 409, want: refusal("already_in_match", "")},
		{ask: match + "/volunteer", as: "qa1", status: 200, want: has(`status="teams"`, `sides.0.captain="qa1"`)},
		{ask: match + "/volunteer", as: "qb1", status: 200, want: has(`turn=1`)},
		{ask: match + "/picks", as: "qb1", body: `{"nickname":"qc1"}`, status: 409, want: refusal("not_your_turn", "")},
		{ask: match + "/picks", as: "qa1", body: `{"nickname":"qc1"}`, status: 200, want: has(`status="map"`, `sides.1.players=["qb1","qd1"]`)},
		{ask: match + "/picks", as: "qb1", body: `{"nickname":"qd1"}`, status: 409, want: refusal("match_status", "")},
		{ask: match + "/map", as: "qa1", body: `{"map":"dust"}`, status: 200, want: has(`status="playing"`, `map="Nuke"`, `sides.0.chance=0.5`)},
		{ask: match + "/code", body: `{"lobby_code":"X7"}`, status: 200, want: has(`lobby_code=absent`)},
		{ask: match + "/substitution", as: "qc1", body: `{"step":"ask"}`, status: 200, want: has(`lobby_code="X7"`)},
		{ask: match + "/substitution", as: "qe1", body: `{"step":"offer"}`, status: 200, want: has(`lobby_code=absent`)},
		{ask: match + "/substitution", as: "qa1", body: `{"step":"accept"}`, status: 409, want: refusal("no_substitute_to_accept", "")},
		{ask: match + "/substitution", as: "qb1", body: `{"step":"accept"}`, status: 200, want: has(`sides.0.players=["qa1","qe1"]`)},
		{ask: match + "/substitutes", body: `{"out":{"name":"qd1"},"in":{"name":"qf1"}}`, status: 200, want: has(`sides.1.players.1="qf1"`)},
		{ask: match + "/votes", as: "qc1", body: `{"winner":1}`, status: 403, want: refusal("not_in_match", "")},
		{ask: match + "/votes", as: "qa1", body: `{"winner":3}`, status: 422, want: has(`field="winner"`)},
		{ask: match + "/votes", as: "qa1", body: `{"winner":1}`, status: 200},
		{ask: match + "/votes", as: "qe1", body: `{"winner":1}`, status: 200, want: has(`result_id=null`)},
		{ask: match + "/votes", as: "qb1", body: `{"winner":1}`, status: 200, want: has(`status="reported"`)},
		{ask: match + "/votes", as: "qf1", body: `{"winner":2}`, status: 409},
		{ask: match + "/rematch", as: "qa1", status: 200, want: has(`rematch_id=absent`)},
		{ask: "GET " + lan + "/results", status: 200, want: has(`results.#=1`, `results.0.tags.map="Nuke"`)},
		{ask: "GET " + lan + "/matches", status: 200, want: has(`matches.#=1`)},
		{ask: "POST " + lan + "/queue-pauses/lift", body: `{"name":"qa1"}`, status: 204},
		{ask: "GET " + queue, status: 200},
		{ask: "DELETE " + queue, status: 204},
	}...)
	challenge := step{ask: "POST " + lan + "/matches", as: "qa1", body: `{"board":"ladder","opponent":{"nickname":"qb1"}}`, status: 201}
	c.run(t, challenge, step{ask: "POST " + lan + "/matches/{created}/decline", as: "qb1", status: 200, want: has(`status="cancelled"`)},
		challenge, step{ask: "POST " + lan + "/matches/{created}/cancel", status: 200},
		challenge, step{ask: "POST " + lan + "/matches/{created}/ready", as: "qb1", status: 200, want: has(`status="playing"`)},
		step{ask: "POST " + lan + "/matches/{created}/votes", body: `{"scores":[1,3]}`, status: 200, want: has(`status="reported"`)},
		step{ask: "GET " + lan + "/matches/{created}", status: 200})
}

func (c *apiClient) holdANight(t *testing.T) {
	t.Helper()
	const lan, night = "/communities/lan", "/communities/lan/nights/{created}"
	c.Clock.Advance(time.Second)
	desk := c.run(t, step{ask: "POST " + lan + "/nights", body: `{"board":"ladder","tables":1}`, status: 201},
		step{ask: "POST " + night + "/attendance", body: `{"players":[{"name":"qa1"},{"name":"Walk-in"}]}`, status: 200})
	players := desk.at("tables.0.sides.0.0.player_id") + "," + desk.at("tables.0.sides.1.0.player_id")
	match := c.run(t, step{ask: "POST " + night + "/games", body: `{"table":1,"player_ids":[` + players + `]}`,
		status: 200}).at("tables.0.match_id")
	c.run(t, []step{
		{ask: "POST " + lan + "/matches/" + match + "/result", body: `{"winner":2}`, status: 200},
		{ask: "GET " + night, status: 200, want: has(`games=1`, `records.0.name="Walk-in"`, `tables.0.match_id=null`)},
		{ask: "POST " + night + "/undo", body: `{"match_id":` + match + `}`, status: 200, want: has(`games=0`, `tables.0.match_id=`+match)},
		{ask: "POST " + night + "/end", status: 200, want: has(`waiting=[]`)},
	}...)
}
