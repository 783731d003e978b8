package api_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/realdata"
)

func (c *apiClient) runACup(t *testing.T) {
	t.Helper()
	ref := c.Board("cups/ladder", standing.Elo, board.Settings{})
	c.Member("cups", "Evelyn", community.Ordinary)
	c.Member("cups", "Ivone", community.Ordinary)
	const all, cup = "/communities/cups/tournaments", "/communities/cups/tournaments/cup"
	const start = `{"slug":"cup","name":"Cup","board":"ladder",`
	const six = `"entrants":[{"name":"A"},{"name":"B"},{"name":"C"},{"name":"D"},{"name":"E"},{"name":"F"}]`
	started := c.run(t, []step{
		{
			ask: "POST " + all, body: start + six + `,"stages":[{"format":"round_robin","groups":3,"advance":3},{"format":"single_elimination"}]}`,
			status: 422, want: refusal("too_many_advance", "stages[0].advance"),
		},
		{ask: "POST " + all, body: start + `"stages":[{"format":"swiss","legs":2}]}`, status: 422,
			want: refusal("stage_option_foreign", "stages[0].legs")},
		{
			ask: "POST " + all, body: start + `"stages":[{"format":"round_robin"},{"format":"single_elimination"}]}`,
			status: 201, want: has(`status="draft"`, `fixtures=[]`),
		},
		{ask: "POST " + cup + "/start", status: 422, want: refusal("too_few_entrants", "entrants")},
		{ask: "PATCH " + cup, body: `{"hold":true}`, status: 200, want: has(`hold=true`, `stages.#=2`)},
		{ask: "POST " + cup + "/open", status: 200},
		{ask: "POST " + cup + "/join", as: "Evelyn", status: 200},
		{ask: "POST " + cup + "/join", as: "Ivone", status: 200, want: has(`entrants.1.name="Ivone"`)},
		{ask: "POST " + cup + "/leave", as: "Ivone", status: 200, want: has(`entrants.#=1`)},
		{ask: "POST " + cup + "/entrants", body: `{"entrants":[{"name":"Rui"}]}`, status: 200},
		{ask: "POST " + cup + "/open-check-in", status: 200, want: has(`entrants.1.name="Evelyn"`, `entrants.1.seed=absent`)},
		{ask: "POST " + cup + "/check-in", as: "Evelyn", status: 200},
		{ask: "POST " + cup + "/start?dry_run=true", status: 200, want: has(`fixtures.0.entrants=["Evelyn","Rui"]`)},
		{ask: "POST " + cup + "/start", status: 200,
			want: has(`status="running"`, `fixtures.1.entrants=[null,null]`, `fixtures.1.status="waiting"`)},
	}...)
	group, final := cup+"/fixtures/"+started.at("fixtures.0.id"), cup+"/fixtures/"+started.at("fixtures.1.id")
	rui, eva := started.at("entrants.1.id"), started.at("entrants.0.id")
	c.run(t, []step{
		{ask: "PUT " + group + "/schedule", body: `{"venue":"Table 1"}`, status: 200, want: has(`fixtures.0.venue="Table 1"`)},
		{ask: "POST " + group + "/arrive", as: "Evelyn", status: 200},
		{ask: "POST " + final + "/result", body: `{"winner":"Evelyn"}`, status: 409, want: refusal("fixture_not_ready", "")},
		{ask: "POST " + group + "/result", body: `{"scores":[1]}`, status: 422, want: refusal("one_for_each_side", "scores")},
		{ask: "POST " + group + "/result", body: `{"scores":[1,1]}`, as: "Ivone", status: 403},
		{ask: "POST " + group + "/result", body: `{"scores":[1,1]}`, status: 201, want: has(`status="approved"`)},
		{ask: "POST " + cup + "/ties", body: `{"stage":1,"order":[` + rui + `,` + eva + `]}`, status: 200,
			want: has(`stages.0.tables.0.rows.0.name="Rui"`)},
		{ask: "POST " + cup + "/draw", status: 200, want: has(`fixtures.1.entrants=["Rui","Evelyn"]`)},
		{ask: "POST " + final + "/result", body: `{"scores":[2,2]}`, status: 422, want: refusal("fixture_needs_winner", "winner")},
		{ask: "POST " + final + "/result", body: `{"scores":[2,2],"winner":"evelyn"}`, status: 201},
		{ask: "GET " + cup, key: visitor, status: 200, want: has(`status="finished"`, `placings.0.name="Evelyn"`, `placings.1.place=2`)},
		{ask: "PUT " + group + "/result", body: `{"scores":[3,1]}`, status: 409, want: refusal("later_fixtures_played", "later")},
		{ask: "PUT " + group + "/result", body: `{"scores":[3,1],"later":"keep"}`, status: 200},
		{ask: "DELETE " + final + "/result", status: 200, want: has(`status="cancelled"`)},
		{ask: "PATCH " + cup + "/entrants/" + rui, body: `{"withdrawn":true}`, status: 200, want: has(`fixtures.1.walkover=true`)},
		{ask: "PATCH " + cup + "/entrants/" + rui, body: `{"withdrawn":false}`, status: 200, want: has(`status="running"`)},
	}...)
	friendly := c.Record(ref, "Rui > Evelyn")
	c.run(t, []step{
		{ask: "POST " + final + "/count", body: fmt.Sprintf(`{"result_id":%d}`, friendly.ID), status: 200, want: has(`placings.0.name="Rui"`)},
		{ask: "GET " + cup + "/export", status: 200},
		{ask: "POST " + cup + "/copy", body: `{"slug":"next","name":"Next"}`, status: 201, want: has(`hold=true`, `entrants=[]`)},
		{ask: "POST " + all + "/next/cancel", status: 200, want: has(`status="cancelled"`)},
		{ask: "GET " + all, status: 200, want: has(`tournaments.1.winner="Rui"`)},
	}...)
}

