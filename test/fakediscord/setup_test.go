package fakediscord_test

import (
	"context"
	"encoding/hex"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/disgoorg/disgo"
	"github.com/disgoorg/disgo/bot"
	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/gateway"
	"github.com/disgoorg/disgo/handlers"
	"github.com/disgoorg/disgo/httpserver"
	"github.com/disgoorg/disgo/rest"
	"github.com/disgoorg/snowflake/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	. "github.com/placar/placar/test/fakediscord"
)

var (
	quiet  = slog.New(slog.DiscardHandler)
	nobody = &discord.AllowedMentions{}
)

// fixture is a fake with one server, and the real client pointed at it.
type fixture struct {
	*Server
	t     *testing.T
	guild *Guild
	ana   *Member
	api   rest.Rest
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	r := &fixture{Server: New(t), t: t}
	r.guild = r.AddGuild("Club", r.Owner)
	r.guild.AddBot()
	r.ana = r.guild.AddMember("Ana")
	r.api = rest.New(rest.NewClient(r.Token, rest.WithURL(r.URL+"/api/v10"), rest.WithLogger(quiet),
		rest.WithUserAgent("DiscordBot (https://example.com, 1)"),
		rest.WithRateLimiterConfigOpts(rest.WithRateLimiterLogger(quiet))))
	return r
}

func (r *fixture) client(token string, intents gateway.Intents, listeners ...bot.EventListener) bot.Client {
	client, err := disgo.New(token, bot.WithLogger(quiet), bot.WithRestClientConfigOpts(rest.WithURL(r.URL+"/api/v10")),
		bot.WithGatewayConfigOpts(gateway.WithIntents(intents)), bot.WithEventListeners(listeners...))
	r.ok(err)
	r.t.Cleanup(func() { client.Close(context.Background()) })
	return client
}

func (r *fixture) connect(transport string, listeners ...bot.EventListener) {
	client := r.client(r.Token, gateway.IntentGuilds, listeners...)
	if transport == "gateway" {
		r.ok(client.OpenGateway(r.t.Context()))
		r.Eventually("a session", r.Connected)
		return
	}
	key, _ := hex.DecodeString(r.PublicKey)
	endpoint := httptest.NewServer(httpserver.HandleInteraction(key, quiet, handlers.DefaultHTTPServerEventHandlerFunc(client)))
	r.t.Cleanup(endpoint.Close)
	r.UseHTTP(endpoint.URL)
}

func (r *fixture) say(c *Channel, m discord.MessageCreate) (*discord.Message, error) {
	if m.AllowedMentions == nil {
		m.AllowedMentions = nobody
	}
	return r.api.CreateMessage(sf(c.ID), m)
}

// raw sends what the client library would not.
func (r *fixture) raw(method, path, body string, header ...string) (int, http.Header, string) {
	request, err := http.NewRequest(method, r.URL+path, strings.NewReader(body))
	r.ok(err)
	header = append([]string{
		"Authorization", "Bot " + r.Token, "User-Agent", "DiscordBot (https://example.com, 1)", "Content-Type", "application/json",
	}, header...)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	r.ok(err)
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(data)
}

func (r *fixture) status(method, path, body string, header ...string) int {
	status, _, _ := r.raw(method, path, body, header...)
	return status
}

func (r *fixture) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err, r.Violations())
	}
}

func (r *fixture) equal(got, want any) {
	r.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		r.t.Errorf("(-want +got)\n%s", diff)
	}
}

func (r *fixture) refused(err error, code int) {
	r.t.Helper()
	var refusal rest.Error
	if !errors.As(err, &refusal) || int(refusal.Code) != code {
		r.t.Errorf("got %v, want code %d", err, code)
	}
}

func (r *fixture) violated(part string) {
	r.t.Helper()
	if got := strings.Join(r.TakeViolations(), "\n"); !strings.Contains(got, part) {
		r.t.Errorf("violations are %q, want one with %q", got, part)
	}
}

func sf(id ID) snowflake.ID { return snowflake.ID(id) }

func errOf[T any](_ T, err error) error { return err }

func text(content string) discord.MessageCreate {
	return discord.MessageCreate{Content: content, AllowedMentions: nobody}
}

func row(c ...discord.InteractiveComponent) []discord.ContainerComponent {
	return []discord.ContainerComponent{discord.NewActionRow(c...)}
}
