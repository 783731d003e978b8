package api_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const report = "POST " + chess + "/results"

func TestBadResultsAreRefusedAndChangeNothing(t *testing.T) {
	const ana, bia = `{"name":"Ana","place":1}`, `{"name":"Bia","place":2}`
	seats := func(seats ...string) string { return `{"seats":[` + strings.Join(seats, ",") + `]}` }
	with := func(fields string) string { return `{` + fields + `,"seats":[` + ana + `,` + bia + `]}` }
	scoring := func(score string) string {
		return seats(`{"name":"Ana","score":1}`, `{"name":"Bia","score":`+score+`}`)
	}
	cases := []struct {
		body        string
		status      int
		code, field string
	}{
		{seats(ana, `{"name":" ANA ","place":2}`), 422, "player_twice", "seats[1].name"},
		{seats(ana), 422, "one_side_only", "seats"},
		{
			seats(`{"name":"Ana","place":1,"team":"red"}`, `{"name":"Caio","place":2,"team":"red"}`, bia),
			422, "teammates_differ", "seats[1]",
		},
		{seats(`{"name":"Ana","place":1,"eliminated":true}`, bia), 422, "winner_eliminated", "seats[0].eliminated"},
		{with(`"played_at":"2030-01-01T00:00:00Z"`), 422, "date_in_future", "played_at"},
		{seats(strings.Repeat(ana+",", 256) + bia), 422, "too_many_seats", "seats"},
		{seats(strings.Repeat("{},", api.MaxListItems) + bia), 422, "list_too_long", "seats"},
		{seats(), 422, "seats_missing", "seats"},
		{seats(ana, `{"name":"Bia"}`), 422, "place_or_score_missing", "seats"},
		{seats(ana, `{"name":"Bia","nickname":"bia","place":2}`), 422, "player_not_named", "seats[1].name"},
		{seats(ana, `{"nickname":"nobody","place":2}`), 404, "player_unknown", "seats[1].nickname"},
		{seats(ana, `{"name":"B\u0000ia","place":2}`), 422, "text_unprintable", "seats[1].name"},
		{seats(ana, `{"name":"Bia","place":0}`), 422, "out_of_range", "seats[1].place"},
		{seats(ana, `{"name":"Bia","place":-1}`), 422, "out_of_range", "seats[1].place"},
		{seats(ana, `{"name":"Bia","place":1.5}`), 422, "field_type", "seats[1].place"},
		{seats(ana, `{"name":"Bia","place":99999999999999999999}`), 422, "number_too_large", "seats[1].place"},
		{seats(ana, `{"discord_id":80351110224678912,"place":2}`), 422, "field_type", "seats[1].discord_id"},
		{seats(ana, `{"name":"Bia","plaec":2}`), 422, "field_unknown", "seats[1].plaec"},
		{seats(ana, `7`), 422, "field_type", "seats[1]"},
		{scoring(`1e999`), 422, "score_too_large", "seats[1].score"},
		{scoring(`1000000000000.001`), 422, "score_too_large", "seats[1].score"},
		{scoring(`0.10000000000000000001`), 422, "score_too_precise", "seats[1].score"},
		{scoring(`"1:75"`), 422, "time_invalid", "seats[1].score"},
		{scoring(`true`), 422, "score_invalid", "seats[1].score"},
		{with(`"played_at":"2026-01-01"`), 422, "timestamp_invalid", "played_at"},
		{with(`"played_at":"0001-01-01T00:00:00Z"`), 422, "date_too_early", "played_at"},
		{with(`"mode":"blitz"`), 422, "choice_unknown", "mode"},
		{with(`"neutral":"yes"`), 422, "field_type", "neutral"},
		{with(`"title":"a","note":"b"`), 422, "title_and_note", "note"},
		{with(`"picture":"not base64"`), 422, "field_type", "picture"},
		{with(`"picture":"aGVsbG8="`), 422, "picture_invalid", "picture"},
		{with(`"picture":"` + strings.Repeat("AAAA", 3_500_000) + `"`), 413, "picture_too_large", "picture"},
		{with(`"picture":"` + strings.Repeat("AAAA", 3_760_000) + `"`), 413, "body_too_large", ""},
		{with(`"note":"` + strings.Repeat("a", api.MaxBodyBytes) + `"`), 413, "body_too_large", ""},
		{`{"seats":{}}`, 422, "field_type", "seats"},
		{`{"seats":null}`, 422, "field_missing", "seats"},
		{``, 422, "field_missing", "seats"},
		{`{"seats":[`, 400, "json_malformed", ""},
		{seats(ana, bia) + `{}`, 400, "json_malformed", ""},
		{strings.Repeat("[", 20_000), 400, "json_malformed", ""},
		{`[]`, 400, "json_not_object", ""},
		{with("\"note\":\"Jo\xe3o\""), 400, "json_not_utf8", ""},
	}
	each(t, func(t *testing.T, c *apiClient) {
		c.Record(c.Board("club/chess", standing.Elo, board.Settings{}), "Caio > Duda")
		before := c.trace(t)
		for _, ask := range []string{report, "PUT /results/1"} {
			for _, bad := range cases {
				c.run(t, step{ask: ask, body: bad.body, status: bad.status, want: refusal(bad.code, bad.field)})
			}
		}
		if c.trace(t) != before {
			t.Error("a refused result changed something")
		}
	})
}

