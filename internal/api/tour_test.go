package api_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/placar/placar/test/apptest"
)

const (
	club  = "/communities/club"
	chess = club + "/boards/chess"
)

// TestTour tells one club's story, in which every operation succeeds at least once.
func TestTour(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		c.run(t, c.tour(t)...)
		c.inDiscord(t)
		c.resetByHand(t)

		c.playRewbs(t)
		c.playTable(t)
		c.comeBackTomorrow(t)
		c.bringHistory(t)
		c.takeOut(t)
		c.rankManyWays(t)
		c.runACup(t)
		c.queueUp(t)
		c.holdANight(t)
		c.buyRewbs(t)
		c.runGame(t)
		c.manageAccess(t)
		for path, item := range c.description.Paths.Map() {
			for method, op := range item.Operations() {
				if _, ok := c.succeeded.Load(op.OperationID); !ok {
					t.Errorf("the tour misses %s %s", method, path)
				}
			}
		}
	})
}

func (c *apiClient) tour(t *testing.T) []step {
	t.Helper()
	return slices.Concat(founding(), playing(), approving(), otherBoards(t), seasons(), memberManagement(),
		joining(), c.accounts(t), trading(), keys())
}

func founding() []step {
	return []step{
		{ask: "GET /communities", key: visitor, status: 200, want: has(`communities=[]`, `more=false`)},
		{
			ask: "POST /communities", body: `{"slug":"club","name":"Club","time_zone":"America/Sao_Paulo"}`,
			status: 201, want: has(`slug="club"`, `name="Club"`, `language="en"`),
		},
		{
			ask: "PATCH " + club, body: `{"description":"Chess"}`, status: 200,
			want: has(`description="Chess"`, `time_zone="America/Sao_Paulo"`),
		},
		{ask: "PATCH " + club, body: `{"time_zone":null}`, status: 200, want: has(`description="Chess"`, `time_zone="UTC"`)},
		{ask: "GET " + club, key: visitor, status: 200, want: has(`name="Club"`)},
		{
			ask: "POST /players", body: `{"nickname":"ana","discord_id":"80351110224678912"}`,
			status: 201, want: has(`id=1`, `discord_id="80351110224678912"`),
		},
		{ask: "POST /players", body: `{"nickname":"bia"}`, status: 201},
		{ask: "GET /players/ANA", key: visitor, status: 200, want: has(`nickname="ana"`, `discord_id=absent`)},
		{ask: "POST " + club + "/members", body: `{"nickname":"ana"}`, status: 201, want: has(`role="member"`)},
		{
			ask:  "POST " + club + "/boards",
			body: `{"slug":"chess","name":"Chess","type":"elo","settings":{"rating":{"k":20},"min_results":5}}`, status: 201,
		},
		{
			ask: "PATCH " + chess, body: `{"settings":{"min_results":null,"rating":{"start":1000}}}`,
			status: 200, want: has(`name="Chess"`, `settings.rating.k=20`, `settings.min_results=absent`),
		},
		{ask: "GET " + chess, status: 200, want: has(`settings.rating.start=1000`, `season=1`)},
		{ask: "GET " + club + "/boards", status: 200, want: has(`boards.#=1`)},
		{ask: "GET " + chess + "/standings", status: 200, want: has(`total=0`, `standings=[]`)},
	}
}

