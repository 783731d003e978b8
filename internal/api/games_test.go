package api_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestABoardSaysHowFarItTrustsADevice(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		key := c.openStudio(t, `{"approval":"none","auto_approve_hours":1}`)
		const id = `"device_id":"0d5e2c1a-7b7e"`
		token := c.device(t, key, id+`,"nickname":"Ana"`)
		Equal(t, c.device(t, key, id+`,"nickname":"Other"`, `nickname="Ana"`), token)
		c.device(t, key, `"device_id":"someone else's","nickname":"Bia"`)
		report := func(body string, status int, want ...string) step {
			return step{ask: "POST " + scores + "/results", key: token, body: body, status: status, want: want}
		}
		waits := `status="pending"`
		settles := has(`status="approved"`, `seats.0.xp.total=0`, `seats.0.payout.total=0`, `settlements.0.no_xp="device"`)
		c.run(t, report(scored("5"), 201, waits))
		c.Clock.Advance(2 * time.Hour)
		Check(t, c.Jobs.RunDue(t.Context()))
		c.run(t,
			step{ask: "GET /results/1", key: token, status: 200, want: has(waits)},
			step{ask: "GET /results/1", key: key, status: 403},
			step{ask: "PATCH " + scores, body: `{"settings":{"devices":{"min_score":2,"max_score":1}}}`, status: 422},
			step{ask: "PATCH " + scores, body: `{"settings":{"devices":{"at_once":true,"min_score":1,"max_score":100,"per_hour":5}}}`, status: 200},
			report(scored("100"), 201, settles...), report(scored("100.001"), 201, waits), report(scored("0"), 201, waits),
			report(`{"played_at":"2020-01-01T00:00:00Z","seats":[{"score":5}]}`, 201, waits),
			report(`{"seats":[{"nickname":"ana","score":5}]}`, 201, settles...), report(scored("6"), 201, waits),
			report(`{"seats":[{"nickname":"Bia","score":5}]}`, 403, `code="device_reports_itself"`),
			report(`{"seats":[{"external_id":"new","score":5}]}`, 403, `code="device_reports_itself"`),
			report(`{"seats":[{"score":5},{"nickname":"Bia","score":5}]}`, 403, `code="device_reports_itself"`),
			report(`{"external_id":"x","seats":[{"score":5}]}`, 403, `code="external_id_for_apps"`),
			report(`{"picture":"`+picture(t, 4)+`","seats":[{"score":5}]}`, 403),
			step{ask: "POST " + scores + "/results", key: key, body: scored("5"), status: 403, want: has(`code="public_key_limited"`)},
			step{ask: "PUT /results/2", body: `{"seats":[{"name":"Ana","score":99}]}`, status: 200, want: settles},
			step{ask: "GET " + studio + "/wallets/Ana", status: 200, want: has(`balance=0`)})
		Equal(t, c.XP("Ana"), 0)
		c.Clock.Advance(time.Hour)
		c.run(t, report(scored("7"), 201, settles...),
			step{ask: "POST /results/1/approve", status: 200, want: has(`settlements.0.no_xp=absent`)},
			step{ask: "POST " + studio + "/members/1/ban", status: 200}, report(scored("7"), 403),
			step{ask: "DELETE " + studio + "/keys/2", status: 204},
			step{ask: "GET " + scores, key: token, status: 401})
		c.RequireSound()
	})
}

func TestNewDevicesAndWrongCodesAreLimitedByAddress(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		key := c.openStudio(t, `{}`)
		signIn := func(fields string, status int) {
			c.run(t, step{ask: "POST /device-sessions", key: key, body: "{" + fields + "}", status: status})
		}
		signIn(`"device_id":"short"`, 422)
		var same sync.WaitGroup
		for range 4 {
			same.Go(func() { signIn(`"device_id":"device number 0"`, 201) })
		}
		same.Wait()
		Equal(t, c.Count(`SELECT COUNT(*) FROM players`), 1)
		for n := 1; n < auth.MaxNewDevicesPerAddress; n++ {
			signIn(fmt.Sprintf(`"device_id":"device number %d"`, n), 201)
		}
		signIn(`"device_id":"one too many"`, 429)
		signIn(`"device_id":"device number 0"`, 201)
		for range auth.MaxWrongCodesPerAddress {
			signIn(`"device_id":"device number 0","code":"AAAAA-AAAAA"`, 404)
		}
		signIn(`"device_id":"device number 0","code":"AAAAA-AAAAA"`, 429)
	})
}