func TestBadRequestsAreRefusedAndChangeNothing(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		c.Board("club/chess", standing.Elo, board.Settings{})
		reader, before := c.issue(t, auth.KeyDraft{Scopes: []actor.Scope{actor.Read}}), c.trace(t)
		c.run(t, []step{
			{ask: "GET /nowhere", status: 404, want: refusal("route_unknown", "")},
			{ask: "GET /communities/nowhere/boards", status: 404, want: refusal("community_unknown", "")},
			{ask: "POST " + club + "/boards/go/results", body: duel("Ana", "Bia"), status: 404, want: refusal("board_unknown", "")},
			{ask: "GET /communities/%00%ff", status: 404, want: refusal("community_unknown", "")},
			{ask: "GET /results/7", status: 404, want: refusal("result_unknown", "")},
			{ask: "GET /results/seven", status: 422, want: refusal("field_type", "id")},
			{ask: "GET /results/99999999999999999999", status: 422, want: refusal("field_type", "id")},
			{ask: "GET " + chess + "/standings?limit=ten", status: 422, want: refusal("field_type", "limit")},
			{ask: "GET " + chess + "/standings?limit=1001", status: 422, want: refusal("out_of_range", "limit")},
			{ask: "GET " + chess + "/standings?offset=-1", status: 422, want: refusal("out_of_range", "offset")},
			{ask: "GET " + chess + "/standings?season=2", status: 404, want: refusal("season_unknown", "season")},
			{ask: "GET " + chess + "/standings?around=Nobody", status: 404, want: refusal("member_unknown", "")},
			{ask: "GET " + chess + "/chances?first=Ana", status: 422, want: refusal("field_missing", "second")},
			{ask: "POST /communities", body: `{"slug":"club","name":"Again"}`, status: 409, want: refusal("slug_taken", "slug")},
			{ask: "POST /communities", body: `{"slug":"No Good","name":"x"}`, status: 422, want: refusal("slug_invalid", "slug")},
			{ask: "POST /communities", body: `{"slug":"new"}`, status: 422, want: refusal("field_missing", "name")},
			{
				ask: "POST /communities", body: `{"picture":"` + strings.Repeat("A", api.MaxBodyBytes) + `"}`,
				status: 413, want: refusal("body_too_large", ""),
			},
			{ask: "PATCH " + chess, body: `{"type":"league"}`, status: 422, want: refusal("field_unknown", "type")},
			{
				ask: "PATCH " + chess, body: `{"name":"New","settings":{"rating":{"k":1e999}}}`,
				status: 422, want: refusal("number_too_large", "settings.rating.k"),
			},
			{ask: "PATCH " + chess, body: `{"name":null}`, status: 422, want: refusal("text_missing", "name")},
			{ask: "POST " + chess + "/ratings", body: `{"name":"Ana"}`, status: 422, want: refusal("field_missing", "rating")},
			{ask: "GET " + chess + "/standings?peroid=week", status: 422, want: refusal("parameter_unknown", "peroid")},
			{ask: "GET " + chess + "/standings?period=day&period=week", status: 422, want: refusal("parameter_repeated", "period")},
			{ask: "GET " + chess + "/standings?from=yesterday", status: 422, want: refusal("span_date_invalid", "from")},
			{ask: report + "?dry_run=true", body: duel("Ana", "Bia"), status: 422, want: refusal("parameter_unknown", "dry_run")},
			{ask: report, key: visitor, body: duel("Ana", "Bia"), status: 401, want: refusal("key_missing", "")},
			{ask: "GET " + club + "/log", key: visitor, status: 401, want: refusal("key_missing", "")},
			{ask: "GET " + club, key: visitor, as: "ana", status: 401, want: refusal("key_missing", "")},
			{ask: "GET " + club, key: "placar_guess", status: 401, want: refusal("key_invalid", "")},
			{ask: "GET " + club, as: "nobody", status: 404, want: refusal("player_unknown", "")},
			{ask: report, key: reader, body: duel("Ana", "Bia"), status: 403, want: refusal("scope_missing", "")},
			{
				ask: "GET /results/x", headers: map[string]string{"Accept-Language": "de, pt-BR;q=0.8", "Accept": "text/html"},
				status: 422, want: has(`detail="“id” deve ser um número inteiro de até 18 dígitos."`),
			},
		}...)
		wrong := c.run(t, step{ask: "DELETE " + chess, status: 405, want: refusal("method_not_allowed", "")})
		if allow := wrong.header.Get("Allow"); allow != "GET, PATCH" {
			t.Errorf("Allow is %q", allow)
		}
		if c.trace(t) != before {
			t.Error("a refused request changed something")
		}
	})
}

