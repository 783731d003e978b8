package api_test

import (
	"strings"
	"testing"
	"time"

	. "github.com/placar/placar/test/apptest"
)

func (c *apiClient) comeBackTomorrow(t *testing.T) {
	t.Helper()
	const noa = "/players/noa"
	who := c.Player("noa")
	first := c.Hatch(who, Champion(4)).String()
	for variant := 2; variant < 6; variant++ { // the child that playRewbs bred can be Weakling(0) or Weakling(1)
		c.Hatch(who, Weakling(variant))
	}
	team := `{"bews":[{"id":"` + first + `"}]}`
	c.run(t, step{ask: "POST " + noa + "/journey/2/battles", status: 409})
	// A battle has chance in it, and a loss costs nothing.
	fight := step{ask: "POST " + noa + "/journey/1/battles", body: `{"team":` + team + `}`, status: 201, want: has(`kind="journey"`)}
	for range 50 {
		if c.run(t, fight).at("winner") == "0" {
			break
		}
	}
	c.run(t, []step{
		{ask: "GET " + noa + "/arena", status: 200, want: has(`opponents.#=3`)},
		{ask: "GET " + noa + "/journey", status: 200, want: has(`stages.#=30`, `stages.1.open=true`, `stages.2.open=false`)},
		{ask: "GET /bews/" + first + "/story", key: visitor, status: 200, want: has(`wins=1`, `owners.0="noa"`)},
		{ask: "PUT " + noa + "/bews/" + first + "/title", body: `{"title":"rookie"}`, status: 200},
		{ask: "POST " + noa + "/album/prizes", status: 201},
		{ask: "GET " + noa + "/album", status: 200, want: has(`pages.0.paid=true`, `gone=[]`)},
		{ask: "POST " + noa + "/teams", body: `{"name":"Solo","team":` + team + `}`, status: 200, want: has(`teams.0.name="Solo"`)},
		{ask: "DELETE " + noa + "/teams/Solo", status: 204},
		{ask: "GET " + noa + "/teams", status: 200, want: has(`teams=[]`)},
		{ask: "GET /minigames/boop/standings", key: visitor, status: 200, want: has(`standings=[]`)},
		{ask: "PATCH " + noa + "/preferences", body: `{"keeps_teams":true}`, status: 200},
		{ask: "GET " + noa + "/preferences", status: 200, want: has(`keeps_teams=true`, `skips_start=false`)},

		{ask: "POST " + club + "/cups", body: `{"name":"Small","max_rank":3}`, status: 201, want: has(`max_bews=4`)},
		{ask: "PUT " + noa + "/cups/0/entry", status: 200, want: has(`entered=true`)},
		{ask: "GET " + noa + "/cups", status: 200, want: has(`cups.0.entrants=1`)},
		{ask: "DELETE " + noa + "/cups/0/entry", status: 200},
		{ask: "GET " + noa + "/cups/0", status: 200, want: has(`entered=false`)},
	}...)

	run := c.run(t, step{ask: "POST " + noa + "/tables", body: `{"mode":"daily"}`, status: 201})
	c.PlayOut(strings.Trim(run.at("code"), `"`), who)
	c.run(t, []step{
		{ask: "GET " + noa + "/daily-run", status: 200, want: has(`streak=1`, `run.nickname="noa"`)},
		{ask: "GET /daily-run/standings?period=week", key: visitor, status: 200, want: has(`standings.0.nickname="noa"`)},
	}...)
	c.Wait(25 * time.Hour)
	c.run(t, step{ask: "GET /daily-run/best", key: visitor, status: 200, want: has(`run.nickname="noa"`)})
}
