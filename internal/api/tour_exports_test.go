package api_test

import (
	"testing"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func (c *apiClient) takeOut(t *testing.T) {
	t.Helper()
	const out = "/communities/out"
	ref := c.Board("out/chess", standing.Elo, board.Settings{})
	c.Launch("out", nil)
	hook := out + "/webhooks/" + c.run(t, []step{
		{
			ask: "POST " + out + "/webhooks", body: `{"url":"http://localhost/"}`,
			status: 422, want: refusal("webhook_url_private", "url"),
		},
		{
			ask: "POST " + out + "/webhooks", body: `{"url":"https://hooks.example/","events":["result.approved"]}`,
			status: 201, want: has(`events=["result.approved"]`),
		},
	}...).at("id")
	c.Record(ref, "=1*1 > Bia")
	_, session := c.SignUp("Leaver", "")
	c.run(t, []step{
		{ask: "GET " + out + "/webhooks", status: 200, want: has(`webhooks.#=1`, `webhooks.0.secret=absent`)},
		{ask: "POST " + hook + "/ping", status: 204},
		{
			ask: "GET " + hook + "/deliveries", status: 200,
			want: has(`deliveries.0.event="ping"`, `deliveries.1.event="result.approved"`, `deliveries.1.state="waiting"`),
		},
		{ask: "DELETE " + hook, status: 204},

		{
			ask: "GET " + out + "/boards/chess/results/export?format=json", key: visitor,
			status: 200, want: has(`#=2`, `1.player="Bia"`, `1.place=2`),
		},
		{ask: "GET " + out + "/boards/chess/results/export?format=pdf", status: 422, want: refusal("choice_unknown", "format")},
		{ask: "GET " + out + "/wallets/Bia/statement/export?format=json", status: 200, want: has(`0.reason="payout"`)},
		{
			ask: "GET /me/data", key: session, status: 200,
			want: has(`logins.0.email="Leaver@example.com"`, `logins.0.password=absent`),
		},
	}...)

	standings := c.run(t, step{ask: "GET " + out + "/boards/chess/standings/export", status: 200})
	Equal(t, standings.header.Get("Content-Disposition"), "attachment; filename=out-chess-standings.csv")
	file, once := string(c.run(t, step{ask: "GET " + out + "/archive", status: 200}).
		body), map[string]string{"Idempotency-Key": "move"}
	c.run(t, []step{
		{ask: "POST /archives", body: file, status: 409, want: refusal("slug_taken", "slug")},
		{ask: "POST /archives?slug=in", body: file[:len(file)/2], status: 400, want: refusal("dump_truncated", "file")},
		{ask: "POST /archives?slug=in", body: file, headers: once, status: 201, want: has(`slug="in"`, `results=1`)},
		{ask: "POST /archives?slug=in", body: file, headers: once, status: 201, want: has(`slug="in"`, `results=1`)},
	}...)
	Equal(t, c.run(t, step{ask: "GET /communities/in/boards/chess/standings/export", status: 200}).body, standings.body)
}