func TestOnlyAListedOriginGetsCORSHeaders(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		key := c.openStudio(t, `{}`)
		other := c.issue(t, auth.KeyDraft{Community: "studio", Public: true, Origins: []string{"https://other.example"}})
		for _, try := range []struct {
			method, key, origin string
			status              int
			allowed             bool
		}{
			{"OPTIONS", visitor, origin, 204, true}, {"OPTIONS", visitor, "https://game.example.net", 403, false},
			{"OPTIONS", visitor, "https://%.example", 403, false}, {"OPTIONS", visitor, "null", 403, false},
			{"GET", key, origin, 200, true}, {"GET", other, origin, 403, false}, {"GET", key, "", 200, false},
			{"GET", visitor, origin, 200, true}, {"GET", "placar_public_typo", origin, 401, true}, {"GET", c.key, origin, 200, false},
		} {
			a := c.run(t, step{ask: try.method + " " + scores + "/standings", key: try.key, status: try.status, headers: map[string]string{
				"Origin": try.origin, "Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "authorization",
			}})
			if allowed := a.header.Get("Access-Control-Allow-Origin") != ""; allowed != try.allowed ||
				a.header.Get("Access-Control-Allow-Credentials") != "" {
				t.Errorf("%+v: %v", try, a.header)
			}
		}
		for _, bad := range []string{"game.example", "https://*.example", "file:///game/index.html", "null"} {
			c.run(t, step{
				ask: "POST " + studio + "/keys", body: `{"name":"x","public":true,"origins":["` + bad + `"]}`,
				status: 422, want: refusal("origin_invalid", "origins"),
			})
		}
	})
}

func TestAGameKnowsPlayersAndResultsByItsOwnIDs(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		c.openStudio(t, `{}`)
		const metadata = `{"z":12345678901234567890,"a":["\u0000",1.50]}`
		run := func(result, player, name string, score int) string {
			return fmt.Sprintf(`{"external_id":%q,"metadata":%s,"seats":[{"external_id":%q,"display_name":%q,"score":%d,"metadata":[1]}]}`,
				result, metadata, player, name, score)
		}
		post := "POST " + scores + "/results"
		c.run(t,
			step{ask: post, body: run("a", "1", "Bob", 30), status: 201, want: has(`metadata=`+metadata, `seats.0.metadata=[1]`)},
			step{ask: post, body: run("b", "2", "Bob", 20), status: 201},
			step{ask: post, body: run("c", "3", "Eve", 10), status: 201},
			step{ask: post, body: `{"seats":[{"name":"Bob","score":1}]}`, status: 422, want: has(`code="name_ambiguous"`)},
			step{ask: post, body: run("d", "2", "Robert", 5), status: 201})
		c.Clock.Advance(db.RequestLife + time.Hour)
		c.run(t,
			step{ask: post, body: run("a", "1", "Bob", 99), status: 201, want: has(`id=1`, `seats.0.score=30`)},
			step{ask: "PUT /results/1", body: `{"seats":[{"external_id":"1","score":31}]}`, status: 200,
				want: has(`external_id="a"`, `metadata=`+metadata, `seats.0.metadata=[1]`)},
			step{ask: "PUT /results/1", body: run("b", "1", "Bob", 1), status: 422, want: refusal("external_id_fixed", "external_id")},
			step{ask: post, body: `{"metadata":"` + strings.Repeat("x", result.MaxMetadata) + `","seats":[{"name":"x","score":1}]}`,
				status: 422, want: refusal("metadata_too_large", "metadata")},
			step{ask: "GET " + scores + "/standings?player=external:3&player=external:nobody&player=external:2&player=Eve", status: 200,
				want: has(`total=2`, `standings.0.name="Robert"`, `standings.0.position=2`, `standings.1.position=3`, `standings.1.external_id="3"`)},
			step{ask: "GET " + scores + "/standings", key: visitor, status: 200, want: has(`total=3`, `standings.0.external_id=absent`)},
			step{ask: "GET " + studio + "/members/external:3", key: visitor, status: 200, want: has(`name="Eve"`, `external_id=absent`)},
			step{ask: "GET " + studio + "/wallets/external:3", as: "external:3", status: 200})

		var twice sync.WaitGroup
		for range 8 {
			twice.Go(func() {
				c.run(t, step{ask: post, body: run("e", "3", "Eve", 11), status: 201, want: has(`seats.0.score=11`)})
			})
		}
		twice.Wait()
		Equal(t, c.Count(`SELECT COUNT(*) FROM results`), 5)
		c.RequireSound()
	})
}

