package api_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	. "github.com/placar/placar/test/apptest"
)

const someBew = "CUR001F03G2ETFER3000002011502"

func (c *apiClient) playRewbs(t *testing.T) {
	t.Helper()
	const lia, rui = "/players/lia", "/players/rui"
	c.key = c.issue(t, auth.KeyDraft{Rate: new(0)}) // the tour has revoked its own
	both := c.Traders("lia", "rui")
	strong, spare, weak := c.Hatch(both[0], Champion(0)).
		String(), c.Hatch(both[0], Weakling(1)).String(), c.Hatch(both[1], Weakling(0)).String()
	c.Grant(both[0], 5000)
	c.Wait(24 * time.Hour)
	own, repeat := lia+"/bews/"+strong, map[string]string{"Idempotency-Key": "once"}
	c.run(t, []step{
		{ask: "GET /rewbs", key: visitor, status: 200, want: has(`summon_odds.failure.of=20`, `skills.#=23`, `cards.#=29`)},
		{ask: "POST " + lia + "/daily", status: 201, want: has(`amount=50`)},
		{ask: "POST " + lia + "/packs", status: 201, want: has(`price=0`, `cards.#=2`)},
		{ask: "POST " + lia + "/cosmetics", body: `{"cosmetic":"bow"}`, status: 201, want: has(`for="hat"`)},
		{ask: "GET " + lia + "/statement", status: 200, want: has(`lines.0.amount=-150`)},
		{ask: "GET /ranks/richest", key: visitor, status: 200, want: has(`players.0.nickname="lia"`)},
		{ask: "PUT " + own + "/outfit", body: `{"hat":"bow"}`, status: 200},
		{ask: "PATCH " + own, body: `{"name":"Rex"}`, status: 200, want: has(`outfit.hat="bow"`, `happiness=95`)},
		{ask: "POST " + own + "/feedings", body: `{"food":"sardine"}`, status: 200, want: has(`happiness=100`)},
		{ask: "PATCH " + rui + "/bews/" + strong, body: `{"name":"Mine"}`, status: 403, want: refusal("bew_not_owned", "")},
		{ask: "GET /bews/" + strong, key: visitor, status: 200, want: has(`name="Rex"`, `race="001"`, `rank=9`)},
		{ask: "GET /bews/" + strong + "/picture", key: visitor, status: 200},
		{
			ask: "PUT " + lia + "/team", body: `{"bews":[{"id":"XXX` + strong[3:] + `"}]}`,
			status: 422, want: refusal("bew_id_code", "bews[0].id"),
		},
		{
			ask: "PUT /players/me/team", as: "lia", body: `{"bews":[{"id":"` + strong + `"}]}`,
			status: 200, want: has(`bews.0.name="Rex"`),
		},
		{ask: "POST " + own + "/runs", body: `{"game":"dance"}`, status: 201, want: has(`cues.#=6`)},
		{ask: "POST " + lia + "/runs/{created}/moves", body: `{"moves":[]}`, status: 200, want: has(`score=0`, `best=20`)},

		{
			ask: "POST " + lia + "/duels", headers: repeat, status: 201,
			want: has(`id=1`, `winner=0`, `sides.0.rewbs=25`, `sides.0.rating_after=1516`),
		},
		{
			ask: "POST " + lia + "/duels", headers: repeat, status: 201,
			want: has(`id=1`, `sides.1.team.bews.0.id="`+weak+`"`, `gif="/api/v1/battles/1/gif"`),
		},
		{ask: "POST " + lia + "/duels", body: `{"practice":true}`, status: 201, want: has(`staked=false`, `sides.1.regular=true`)},
		{ask: "POST " + lia + "/challenges", body: `{"nickname":"rui"}`, status: 201},
		{ask: "POST " + rui + "/challenges/{created}/decline", status: 204},
		{ask: "POST " + lia + "/challenges", body: `{"nickname":"rui"}`, status: 201},
		{ask: "GET " + rui + "/challenges", status: 200, want: has(`challenges.0.from="lia"`, `rating=1484`, `stakes_left=10`)},
		{ask: "POST " + rui + "/challenges/{created}/accept", status: 201, want: has(`sides.1.xp=-10`)},
		{ask: "GET /battles?nickname=rui", key: visitor, status: 200, want: has(`battles.#=2`, `battles.0.events=absent`)},
		{ask: "GET /battles/1", key: visitor, status: 200, want: has(`events.0.kind="enter"`)},
		{ask: "GET /me/xp", as: "rui", status: 200, want: has(`awards.0.lines.0.reason="duel_lost"`)},
		{ask: "GET /communities/rewbs/boards/arena/results", key: visitor, status: 200, want: has(`results.#=2`)},

		{ask: "POST " + lia + "/gifts", body: `{"nickname":"rui","amount":5}`, status: 201},
		{ask: "PUT " + rui + "/bews/" + weak + "/listing", body: `{"price":30}`, status: 200},
		{ask: "GET /market?max_price=30&type=RE", key: visitor, status: 200, want: has(`bews.0.price=30`)},
		{
			ask: "POST " + lia + "/purchases", body: `{"bew":"` + weak + `","price":30}`,
			status: 201, want: has(`owner="lia"`, `price=null`),
		},
		{ask: "DELETE " + own + "/listing", status: 200},
		{ask: "POST " + lia + "/trades", body: `{"nickname":"rui","give":{"rewbs":1}}`, status: 201},
		{ask: "DELETE " + rui + "/trades/{created}", status: 204},
		{
			ask: "POST " + lia + "/trades", body: `{"nickname":"rui","give":{"bews":["` + weak + `"]}}`,
			status: 201, want: has(`confirmed=true`, `version=1`),
		},
		{ask: "PUT " + rui + "/trades/{created}", body: `{"give":{"rewbs":9},"get":{"bews":["` + weak + `"]}}`, status: 200},
		{ask: "GET " + lia + "/trades", status: 200, want: has(`trades.0.confirmed=false`, `trades.0.get.rewbs=9`)},
		{ask: "POST " + lia + "/trades/{created}/confirm", body: `{"version":2}`, status: 200, want: has(`done=true`)},
		{ask: "DELETE " + rui + "/bews/" + weak, status: 200},
		{ask: "GET " + lia + "/litter?first=" + strong + "&second=" + spare, status: 200, want: has(`possible=32`)},
		{ask: "POST " + lia + "/breedings", body: `{"first":"` + strong + `","second":"` + spare + `"}`, status: 201},
		{ask: "GET " + lia + "/collection", key: visitor, status: 200, want: has(`bews.#=1`, `cards.#=2`, `summon_price=400`)},
		{ask: "POST " + lia + "/summons", status: 201, want: has(`price=400`)},
	}...)
	film := c.run(t, step{ask: "GET /battles/1/gif", key: visitor, status: 200})
	Equal(t, string(film.body[:6]), "GIF89a")
}