func playing() []step {
	return []step{
		{ask: "POST " + chess + "/results",
			body: `{"played_at":"2026-06-01T10:00:00-03:00",` +
				`"seats":[{"nickname":"bia","place":7},{"discord_id":"80351110224678912","place":3}]}`,
			status: 201, want: has(
				`id=1`, `status="approved"`, `played_at="2026-06-01T13:00:00Z"`,
				`seats.0.name="bia"`, `seats.0.place=2`, `seats.0.won=false`, `seats.1.won=true`,
				`seats.1.rating_before=1000`, `seats.1.rating_after=1010`, `seats.1.expected=0.5`,
				`settlements.0.rating.k=20`, `settlements.0.settled.by.through="Tester"`)},
		{ask: "PUT /results/1", body: duel("bia", "ana"), status: 200, want: has(`revision=2`, `played_at="2026-06-01T13:00:00Z"`,
			`seats.0.rating_after=1010`, `settlements.0.reversed.by.through="Tester"`, `settlements.1.reversed=absent`)},
		{
			ask: "POST " + chess + "/results", body: duel("AC/DC", "Zoë"), status: 201,
			want: has(`id=2`, `seats.0.nickname=null`, `seats.0.player_id=3`),
		},
		{ask: "GET /results/2", key: visitor, status: 200, want: has(`seats.0.replayed.rating_after=1010`)},
		{
			ask: "GET " + chess + "/standings?limit=2&offset=1", status: 200,
			want: has(`total=4`, `standings.#=2`, `standings.0.position=1`, `standings.0.name="AC/DC"`,
				`standings.1.position=3`, `standings.1.value=990`, `standings.1.played=1`),
		},
		{ask: "GET " + chess + "/standings?limit=1&around=ZO%C3%8B", status: 200, want: has(`offset=3`, `standings.0.name="Zoë"`)},
		{ask: "GET " + chess + "/standings?period=week", status: 200, want: has(`period="week"`, `standings.0.value=10`)},
		{ask: "GET " + chess + "/standings?from=2001-01-01&to=2001-01-31", status: 200, want: has(`to="2001-01-31"`, `total=0`)},
		{ask: "GET " + chess + "/standings?sort=peak", status: 200, want: has(`standings.0.peak=1010`)},
		{ask: "GET " + chess + "/standings?search=zoe", status: 200, want: has(`total=1`, `standings.0.position=3`)},
		{
			ask: "GET " + chess + "/players/AC%2FDC", status: 200,
			want: has(`chart.#=1`, `rivals.0.opponent.name="Zoë"`, `best_wins.0.result_id=2`),
		},
		{ask: "GET " + chess + "/players/discord:80351110224678912/against/id:2", status: 200, want: has(`won=0`, `lost=1`)},
		{
			ask: "GET " + club + "/members/2/standings", status: 200,
			want: has(`boards.0.board="chess"`, `boards.0.standings.0.medal=1`),
		},
		{
			ask:    "GET " + chess + "/chances?first=bia&first=ana&second=AC/DC&second=id:4",
			status: 200, want: has(`teams.0.chance=0.5`, `teams.1.players.#=2`),
		},
		{
			ask:    "GET " + chess + "/fair-teams?player=bia&player=AC/DC&player=ana&player=id:4",
			status: 200, want: has(`teams.0.rating=1000`),
		},
		{
			ask: "POST /results/2/cancel?dry_run=true", status: 200,
			want: has(`status="cancelled"`, `would_move.boards.0.board="chess"`, `would_move.players.0.xp_after=0`),
		},
		{
			ask: "PATCH " + chess + "?dry_run=true", body: `{"settings":{"rating":{"k":40}}}`, status: 200,
			want: has(`would_move.boards.0.moves.0.before.value=1010`, `would_move.boards.0.moves.0.after.value=1020`),
		},
		{ask: "GET /results/2", status: 200, want: has(`status="approved"`, `seats.0.rating_after=1010`)},
		{ask: "POST /results/2/cancel", status: 200, want: has(`status="cancelled"`, `seats.0.rating_after=1010`)},
		{ask: "GET " + club + "/results?status=cancelled", status: 200, want: has(`results.#=1`, `results.0.id=2`)},
		{ask: "DELETE /results/2", status: 200, want: has(`remark="deleted"`)},
		{ask: "GET /results/2", status: 404},
		{ask: "GET " + chess + "/results?player_id=1", status: 200, want: has(`results.#=1`, `more=false`)},
	}
}

