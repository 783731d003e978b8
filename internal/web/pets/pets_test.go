package pets_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func trader(t *testing.T, c webtest.Club, nickname string) (*webtest.Client, actor.Actor) {
	t.Helper()
	return c.Enrol(nickname, community.Visitor), c.Traders(nickname)[0]
}

func TestADoubleClickSummonsOnceAndAStalePriceBuysNothing(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Visitor)
		home := ana.Get("/dashboard").Is(200, "Your first bew is waiting", "1,000")
		form := webtest.Fields("price", "0", "once", home.Hidden("once"))
		first := ana.Post("/dashboard/shop/summon", form).Is(200, "A new bew is yours!")
		Equal(t, ana.Post("/dashboard/shop/summon", form).Path, first.Path)

		ana.Header.Set("Referer", c.Address+"/dashboard/shop")
		ana.Post("/dashboard/shop/summon", webtest.Fields("price", "0")).At("/dashboard/shop").Is(200, "The price is now 400 rewbs")
		Equal(t, len(c.Collection(c.Player("Ana")).Bews), 1)
	})
}

func TestABewIsRenamedDressedFedBredAndReleased(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Visitor)
		cat, mate, spare := c.Hatch(c.Player("Ana"), Champion(0)), c.Hatch(c.Player("Ana"), Weakling(1)), c.Summon(c.Player("Ana"))
		c.Wait(48 * time.Hour)
		page := urls.OwnBew(cat)
		ana.Header.Set("Referer", c.Address+page)
		ana.Post(page, webtest.Fields("name", strings.Repeat("x", 21))).Is(422).Holds(strings.Repeat("x", 21))
		ana.Post(page, webtest.Fields("name", webtest.Markup)).Is(200, "Saved.").Lacks("<img/src")
		ana.Post("/dashboard/shop/cosmetic", webtest.Fields("cosmetic", "bow")).Is(200, "is yours")
		ana.Post(page, webtest.Fields("hat", "bow")).Is(200, "Saved.")
		c.Grant(c.Player("Ana"), 500)
		ana.Post("/dashboard/shop/cosmetic", webtest.Fields("cosmetic", "party", "bew", cat.String())).At(page).Is(200, "is wearing it")
		Equal(t, Must(c.Collections.Bew(t.Context(), cat))(t).Outfit.Hat, "party")
		ana.Post(page+"/feed", webtest.Fields("food", "sardine")).At(page).Is(200, "is at 100 happiness")
		ana.Post("/dashboard/daily", nil).Is(200, "The gift held", "The next comes in")

		c.Visitor().Get(urls.Bew(cat)).Is(200, "Belongs to Ana").Holds(`/picture.png?lang=en"`)
		Equal(t, c.Visitor().Get(urls.Bew(cat)+"/picture.png").Header.Get("Content-Type"), "image/png")
		c.Visitor().Get("/bews/XXX"+cat.String()[3:]).Is(422, "personality")
		c.Enrol("Bia", community.Visitor).Get(page).Is(403, "belongs to Ana")

		parents := webtest.Fields("first", cat.String(), "second", mate.String())
		ana.Get("/dashboard/breed?"+parents.Encode()).Is(200, "32 possible children", "You lose both parents")
		ana.Post("/dashboard/breed", parents).Is(200, "A new bew is yours!")
		ana.Post(urls.OwnBew(spare)+"/release", nil).Is(200, "waved goodbye", "1 of 30")
	})
}

func TestAPacksCardsGoIntoTheFreePlacesOfTheTeamOnce(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana, who := c.Enrol("Ana", community.Visitor), c.Player("Ana")
		c.Summon(who)
		c.Summon(who)
		c.Deal(who, "dagger", "sky")
		for range 2 {
			ana.Post("/dashboard/shop/pack/use", url.Values{"card": {"dagger", "sky"}}).Is(200, "In your team", "Edit your team")
			Equal(t, c.Collection(who).Team.Cards(), []battle.Card{"sky", "dagger"})
		}
	})
}

func TestTheFirstFightIsTheJourneysAndLeavesNoEmptyLineOfXP(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Visitor)
		own := c.Hatch(c.Player("Ana"), Champion(0))
		home := ana.Get("/dashboard").Is(200, "Your first battle").Holds(`action="` + urls.Stage(1))
		Equal(t, home.Hidden("bew0"), own.String())
		for range 2 { // one of two days asks for two wins, so the first pays no XP
			ana.Post(urls.Stage(1), webtest.Fields("bew0", own.String())).Is(200, "Ana Won", "Open a pack of cards")
			c.Wait(24 * time.Hour)
		}
		Equal(t, len(Must(c.Progress.Statement(t.Context(), c.Player("Ana"), pagination.Request{}))(t).Items), 1)
	})
}

func TestATeamIsReorderedAndARefusedOneIsKept(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Visitor)
		a, b := c.Summon(c.Player("Ana")), c.Summon(c.Player("Ana"))
		ana.Post("/dashboard/bews", webtest.Fields("bew0", a.String(), "bew1", a.String())).Is(422, "is named twice")
		ana.Post("/dashboard/bews", webtest.Fields("bew0", b.String(), "bew1", a.String())).
			Is(200, "Your team is ready.")
		Equal(t, c.Collection(c.Player("Ana")).Team, battle.TeamOf(b, a))
	})
}