func TestAnAppPlaysForADiscordAccountThatIsNewToTheSite(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		const first, second = "discord:80351110224678912", "discord:80351110224000001"
		game, repeat := c.issue(t, auth.KeyDraft{Scopes: []actor.Scope{actor.Rewbs}}), map[string]string{"Idempotency-Key": "once"}
		c.run(t, []step{
			{ask: "GET /players/" + first + "/collection", key: game, status: 404},
			{
				ask: "POST /players/" + first + "/summons",
				key: c.issue(t, auth.KeyDraft{Community: c.Community("club")}), status: 403,
			},
			{
				ask: "POST /players/" + first + "/summons", key: game, headers: repeat,
				status: 201, want: has(`price=0`, `bew.owner="player_678912"`),
			},
			{ask: "POST /players/" + first + "/summons", key: game, headers: repeat, status: 201, want: has(`price=0`)},
			{ask: "GET /players/" + first + "/collection", key: game, status: 200, want: has(`bews.#=1`)},
			{ask: "POST /players/me/summons", as: second, status: 201, want: has(`bew.owner="player_000001"`)},
			{ask: "POST /players/player_000001/summons", status: 201, want: has(`price=400`)},
			{ask: "GET /players/player_000001", key: visitor, status: 200, want: has(`rewbs=600`)},
			{ask: "PATCH /site", body: `{"rewbs_off":true}`, status: 200},
			{ask: "POST /players/player_000001/summons", status: 409, want: refusal("rewbs_off", "")},
			{ask: "GET /players/player_000001", key: visitor, status: 200, want: has(`rewbs=absent`)},
		}...)
	})
}
