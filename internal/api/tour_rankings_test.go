package api_test

import "testing"

func (c *apiClient) rankManyWays(t *testing.T) {
	t.Helper()
	hall := "/communities/" + c.Community("hall")
	games := hall + "/boards/games"
	const seats = `"seats":[{"name":"Ana","place":1,"tags":{"faction":"Elves"}},{"name":"Bia","place":2}]`
	c.run(t, []step{
		{ask: "POST " + hall + "/boards", body: `{"slug":"games","name":"Games","type":"elo"}`, status: 201},
		{
			ask: "POST " + games + "/results", body: `{"tags":{"game":"Katan"},` + seats + `}`,
			status: 201, want: has(`seats.0.tags.faction="Elves"`),
		},
		{ask: "POST " + games + "/results", body: `{"tags":{"game":7},` + seats + `}`, status: 422, want: has(`field="tags.game"`)},
		{ask: "PATCH " + games, body: `{"split_by":"game"}`, status: 200, want: has(`split_by="game"`)},
		{
			ask:    "POST " + hall + "/boards",
			body:   `{"slug":"catan","name":"Catan","type":"elo","from":{"boards":["games"],"tags":{"game":"Catan"}}}`,
			status: 201, want: has(`from.boards.0="games"`),
		},
		{
			ask: "POST " + games + "/results", body: `{"tags":{"game":"Catan"},` + seats + `}`, status: 201,
			want: has(`also_counts_on.0.tag="game:Catan"`, `also_counts_on.1.board="catan"`, `also_counts_on.1.seats.0.value_after=1516`),
		},
		{ask: "GET " + hall + "/tags?name=game", status: 200, want: has(`values.#=2`)},
		{ask: "POST " + hall + "/tags/rename", body: `{"name":"game","value":"katan","to":"Catan"}`, status: 200, want: has(`merged=true`)},
		{ask: "GET " + games + "/splits", status: 200, want: has(`tags.#=1`, `tags.0="game:Catan"`)},
		{ask: "GET " + games + "/standings?tag=game:Catan", status: 200, want: has(`standings.0.played=2`)},
		{ask: "GET " + hall + "/boards/catan/standings", status: 200, want: has(`standings.0.played=2`)},
		{ask: "GET " + games + "/tags?player=Ana", status: 200, want: has(`tags.0.value="Elves"`, `tags.0.won=2`)},
	}...)
	league := hall + "/boards/league"
	c.run(t, []step{
		{ask: "POST " + hall + "/boards", body: `{"slug":"league","name":"League","preset":"football"}`, status: 201, want: has(`type="league"`)},
		{ask: "POST " + hall + "/boards", body: `{"slug":"x","name":"X","preset":"darts"}`, status: 422, want: has(`field="preset"`)},
		{
			ask: "POST " + league + "/results", body: `{"shootout":"4-2","seats":[{"name":"Ana","score":1},{"name":"Bia","score":1}]}`,
			status: 201, want: has(`seats.0.goes_through=true`, `seats.0.outcome="drawn"`),
		},
		{ask: "POST " + league + "/results", body: `{"sets":"6-4 6-",` + seats + `}`, status: 422, want: has(`field="sets"`)},
		{ask: "POST " + league + "/deductions", body: `{"name":"Ana","points":3,"reason":"Late"}`, status: 201},
		{ask: "GET " + league + "/deductions", status: 200, want: has(`deductions.0.reason="Late"`)},
		{ask: "GET " + league + "/standings", status: 200, want: has(`standings.1.value=-2`, `standings.1.deductions.0.points=3`)},
		{ask: "DELETE " + league + "/deductions/{created}", status: 204},
	}...)
}
