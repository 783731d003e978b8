package admin_test

import (
	"html"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

const desk = home + "/economy"

func (c club) economy() currency.Economy {
	return Must(c.Economy.Get(c.t.Context(), c.Operator, "club"))(c.t)
}

func (c club) logLength() int {
	return len(Must(c.EventLog.List(c.t.Context(), c.Operator, "club", pagination.Request{Limit: 100}))(c.t).Items)
}

// badAmounts are refused wherever an amount is asked for.
func badAmounts() []string {
	return []string{"0", "-5", "1.5", "ten", "1000000000001", "99999999999999999999", "-99999999999999999999"}
}

var (
	tickedBox    = regexp.MustCompile(`<input type="checkbox"[^>]* checked[^>]*>`)
	nameAndValue = regexp.MustCompile(` name="([^"]*)"(?: value="([^"]*)")?`)
	chosenOption = regexp.MustCompile(`<select[^>]* name="([^"]*)".*?<option value="([^"]*)" selected`)
)

// asShown is what a browser would send of a page's form, with changes.
func asShown(a webtest.Answer, changes ...string) url.Values {
	form := a.Filled()
	for _, box := range tickedBox.FindAllString(a.Body, -1) {
		field := nameAndValue.FindStringSubmatch(box)
		if field[2] == "" {
			field[2] = "on"
		}
		form.Add(field[1], html.UnescapeString(field[2]))
	}
	for _, field := range chosenOption.FindAllStringSubmatch(a.Body, -1) {
		form.Set(field[1], field[2])
	}
	maps.Copy(form, fields(changes...))
	return form
}

func TestTheWizardLaunchesAnEconomy(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		c.as("Mod", community.Moderator).Get(desk).Is(http.StatusForbidden)
		c.owner.Get(desk).Is(http.StatusOK, c.say("web.economyadmin.beta"), "Gems").Holds(`href="/help/economy"`)
		c.owner.Post(desk+"/setup/currency", fields("currency", " ")).
			Is(http.StatusUnprocessableEntity).Holds("field-currency-error")
		c.owner.Post(desk+"/setup/currency", fields("currency", webtest.Markup)).At(desk+"/setup/pace").
			Is(http.StatusOK, c.say("web.economyadmin.basis_typical"), webtest.Markup).Lacks("<img/")
		c.owner.Post(desk+"/setup/pace", fields("pace", "frantic")).Is(http.StatusUnprocessableEntity, "casual, competitive, grind")
		c.owner.Post(desk+"/setup/pace", fields("pace", "grind")).At(desk+"/setup/shop").Is(http.StatusOK, "🐉")
		c.owner.Get(desk + "/setup/pace").Holds(`value="grind" checked`)

		last := c.owner.Post(desk+"/setup/shop", nil).At(desk + "/setup/launch")
		c.owner.Post(last.Path, asShown(last)).Is(http.StatusUnprocessableEntity, c.say("error.beta_not_accepted"))
		Equal(t, c.economy().Enabled, false)
		for range 2 {
			c.owner.Post(last.Path, asShown(last, "accept_beta", "on")).
				At(desk).Is(http.StatusOK, c.say("web.economyadmin.running"))
		}
		e := c.economy()
		Equal(t, []bool{e.Enabled, e.ShopButton}, []bool{true, true})
		Equal(t, e.Rates, payout.Grind.Rates())
		Equal(t, len(c.products()), 12)

		c.owner.Get(desk+"/pause").Is(http.StatusOK, c.say("web.economyadmin.pause_consequence"))
		c.owner.Post(desk+"/pause", nil).Is(http.StatusOK, c.say("web.economyadmin.paused_done"))
		Equal(t, c.economy().Enabled, false)
		c.owner.Post(desk+"/resume", nil).Is(http.StatusOK, c.say("web.economyadmin.resumed"))
		Equal(t, c.economy().Enabled, true)
	})
}

