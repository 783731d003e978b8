package api_test

import (
	"bufio"
	"strconv"
	"strings"
	"testing"

	"github.com/placar/placar/internal/identity/auth"
	. "github.com/placar/placar/test/apptest"
)

const (
	studio = "/communities/studio"
	scores = studio + "/boards/scores"
	origin = "https://game.example"
)

func scored(points string) string { return `{"seats":[{"score":` + points + `}]}` }

func unquoted(t *testing.T, a answer, path string) string {
	t.Helper()
	return Must(strconv.Unquote(a.at(path)))(t)
}

// signInDevice gives a public key of the club, and the token of a device.
func (c *apiClient) signInDevice(t *testing.T) (key, token string) {
	t.Helper()
	key = c.issue(t, auth.KeyDraft{Community: "club", Public: true, Rate: new(0)})
	return key, c.device(t, key, `"device_id":"the first device"`)
}

func (c *apiClient) device(t *testing.T, key, fields string, want ...string) (token string) {
	t.Helper()
	return unquoted(t, c.run(t, step{ask: "POST /device-sessions", key: key, body: "{" + fields + "}", status: 201, want: want}), "token")
}

func (c *apiClient) deviceCode(t *testing.T, token string) string {
	t.Helper()
	return unquoted(t, c.run(t, step{ask: "POST /device-codes", key: token, status: 201}), "code")
}

// openStudio makes a community with an economy and a board of high scores, and gives its public key.
func (c *apiClient) openStudio(t *testing.T, settings string) (key string) {
	t.Helper()
	c.run(t, step{ask: "POST /communities", body: `{"slug":"studio","name":"Studio"}`, status: 201},
		step{ask: "POST " + studio + "/boards", body: `{"slug":"scores","name":"Scores","type":"highscore","settings":` + settings + `}`,
			status: 201})
	c.Launch("studio", nil)
	return unquoted(t, c.run(t, step{
		ask: "POST " + studio + "/keys", body: `{"name":"Game","public":true,"origins":["HTTPS://Game.example:443/play/"]}`,
		status: 201, want: has(`origins=["` + origin + `"]`),
	}), "secret")
}

// nextEvent reads one, or a comment.
func nextEvent(t *testing.T, stream *bufio.Reader) (event string) {
	t.Helper()
	for !strings.HasSuffix(event, "\n\n") {
		event += Must(stream.ReadString('\n'))(t)
	}
	return event
}

// runGame is the part of the tour in which a game has devices and a server.
func (c *apiClient) runGame(t *testing.T) {
	t.Helper()
	key := c.openStudio(t, `{"devices":{"at_once":true}}`)
	c.run(t, step{ask: "PUT " + studio + "/keys/{created}/origins", body: `{"origins":[]}`, status: 200, want: has(`origins=absent`)})
	phone := c.device(t, key, `"device_id":"a phone of her own","nickname":"Rude"`, `new=true`)
	player := c.run(t, step{ask: "POST " + scores + "/results", key: phone, body: scored("7"), status: 201}).at("seats.0.player_id")
	c.run(t, step{ask: "PUT " + studio + "/members/" + player + "/nickname", body: `{"nickname":"Polite"}`, status: 200})

	moving := strings.ToLower(c.deviceCode(t, phone))
	tablet := c.device(t, key, `"device_id":"a tablet of her own","code":"`+moving+`"`, `nickname="Polite"`, `new=false`)
	signUp := `{"code":"` + c.deviceCode(t, tablet) + `","email":"polite@example.com","password":"` + Password + `"}`
	session := unquoted(t, c.run(t, step{ask: "POST /device-accounts", key: visitor, body: signUp, status: 201}), "token")
	laptop := c.device(t, key, `"device_id":"a laptop of her own"`)
	c.run(t,
		step{ask: "POST /device-sessions", key: key, body: `{"device_id":"a thief's phone","code":"` + moving + `"}`, status: 404},
		step{ask: "POST " + scores + "/results", key: laptop, body: scored("9"), status: 201},
		step{ask: "POST /me/devices", key: session, body: `{"code":"` + c.deviceCode(t, laptop) + `"}`, status: 204},
		step{ask: "POST " + scores + "/results", key: laptop, body: scored("8"), status: 201, want: has(`seats.0.name="Polite"`)},
		step{ask: "GET " + scores + "/standings", key: key, status: 200, want: has(`total=1`, `standings.0.value=9`, `standings.0.played=3`)},
		// A public key is no way around the moderators' admission, nor a device a way into its player's account.
		step{ask: "GET " + studio + "/results?status=pending", key: session, status: 403},
		step{ask: "GET " + studio + "/members?status=waiting", status: 200, want: has(`members.0.name="Polite"`)},
		step{
			ask: "POST /device-accounts", key: visitor, status: 409, want: refusal("device_has_account", "code"),
			body: `{"code":"` + c.deviceCode(t, phone) + `","email":"thief@example.com","password":"another long one"}`,
		},
		step{ask: "PUT " + studio + "/members/" + player + "/nickname", body: `{"nickname":"Other"}`, status: 409},

		step{ask: "POST " + scores + "/results/batch", status: 201, want: has(`results.0.seats.0.external_id="steam/1"`),
			body: `{"results":[{"external_id":"run 1","seats":[{"external_id":"steam/1","score":20}]}]}`},
		step{ask: "GET " + scores + "/results/external/run%201", key: visitor, status: 200, want: has(`seats.0.external_id=absent`)},
		step{ask: "PUT " + studio + "/members/" + player + "/external-id", body: `{"external_id":"steam/1"}`, status: 409},
		step{ask: "PUT " + studio + "/members/" + player + "/external-id", body: `{"external_id":"steam/1","merge_guest":true}`, status: 200},
		step{ask: "GET " + studio + "/members/external:steam%2F1/standings", status: 200, want: has(`boards.0.standings.0.name="Polite"`)},
		step{ask: "GET " + scores + "/standings", status: 200, want: has(`total=1`, `standings.0.external_id="steam/1"`)},
		step{ask: "GET " + scores + "/events", key: key, status: 200})
}