func TestALockedDatabaseAsksForARetry(t *testing.T) {
	holder := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	holder.Board("club/chess", standing.Elo, board.Settings{})
	impatient := *holder
	impatient.App = Must(app.Open(t.Context(),
		db.Options{Location: holder.Location, Now: holder.Clock.Now, Timeout: 300 * time.Millisecond}, app.Connections{}))(t)
	defer impatient.Close()
	c := connect(t, &impatient, t.Output())

	locked, release, released := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		released <- db.Do(t.Context(), holder.DB, func(*db.Tx) error {
			close(locked)
			<-release
			return nil
		})
	}()
	<-locked
	busy := c.send(t, step{ask: report, body: duel("Ana", "Bia")})
	close(release)
	Check(t, <-released)
	if busy.status != 503 || busy.at("code") != `"database_busy"` {
		t.Errorf("got %d %v %s", busy.status, busy.header, busy.body)
	}
}

func TestADefectIsLoggedOnceAndNotLeaked(t *testing.T) {
	var log bytes.Buffer
	c := connect(t, Open(t, dbtest.SQLite(t), dbtest.NewClock()), &log)
	c.Community("club")
	Check(t, db.Do(t.Context(), c.DB, func(tx *db.Tx) error { return tx.Exec(`ALTER TABLE log RENAME TO lost`) }))
	failure := c.run(t, step{ask: "GET " + club + "/log", status: 500, want: refusal("internal", "")})
	if bytes.Contains(failure.body, []byte("table")) || strings.Count(log.String(), "no such table") != 1 {
		t.Errorf("answered %s and logged %s", failure.body, &log)
	}
}
