package browser_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/urls"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

// onPhoneAndDesktop runs a story on a site of its own for each screen, as Ana.
func onPhoneAndDesktop(t *testing.T, story func(*testing.T, *Site, *browser.Tab)) {
	for _, screen := range []browser.Screen{browser.Phone(), browser.Desktop()} {
		t.Run(fmt.Sprint(screen), func(t *testing.T) {
			s, b := startPublic(t)
			_, token := s.SignUp("Ana", "")
			tab := b.Tab(t, browser.Options{Screen: screen})
			tab.SignIn(token)
			story(t, s, tab)
		})
	}
}

func requireAbsent(t *testing.T, tab *browser.Tab, selector string) {
	t.Helper()
	if tab.Eval(`(selector) => String(document.querySelectorAll(selector).length)`, selector) != "0" {
		t.Errorf("the page offers %s", selector)
	}
}

func TestATableIsApprovedByItsMajorityAndAppealed(t *testing.T) {
	onPhoneAndDesktop(t, func(t *testing.T, s *Site, tab *browser.Tab) {
		ctx := t.Context()
		ref := s.Board("den/table", standing.Elo, board.Settings{Rating: rating.Settings{System: rating.OpenSkill}})
		ana := s.Member("den", "Ana", community.Ordinary)
		bia, caio := s.Member("den", "Bia", community.Ordinary), s.Member("den", "Caio", community.Ordinary)
		s.Member("den", "Duda", community.Ordinary)
		r := Must(s.Results.Report(ctx, bia, ref, Game("Bia = Ana > Caio > Duda")))(t)
		tab.Open(urls.Result(r.ID))
		tab.Follow(`[action$="/approve"] button`)
		tab.Expect("main", "Sides that agree: 2 of 4")
		requireAbsent(t, tab, `[action$="/approve"]`)
		tab.Inspect("outcome-majority")

		Must(s.Results.Approve(ctx, caio, result.Decision{Result: r.ID}))(t)
		tab.Open(urls.Result(r.ID))
		tab.Expect(".seat", "(8.333² + 0.083²) × (+0.5833) / 18.635 = +2.174")
		tab.Expect(".result-screen", "250 rewbs and 1 pack")
		tab.Click("#appeal summary")
		tab.Type("#appeal-reason", "I won alone.")
		tab.Follow("#appeal button")
		tab.Expect("main", "I won alone.")
		tab.Inspect("outcome-appealed")

		Must(s.Communities.SetRole(ctx, s.Operator, "den", ana.Player, community.Admin))(t)
		tab.Open(urls.Pending("den"))
		tab.Inspect("outcome-appeals")
		tab.Follow(".answers a")
		tab.Click("#dismiss summary")
		tab.Follow("#dismiss button")
		tab.Expect(".banner", "Appeal dismissed.")
		tab.Open(urls.Admin("den") + "/boards/b/table/settings")
		tab.Inspect("outcome-settings")
	})
}

func TestAReportFindsAndTellsApartItsPlayers(t *testing.T) {
	onPhoneAndDesktop(t, func(t *testing.T, s *Site, tab *browser.Tab) {
		ref := s.Board("den/chess", standing.Elo, board.Settings{Rating: rating.Settings{System: rating.Glicko2}})
		s.Member("den", "Ana", community.Moderator)
		for table := range 5 {
			names := make([]string, 210)
			for i := range names {
				names[i] = fmt.Sprint("Guest", table, "x", i)
			}
			s.Record(ref, strings.Join(names, " > "))
		}
		s.Wait(time.Hour)
		Must(s.Boards.EndSeason(t.Context(), s.Operator, ref, time.Time{}))(t)
		s.Record(ref, "Gui > Zuleica")
		s.Player("Tom")
		s.Member("den", "Gui", community.Ordinary)
		s.Record(ref, "Gui > Zuleica")

		const opponent = `[name="seats[1].name"]`
		tab.Open(urls.Report(ref))
		tab.Type(opponent, "zul")
		tab.Eval(`async () => {
			while (!document.querySelector("option[value=Zuleica]")) await new Promise((again) => setTimeout(again, 20));
		}`)
		tab.Type(opponent, "Tom")
		tab.Click(`label:has([value=won])`)
		tab.Type(`[name="seats[0].score"]`, "1")
		tab.Type(`[name="seats[1].score"]`, "3")
		tab.Follow(".send button")
		tab.Expect(".field-error", "The site has a player called Tom")
		tab.Inspect("outcome-namesake")
		tab.Click(`label:has([value=player])`)
		tab.Follow(".send button")
		tab.Expect(".banner", "The outcome and the scores disagree")
		tab.Type(`[name="seats[0].score"]`, "12,500")
		tab.Follow(".send button")
		tab.Expect(".seat", "12,500")
		tab.Inspect("outcome-glicko")
		Equal(t, s.Told("Tom", "was recorded"), 1)

		tab.Open(urls.Board(ref))
		tab.Expect("table", "Guest")
		tab.Open(urls.Board(ref) + "/embed")
		tab.Expect("#standings", "Guest")
		tab.Open(urls.Board(ref) + "?season=1&search=x209")
		if tab.Eval(`() => String(document.querySelector("select[name=season]").clientWidth >= 250)`) != "true" {
			t.Error("the season picker is too narrow for its text")
		}
		tab.Open(urls.Board(ref))
		tab.Inspect("outcome-standings")
		tab.Open(urls.Admin("den") + "/guests?search=gui")
		tab.Follow(".save-bar button")
		tab.Expect("main", "(account Gui)")
	})
}

