package admin_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	. "github.com/placar/placar/test/apptest"
)

func TestTheLogHasTheOldAndNewValuesOfSettings(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana := c.Member("club", "Ana", community.Ordinary)
		c.Launch("club", func(s *currency.Settings) { s.Rates.DailyCap, s.Rates.StreakCap = 300, 2000 })
		c.Launch("club", func(s *currency.Settings) {
			s.Rates.DailyCap, s.Rates.StreakCap, s.ExcludedMembers = 450, 2500, []id.Player{ana.Player, 999}
		})
		fox := c.Product("club", shop.Emoji, "🦊", shop.Offer{Price: 30})
		Must(c.Shop.UpdateProduct(t.Context(), c.Operator, "club", fox.ID, func(o *shop.Offer) { o.Price = 45 }))(t)
		change := func(setting, before, after string) string {
			return c.say("log.change", "Setting", c.say("log.setting."+setting), "Old", before, "New", after)
		}
		c.owner.Get(home+"/log").Is(http.StatusOK,
			change("daily_cap", "300", "450"), change("streak_cap", "20%", "25%"), change("price", "30", "45"),
			c.say("log.earner_excluded", "Actor", "", "Player", "Ana"))
	})
}

func TestAResultInAPausedEconomySaysWhyItPaidNothing(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ladder, paused := c.Board("club/ladder", standing.Elo, board.Settings{}), c.say("payout.paused")
		turn := func(on bool) {
			Must(c.EconomyAdmin.Configure(t.Context(), c.Operator, "club", admin.Change{Enabled: &on, AcceptBeta: true}))(t)
		}
		before := c.Record(ladder, "Ana > Bia")
		turn(true)
		turn(false)
		during := c.Record(ladder, "Ana > Bia")
		turn(true)
		c.owner.Get(urls.Result(during.ID)).Is(http.StatusOK, paused)
		c.owner.Get(urls.Result(before.ID)).Lacks(paused)
		c.owner.Get(urls.Result(c.Record(ladder, "Ana > Bia").ID)).Lacks(paused)
	})
}

func TestABlankCurrencyIsRefusedByName(t *testing.T) {
	eachClub(t, func(_ *testing.T, c club) {
		field := map[string]string{"en": "Currency name", "pt-BR": "Nome da moeda"}[string(c.language)]
		c.owner.Post(home+"/economy/setup/currency", url.Values{"currency": {" "}}).
			Is(http.StatusUnprocessableEntity, c.say("error.text_missing", "Field", field))
	})
}