func approving() []step {
	report := step{
		ask: "POST " + chess + "/results", as: "ana", body: duel("ana", "bia"), status: 201,
		want: has(`status="pending"`, `reporter.name="ana"`, `seats.0.rating_after=null`, `settlements=[]`),
	}
	return []step{
		report,
		{ask: "POST /results/3/approve", as: "discord:80351110224678912", status: 403, want: refusal("opponent_only", "")},
		{ask: "POST /results/3/approve", as: "bia", body: `{"revision":2}`, status: 409, want: refusal("result_changed", "")},
		{
			ask: "POST /results/3/approve", as: "bia", status: 200,
			want: has(`status="approved"`, `settlements.0.settled.by.name="bia"`),
		},
		{ask: "POST /results/3/approve", status: 200, want: has(`settlements.#=1`)},
		{ask: "POST /results/3/appeal", as: "bia", body: `{"reason":"No"}`, status: 200,
			want: has(`appeals.0.reason="No"`)},
		{ask: "GET " + club + "/results?appealed=true", status: 200, want: has(`results.#=1`, `results.0.id=3`)},
		{ask: "POST /results/3/dismiss", status: 200, want: has(`status="approved"`)},
		{ask: "GET " + club + "/results?appealed=true", status: 200, want: has(`results.#=0`)},
		report,
		{
			ask: "POST /results/4/dispute", as: "bia", body: `{"reason":"I won"}`,
			status: 200, want: has(`remark="disputed"`, `reason="I won"`),
		},
		{ask: "POST /results/4/reject", status: 200, want: has(`status="rejected"`)},
		{ask: "POST /results/4/approve", status: 409, want: refusal("result_state", "")},
		report,
		{ask: "POST /results/5/withdraw", as: "ana", status: 200, want: has(`remark="withdrawn"`)},
		{
			ask: "GET " + club + "/log?limit=1", headers: map[string]string{"Accept-Language": "pt"}, status: 200,
			want: has(`lines.0.action="result_withdrawn"`, `lines.0.by.name="ana"`, `more=true`),
		},
	}
}

func otherBoards(t *testing.T) []step {
	create := func(kind string) step {
		return step{
			ask: "POST " + club + "/boards", body: strings.ReplaceAll(`{"slug":"T","name":"T","type":"T"}`, "T", kind), status: 201,
		}
	}
	const boards = club + "/boards/"
	return []step{
		create("image"), create("league"), create("classic"), create("time"), create("highscore"),
		{ask: "POST " + boards + "image/results", body: `{"title":"Night","seats":[{"name":"ana"}],"picture":"` + picture(t,
			900) + `"}`, status: 201, want: has(`title="Night"`, `picture_url="/api/v1/results/6/picture"`)},
		{ask: "GET /results/6/picture?thumbnail=true", key: visitor, status: 200},
		{ask: "PUT /results/6/vote", as: "ana", body: `{"stars":10}`, status: 403, want: refusal("own_picture", "")},
		{ask: "PUT /results/6/vote", as: "bia", body: `{"stars":9}`, status: 200, want: has(`votes.count=1`, `votes.own=9`)},
		{ask: "GET " + boards + "image/standings", status: 200, want: has(`standings.0.title="Night"`, `standings.0.result_id=6`)},
		{
			ask: "POST " + boards + "league/results", body: `{"seats":[{"name":"ana","score":3},{"name":"bia","score":0}]}`,
			status: 201, want: has(`seats.0.value_after=3`, `settlements.0.table.win=3`),
		},
		{ask: "GET " + boards + "league/standings", status: 200, want: has(`standings.0.scored=3`, `standings.0.conceded=0`)},
		{
			ask:    "POST " + boards + "classic/results",
			body:   `{"seats":[{"name":"ana","score":0.1},{"name":"bia","score":-999999999999.999}]}`,
			status: 201, want: has(`seats.1.score=-999999999999.999`, `seats.1.place=null`),
		},
		{ask: "POST " + boards + "classic/results", body: `{"seats":[{"name":"ana","score":"0.2"}]}`, status: 201},
		{
			ask: "GET " + boards + "classic/standings", status: 200,
			want: has(`standings.0.value=0.3`, `standings.1.value=-999999999999.999`),
		},
		{
			ask:    "POST " + boards + "time/results",
			body:   `{"seats":[{"name":"ana","score":"1:23.456"},{"name":"bia","score":83.455}]}`,
			status: 201, want: has(`seats.0.score=83.456`),
		},
		{ask: "GET " + boards + "time/standings", status: 200, want: has(`standings.0.name="bia"`)},
		{
			ask:    "POST " + boards + "highscore/results",
			body:   `{"seats":[{"discord_id":"42","username":"Caio.S","display_name":"Caio ♟","score":1.5e3}]}`,
			status: 201, want: has(`seats.0.name="Caio ♟"`, `seats.0.score=1500`),
		},
	}
}