func TestABatchIsAllOrNothing(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		c.Board("club/chess", standing.Elo, board.Settings{})
		before := c.trace(t)
		batch := func(results ...string) string { return `{"results":[` + strings.Join(results, ",") + `]}` }
		good, post := duel("Ana", "Bia"), "POST "+chess+"/results/batch"
		refused := c.run(t,
			step{ask: post, body: batch(slices.Repeat([]string{good}, result.MaxReports+1)...), status: 422, want: refusal("batch_size", "results")},
			step{ask: post, body: batch(good, good, duel("Caio", "caio")), status: 422, want: has(`field="results[2].seats[1].name"`)})
		Equal(t, strings.Contains(refused.at("detail"), "results[2]"), true)
		Equal(t, c.trace(t), before)
		named := `{"external_id":"once",` + good[1:]
		c.run(t, step{ask: post, body: batch(named, good, named), status: 201, want: has(`results.0.id=1`, `results.1.id=2`, `results.2.id=1`)},
			step{ask: post, body: batch(named), status: 201, want: has(`results.0.id=1`)},
			step{ask: "GET " + chess + "/standings", status: 200, want: has(`standings.0.played=2`)})
	})
}

func TestAStreamResumesAfterABreakAndEndsWithItsKey(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		key, ref := c.openStudio(t, `{}`), board.Ref{Community: "studio", Board: "scores"}
		follow := func(last string) *bufio.Reader {
			request := Must(http.NewRequestWithContext(t.Context(), http.MethodGet, c.url+scores+"/events", nil))(t)
			request.Header = http.Header{"Authorization": {"Bearer " + key}, "Last-Event-Id": {last}}
			response := Must(http.DefaultClient.Do(request))(t) //nolint:bodyclose // the test's context closes it
			return bufio.NewReader(response.Body)
		}
		expect := func(stream *bufio.Reader, name string, want ...string) (id string) {
			t.Helper()
			lines := strings.Split(nextEvent(t, stream), "\n")
			Equal(t, lines[1], "event: "+name)
			for _, part := range want {
				path, value, _ := strings.Cut(part, "=")
				Equal(t, answer{body: []byte(strings.TrimPrefix(lines[2], "data: "))}.at(path), value)
			}
			return strings.TrimPrefix(lines[0], "id: ")
		}
		first := c.Record(ref, "Ana 5")
		c.Record(ref, "Bia 6")
		stream := follow("")
		expect(stream, "reset", `standings.#=2`)
		c.Record(ref, "Caio 7")
		last := expect(stream, "change", `standings.#=1`, `standings.0.name="Caio"`, `total=3`)

		Must(c.Results.Cancel(t.Context(), c.Operator, result.Decision{Result: first.ID}))(t)
		c.Record(ref, "Bia 8")
		last = expect(follow(last), "change", `standings.#=1`, `standings.0.position=1`, `standings.0.value=8`, `removed=[1]`)
		c.Clock.Advance(time.Second)
		Must(c.Boards.EndSeason(t.Context(), c.Operator, ref, time.Time{}))(t)
		stream = follow(last)
		expect(stream, "reset", `season=2`, `total=0`)

		c.run(t, step{ask: "DELETE " + studio + "/keys/2", status: 204})
		c.Record(ref, "Duda 9")
		Equal(t, string(Must(io.ReadAll(stream))(t)), "")
	})
}