func TestAdvancedSettingsChangeOnlyWhatWasEdited(t *testing.T) {
	const path = desk + "/advanced"
	eachClub(t, func(t *testing.T, c club) {
		ana, bia := c.Member("club", "Ana", community.Ordinary), c.Member("club", "Bia", community.Ordinary)
		chess := Must(c.Boards.Get(t.Context(), c.Operator,
			c.Board("club/chess", standing.Elo, board.Settings{}), community.See))(t)
		c.Launch("club", func(s *currency.Settings) {
			s.Rates.StreakCap, s.SeasonDays, s.Halving, s.PrestigeMinimum, s.Rotation = 1234, 30, true, 5000, currency.Weekly
			s.RequiredRoles, s.ExcludedRoles, s.LogChannel = []string{
				"owner", "123456789012345678", "member",
			}, []string{"admin"}, "223456789012345678"
			s.ExcludedMembers, s.ExcludedBoards = []id.Player{ana.Player}, []id.Board{chess.ID}
		})
		before, logged, shown := c.economy(), c.logLength(), c.owner.Get(path)
		c.owner.Post(path, asShown(shown)).Is(http.StatusOK, c.say("web.admin.saved"))
		for name, typed := range map[string]string{
			"base": "-1", "pool": "1e9", "daily_cap": "0", "streak_cap": "101",
			"season_days": "0", "rotating": "99999999999999999999",
			"prestige_minimum": "-3", "extend_minutes": "61", "log_channel": "general",
			"exclude": "Nobody", "excluded_roles_discord": "VIP",
		} {
			c.owner.Post(path, asShown(shown, name, typed)).Is(http.StatusUnprocessableEntity).
				Holds(`value="` + typed + `"`).Holds("field-" + name + "-error")
		}
		Equal(t, c.economy(), before)
		Equal(t, c.logLength(), logged)

		c.owner.Post(path, asShown(shown, "streak_cap", "7,5", "seasons", "", "exclude", "bia")).Is(http.StatusOK, "Ana", "Bia")
		after := c.economy()
		Equal(t, []int{after.Rates.StreakCap, after.SeasonDays}, []int{750, 0})
		Equal(t, after.ExcludedMembers, []id.Player{ana.Player, bia.Player})
		c.owner.Post(path, asShown(shown, "base", "9")).Is(http.StatusConflict, c.say("error.settings_changed"))
	})
}

func TestTheForecastSavesNothing(t *testing.T) {
	const path = desk + "/advanced"
	eachClub(t, func(t *testing.T, c club) {
		chess := c.Board("club/chess", standing.Elo, board.Settings{})
		c.Launch("club", nil)
		c.Product("club", shop.Emoji, "🦊", shop.Offer{Price: 700})
		c.owner.Get(desk+"/health").Is(http.StatusOK, c.say("web.economyadmin.health_empty"))
		for range 10 {
			c.Record(chess, "Ana > Bia")
		}
		before := c.economy()
		c.owner.Post(path, asShown(c.owner.Get(path), "daily_cap", "7", "forecast", "on")).
			Is(http.StatusOK, c.say("web.economyadmin.forecast_unsaved"), "0% 100%", "🦊").
			Holds(`<td class="number">700</td>`).Holds(`value="7"`).Lacks(c.say("web.economyadmin.basis_typical"))
		Equal(t, c.economy(), before)

		c.owner.Get(desk + "/setup/pace").Is(http.StatusOK).Lacks(c.say("web.economyadmin.basis_typical"))
		health := c.owner.Get(desk+"/health").Is(http.StatusOK, "Ana × Bia")
		Equal(t, strings.Count(health.Body, "<rect class"), 3)
	})
}

func TestAdjustingAndResettingBalances(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		path := desk + "/balances/" + adminui.Number(c.Member("club", "Ana", community.Ordinary).Player)
		c.Member("club", "Bia", community.Ordinary)
		c.Launch("club", nil)
		c.owner.Get(desk+"/balances").Is(http.StatusOK, c.say("web.economyadmin.no_balances"))
		c.owner.Get(desk + "/balances?search=an").Holds(path).Lacks("Bia")

		gift := c.owner.Get(path).Filled("direction", "give", "amount", "100", "reason", webtest.Markup)
		for range 2 {
			c.owner.Post(path, gift).Is(http.StatusOK, webtest.Markup, "+100").Lacks("<img/")
		}
		for _, amount := range badAmounts() {
			for _, direction := range []string{"give", "take"} {
				c.owner.Submit(path, "direction", direction, "amount", amount, "reason", "Kept").
					Is(http.StatusUnprocessableEntity).Holds("field-amount-error").Holds(`value="Kept"`)
			}
		}
		c.owner.Submit(path, "direction", "take", "amount", "101", "reason", "Fine").Is(http.StatusConflict)
		c.owner.Submit(path, "direction", "take", "amount", "30").Is(http.StatusUnprocessableEntity).Holds("field-reason-error")
		c.owner.Submit(path, "direction", "take", "amount", "30", "reason", "Fine").Is(http.StatusOK, "−30")
		c.Give("club", "Bia", 5)
		c.owner.Submit(path + "/reset").Is(http.StatusUnprocessableEntity)
		Equal(t, c.Balances("club", "Ana", "Bia"), []money.Amount{70, 5})

		c.owner.Submit(path+"/reset", "reason", "Asked for it").At(path)
		Equal(t, c.Balances("club", "Ana", "Bia"), []money.Amount{0, 5})
		c.owner.Submit(desk+"/balances/reset", "reason", "New year").Is(http.StatusOK, c.say("web.economyadmin.reset_all_done"))
		Equal(t, c.Balances("club", "Bia"), []money.Amount{0})
	})
}