func TestRewbsOffersOnlyWhatItWillDo(t *testing.T) {
	onPhoneAndDesktop(t, func(t *testing.T, s *Site, tab *browser.Tab) {
		ctx, traders := t.Context(), s.Traders("Ana", "Bia")
		ana, bia := traders[0], traders[1]
		s.Summon(s.Player("Newbie"))
		weak, wanted := s.Hatch(ana, Weakling(0)), s.Summon(bia)
		Must(s.Collections.SetTeam(ctx, ana, battle.TeamOf(weak)))(t)

		tab.Open("/dashboard/shop")
		tab.Inspect("outcome-shop")
		before := s.Collection(ana).Balance
		tab.Follow(`[href$="cosmetic=crown"]`)
		Equal(t, s.Collection(ana).Balance, before)
		tab.Inspect("outcome-cosmetic")
		tab.Follow("main form .primary")
		Equal(t, s.Collection(ana).Balance, before-1200)

		for _, nickname := range []string{"Ana", "Newbie"} {
			tab.Open("/u/" + nickname)
			requireAbsent(t, tab, `[href*="trades/new"]`)
			tab.Open("/dashboard/trades/new?nickname=" + nickname)
			requireAbsent(t, tab, `[name="give.rewbs"]`)
		}
		tab.Inspect("outcome-trade-refused")
		s.Grant(ana, 2000)
		tab.Type("#recipient", "Bia")
		tab.Type("[name=amount]", "1,000")
		tab.Follow(`form[method=post][action$="/trades"] button`)
		s.RequireTold("Bia", "Ana sent you 1000 rewbs")

		terms := market.Exchange{Give: market.Offer{Rewbs: 500}, Get: market.Offer{Bews: []bew.ID{wanted}}}
		Must(s.Market.Offer(ctx, ana, "Bia", terms))(t)
		Must(s.Market.List(ctx, bia, wanted, 600))(t)
		tab.Open("/dashboard/trades")
		requireAbsent(t, tab, `[action$="/confirm"]`)
		Must(s.Site.Update(ctx, s.Operator, func(s *settings.Settings) { s.TradingOff = true }))(t)
		tab.Open(urls.Bew(wanted))
		requireAbsent(t, tab, `[action$="/buy"]`)
		tab.Inspect("outcome-no-buying")

		tab.Open("/dashboard/minigames")
		tab.Expect(".scrolling", "For the score")
		tab.Inspect("outcome-minigames")
		tab.Follow("[value=boop]")
		requireAbsent(t, tab, "[data-bad] svg:not(.sock)") // which no bew resembles
		tab.Open("/dashboard/minigames")
		tab.Follow("[value=dance]")
		tab.Navigating(func() { tab.Eval(`() => document.querySelector(".minigame").submit()`) })
		tab.Eval(`() => history.back()`)
		tab.Expect(".game-nav", "Minigames")
		s.Wait(5 * time.Hour)
		tab.Open(urls.OwnBew(weak))
		tab.Expect(".food", "+1 ♥")

		s.Wait(19*24*time.Hour + 7*time.Hour)
		s.Hatch(bia, Champion(0))
		s.Hatch(bia, Champion(1))
		Must(s.Duels.Challenge(ctx, bia, "Ana", true))(t)
		tab.Open("/dashboard/battles")
		tab.Expect(".highlighted", "will flee if you lose")
		tab.Inspect("outcome-challenge")
		tab.Follow(`[action$="/accept"] button`)
		tab.Click("[data-control=skip]")
		tab.Expect(".duel-effects", "has fled permanently")
		tab.Inspect("outcome-fled")
		tab.Open("/inbox")
		tab.Expect(".notices", "was put on the market")
		tab.Inspect("outcome-inbox")
	})
}