func TestAChallengeIsAcceptedFromTheInboxAndItsBattleCanBeShared(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana, bia := c.Enrol("Ana", community.Visitor), c.Enrol("Bia", community.Visitor)
		c.Hatch(c.Player("Ana"), Champion(0))
		c.Hatch(c.Player("Bia"), Weakling(0))
		ana.Post("/dashboard/battles", webtest.Fields("nickname", "Nobody")).Is(404).Holds(`value="Nobody"`)
		ana.Post("/dashboard/battles", webtest.Fields("nickname", "bia", "terms", "staked")).Is(200, "Waiting for Bia")
		bia.Get("/inbox").Is(200, "Ana challenges you").Holds(`href="/dashboard/battles"`)
		bia.Post("/dashboard/battles/1/accept", nil).At("/battles/1").Is(200, "Ana Won", "+15 XP", "Rating 1484")
		ana.Get("/inbox").Holds(`href="/battles/1"`)

		c.Visitor().Get("/battles/1").Is(200, "Summon my free bew").Holds(`/battles/1/battle.gif?lang=en"`)
		Equal(t, c.Visitor().Get("/battles/1/battle.gif").Body[:6], "GIF89a")
		c.Visitor().Get("/ranks/arena").Is(200, "Ana 1516", "Bia 1484")
		c.Visitor().Get("/results/1").Is(200, "A duel pays its own stakes")
		ana.Get("/dashboard").Is(200, "You are in no community yet")
	})
}

func TestATradeIsOfferedChangedAndConfirmedAndABewIsSold(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana, anaIs := trader(t, c, "Ana")
		bia, _ := trader(t, c, "Bia")
		cat := c.Summon(anaIs)
		c.Deal(anaIs, "dagger")
		c.Enrol("Fresh", community.Visitor).Get("/dashboard/trades").Is(200, "Trading opens at level 3").Lacks("Send rewbs")
		ana.Get("/dashboard/trades/new?nickname=Nobody").Is(404, "Nobody", "Propose a trade")
		terms := webtest.Fields("nickname", "Bia", "give.bews", cat.String(), "give.dagger", "1", "get.rewbs", "999999")
		ana.Post("/dashboard/trades/new", terms).Is(409, "Bia would give 999,999 rewbs").Holds(`value="999999"`).Holds("checked")
		terms.Set("get.rewbs", "300")
		ana.Post("/dashboard/trades/new", terms).Is(200, "Waiting for Bia")

		trade := regexp.MustCompile(`/dashboard/trades/\d+`).FindString(bia.Get("/dashboard/trades").Body)
		bia.Get(trade).Holds(`value="300"`)
		bia.Post(trade, webtest.Fields("get.bews", cat.String(), "give.rewbs", "200")).Is(200, "Waiting for Ana")
		ana.Post(trade+"/confirm", webtest.Fields("version", "1")).Is(200, "The trade has changed")
		ana.Post(trade+"/confirm", webtest.Fields("version", "2")).Is(200, "The swap is made")

		bia.Post(urls.OwnBew(cat), webtest.Fields("price", "75")).Is(200, "For sale at 75")
		ana.Get("/market?max_price=74").Is(200, "No bews for sale")
		ana.Get("/market?max_price=x").Is(422)
		ana.Post(urls.OwnBew(cat)+"/buy", webtest.Fields("price", ana.Get(urls.Bew(cat)).Hidden("price"))).
			Is(200, "A new bew is yours!")
		ana.Post("/dashboard/trades", webtest.Fields("nickname", "Bia", "amount", "5")).Is(200, "Bia has your 5 rewbs")
	})
}

func TestWithTheGameOffTheSiteIsItsLeaderboards(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		boss := c.Enrol("Boss", community.Ordinary)
		Check(t, c.Accounts.Appoint(t.Context(), c.Operator, "Boss"))
		c.Visitor().Get("/").Is(200, "Summon my free bew", "We keep score", "club")
		boss.Submit("/operator", "rewbs_off", "on").Is(200)

		c.Visitor().Get("/").Is(200, "We keep score").Lacks("bew")
		for _, path := range []string{"/dashboard", "/lobby", "/u/Boss", "/ranks", "/about"} {
			boss.Get(path).Is(200).Lacks("Rewbs").Lacks("Richest")
		}
		boss.Get("/dashboard").Is(200, "club")
		for _, path := range []string{"/dashboard/shop", "/guide", "/guide/battle.gif", "/market", "/ranks/arena"} {
			boss.Get(path).Is(409, "Rewbs is turned off")
		}
	})
}

func TestABotIsNotOfferedATrade(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Visitor)
		trader := c.Traders("Ana")[0]
		c.Summon(trader)
		bot := Must(c.Duels.Practice(t.Context(), trader, ""))(t).Sides[1].Nickname
		ana.Get("/u/" + bot).Is(http.StatusOK).Lacks("trades/new")
		ana.Get("/dashboard/trades/new?nickname=" + bot).Holds(bot + " is a bot").Lacks(`name="give.rewbs"`)
	})
}
