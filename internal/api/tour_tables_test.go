package api_test

import (
	"fmt"
	"strings"
	"testing"
)

func (c *apiClient) playTable(t *testing.T) {
	t.Helper()
	ivo := c.Player("ivo")
	c.Player("eva")
	opened := c.run(t, step{
		ask: "POST /players/ivo/tables", body: `{"mode":"short","seats":4,"friends":true}`,
		status: 201, want: has(`phase="waiting"`, `seats.#=4`),
	})
	code := strings.Trim(opened.at("code"), `"`)
	host, guest := "/players/ivo/tables/"+code, "/players/eva/tables/"+code
	const buy = `{"seat":1,"version":1,"action":"buy","from":1}`
	c.run(t, []step{
		{
			ask: "POST /players/ivo/tables", body: `{"mode":"teams","seats":5}`,
			status: 422, want: refusal("table_teams_odd", "seats"),
		},
		{
			ask: "POST " + guest + "/join", body: `{"seat":3}`, status: 200,
			want: has(`hand.seat=3`, `seats.1.regular=true`, `link="/tables/`+code+`?ref=ivo"`),
		},
		{ask: "POST " + host + "/start", status: 200, want: has(`round=1`, `hand.gold=10`, `hand.shop.#=6`)},
		{
			ask: "POST " + host + "/moves", body: buy, status: 200,
			want: has(`hand.gold=7`, `hand.version=2`, `hand.shop.0.bew=absent`, `hand.team.bews.0.level=1`),
		},
		{ask: "POST " + host + "/moves", body: buy, status: 409, want: has(`code="table_move_repeated"`)},
		{ask: "POST " + guest + "/moves", body: buy, status: 403, want: refusal("table_not_your_seat", "seat")},
		{
			ask: "POST " + host + "/moves", body: `{"seat":1,"version":2,"action":"ready"}`,
			status: 200, want: has(`seats.0.deciding=false`, `seats.2.deciding=true`),
		},
		{ask: "GET /tables/" + code, key: visitor, status: 200, want: has(`hand=absent`, `seats.0.team.bews=[]`)},
		{ask: "POST " + guest + "/leave", status: 204},
		{ask: "GET " + host, status: 200, want: has(`round=2`, `deadline=absent`, `hand.battle.round=1`, `seats.0.record.#=1`)},
		{ask: "GET /players/ivo/tables", status: 200, want: has(`tables.#=1`, `tables.0.round=2`)},
	}...)
	result := c.PlayOut(code, ivo).Result
	c.run(t, step{ask: "GET " + host, status: 200, want: has(`phase="over"`, fmt.Sprint(`result_id=`, result))})
}
