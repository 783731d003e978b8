package bot_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/platform/i18n"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func TestCommandsThatDiscordHasAreNotRegisteredAgain(t *testing.T) {
	s := started(t, options{})
	for _, finding := range Must(s.bot.Check(t.Context()))(t) {
		if finding.Message.ID == "check.commands" {
			t.Error(i18n.English.Say(finding.Message))
		}
	}
}

func TestEveryEntitlementIsFoundInWhateverOrderTheyAreListed(t *testing.T) {
	t.Parallel()
	fake := fakediscord.New(t)
	c := Must(client.New(client.Config{Token: fake.Token, APIURL: fake.URL}, slog.Default()))(t)
	var want, got []string
	for range 330 {
		want = append(want, fake.AddEntitlement(fake.Owner, 7).ID.String())
	}
	for _, e := range Must(c.Entitlements(t.Context(), []string{"7"}, time.Now().Add(-time.Hour)))(t) {
		got = append(got, e.ID)
	}
	Equal(t, got, want)
}