func seasons() []step {
	return []step{
		{ask: "POST " + chess + "/seasons/end", body: `{"at":"2026-06-10T00:00:00Z"}`, status: 200, want: has(`seasons.#=2`)},
		{ask: "GET " + chess + "/standings?season=1", status: 200, want: has(`season=1`, `standings.0.name="bia"`)},
		{
			ask: "POST " + chess + "/seasons/end", body: `{"at":"2027-01-01T00:00:00Z"}`,
			status: 200, want: has(`season_ends_at="2027-01-01T00:00:00Z"`),
		},
		{ask: "POST " + chess + "/seasons/1/reopen", status: 200},
		{ask: "GET " + chess + "/seasons", status: 200, want: has(`seasons.#=1`, `seasons.0.ended_at=null`)},
		{ask: "POST " + chess + "/ratings", body: `{"name":"Zoë","rating":2000.5}`, status: 201, want: has(`rating=2000.5`)},
		{ask: "GET " + chess + "/ratings", status: 200, want: has(`ratings.0.name="Zoë"`)},
		{ask: "DELETE " + chess + "/ratings/{created}", status: 204},
		{ask: "GET " + chess + "/predictions", status: 200, want: has(`conclusive=false`)},
		{ask: "POST " + chess + "/predictions/adopt", body: `{"label":"elo-32"}`, status: 200, want: has(`settings.rating.system="elo"`)},
	}
}

func memberManagement() []step {
	return []step{
		{ask: "GET " + club + "/members?guests=true", status: 200, want: has(`members.#=2`)},
		{
			ask: "POST " + club + "/merges", body: `{"merges":[{"guest_id":4,"into":{"nickname":"bia"}}]}`,
			status: 200, want: has(`members.0.player_id=2`),
		},
		{ask: "PUT " + club + "/members/1/role", body: `{"role":"moderator"}`, status: 200, want: has(`role="moderator"`)},
		{
			ask: "POST " + club + "/members/2/ban", body: `{"cancel_results":true}`,
			status: 200, want: has(`member.status="banned"`, `cancelled=5`),
		},
		{ask: "GET " + club + "/members/2", key: visitor, status: 200, want: has(`status="left"`)},
		{ask: "POST " + club + "/members/2/unban", status: 200, want: has(`status="active"`)},
		{ask: "DELETE " + club + "/members/2", status: 200, want: has(`status="left"`)},
	}
}

func keys() []step {
	return []step{
		{
			ask: "POST " + club + "/keys", body: `{"name":"Scoreboard","scopes":["read"]}`,
			status: 201, want: has(`id=2`, `rate=600`),
		},
		{ask: "GET " + club + "/keys", status: 200, want: has(`keys.0.scopes=["read"]`, `keys.0.secret=absent`)},
		{ask: "DELETE " + club + "/keys/2", status: 204},
		{ask: "POST /keys", body: `{"name":"Backup","rate":0}`, status: 201, want: has(`scopes=[]`, `rate=0`)},
		{ask: "GET /keys", status: 200, want: has(`keys.#=2`)},
		{ask: "DELETE /keys/1", status: 204, final: true},
		{ask: "GET /keys", status: 401, want: refusal("key_invalid", "")},
	}
}

func TestDescription(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		Check(t, c.description.Validate(t.Context()))
		page := string(c.run(t, step{ask: "GET /docs", key: visitor, status: 200}).body)
		for path := range c.description.Paths.Map() {
			if !strings.Contains(page, "<code>"+path+"</code>") {
				t.Errorf("the reference page lacks %s", path)
			}
		}
		if strings.Contains(page, "<dd></dd>") {
			t.Error("a field is not described")
		}
		_, report, _ := strings.Cut(page, `id="shape-Seat"`)
		if strings.Index(report, "rating_before") > strings.Index(report, "rating_after") {
			t.Error("fields are not in the order of their declaration")
		}
		example := regexp.MustCompile(`(?m)^api (\S+) -d '(.*)'$`).FindAllStringSubmatch(page, -1)
		Equal(t, len(example), 2)
		for _, line := range example {
			c.run(t, step{ask: "POST /communities/" + c.Community("club") + line[1], body: line[2], status: 201})
		}
		for name := range c.description.Components.Schemas {
			if !strings.Contains(page, `id="shape-`+name+`"`) {
				t.Errorf("the reference page lacks %s", name)
			}
		}
		c.run(t, step{ask: "GET /docs.css", key: visitor, status: 200})
	})
}
