package cli_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakediscord"
	"github.com/placar/placar/test/fakestripe"
)

func TestTheChecklistAsksDiscordAndStripe(t *testing.T) {
	discord, stripe := fakediscord.New(t), fakestripe.New(t)
	t.Setenv("PLACAR_DB", dbtest.SQLite(t))
	t.Setenv("PLACAR_DISCORD_API_URL", discord.URL+"/api/v10")
	t.Setenv("PLACAR_STRIPE_API_URL", stripe.URL)
	next := start(t, "serve", "--discord-token", discord.Token, "--stripe-key", fakestripe.Key)
	site, setup := next(), next()
	boss := webtest.NewClient(t, site)
	boss.Post(strings.TrimPrefix(setup, site), webtest.Fields("nickname", "Boss", "email", "boss@example.com", "password", Password))
	boss.Get("/operator").Is(http.StatusOK, "Discord Fine", "it is a test key")

	misled := webtest.NewClient(t, start(t, "serve", "--stripe-key", fakestripe.Key+"typo")())
	misled.Post("/login", webtest.Fields("name", "Boss", "password", Password))
	misled.Get("/operator").Is(http.StatusOK, "Stripe refuses the key")
}