// A worldCup is a tournament as the API gives it.
type worldCup struct {
	Status string
	Stages []struct {
		Tables []struct {
			Group string
			Rows  []struct {
				Position, Points int
				Name             string
			}
		}
	}
	Fixtures []struct {
		ID       int
		Status   string
		Entrants []string
	}
	Placings []struct{ Name string }
}

func TestTheWorldCupsGiveThePublishedTablesAndBrackets(t *testing.T) {
	matches, tables := realdata.Records(t, "world_cup_matches.csv"), realdata.Records(t, "world_cup_tables.csv")
	each(t, func(t *testing.T, c *apiClient) {
		c.Board("fifa/cups", standing.League, board.Settings{})
		for year, hasKnockout := range map[string]bool{"1994": false, "2018": true, "2022": true} {
			path, cup := "/communities/fifa/tournaments/"+year, worldCup{}
			var entrants, want, got, firstFour, placed []string
			for _, row := range tables {
				switch {
				case row["year"] != year:
				case row["group"] == "final" && hasKnockout:
					firstFour = append(firstFour, row["team"])
				case row["group"] != "final":
					entrants = append(entrants, fmt.Sprintf(`{"name":%q,"group":%q}`, row["team"], row["group"]))
					want = append(want, fmt.Sprint(row["group"], row["position"], " ", row["team"], " ", row["points"]))
				}
			}
			slices.Sort(entrants) // so that no seed gives the order away; Japan comes before Senegal
			c.run(t, step{ask: "POST /communities/fifa/tournaments", status: 201, body: fmt.Sprintf(
				`{"slug":%[1]q,"name":%[1]q,"board":"cups","entrants":[%s],"stages":[{"format":"round_robin","groups":%d,"advance":2},
				{"format":"single_elimination","third_place":true}]}`, year, strings.Join(entrants, ","), len(entrants)/4)})
			Check(t, json.Unmarshal(c.run(t, step{ask: "POST " + path + "/start", status: 200}).body, &cup))
			read := func() { Check(t, json.Unmarshal(c.run(t, step{ask: "GET " + path, status: 200}).body, &cup)) }
			stage := "group stage"
			for _, m := range matches {
				if m["year"] != year || m["stage"] != "group stage" && !hasKnockout {
					continue
				}
				if m["stage"] != stage {
					stage = m["stage"]
					read()
				}
				c.run(t, cup.report(t, path, m))
			}
			read()
			for _, table := range cup.Stages[0].Tables {
				for _, row := range table.Rows {
					got = append(got, fmt.Sprint(table.Group, row.Position, " ", row.Name, " ", row.Points))
				}
			}
			Equal(t, got, want)
			for _, p := range cup.Placings[:min(4, len(cup.Placings))] {
				placed = append(placed, p.Name)
			}
			Equal(t, placed, firstFour)
		}
	})
}

// report requires that a real match is a fixture that is ready.
func (cup *worldCup) report(t *testing.T, path string, m realdata.Record) step {
	t.Helper()
	for i, f := range cup.Fixtures {
		if f.Status != "ready" || !slices.Contains(f.Entrants, m["home"]) || !slices.Contains(f.Entrants, m["away"]) {
			continue
		}
		cup.Fixtures[i].Status = "played"
		goals, winner := map[string]string{m["home"]: m["home_score"], m["away"]: m["away_score"]}, ""
		if m["home_penalties"] != "" {
			winner = map[bool]string{true: m["home"], false: m["away"]}[m.Number(t, "home_penalties") > m.Number(t, "away_penalties")]
		}
		body := fmt.Sprintf(`{"scores":[%s,%s],"winner":%q}`, goals[f.Entrants[0]], goals[f.Entrants[1]], winner)
		return step{ask: fmt.Sprint("POST ", path, "/fixtures/", f.ID, "/result"), body: body, status: 201}
	}
	t.Fatalf("no fixture is ready for %v", m)
	return step{}
}
