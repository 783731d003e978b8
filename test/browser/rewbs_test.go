package browser_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestANewcomerOnAPhoneSummonsPacksFightsAndPlays(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.Open("/")
	tab.Follow(".landing .primary")
	tab.Type("[name=nickname]", "Nina")
	tab.Type("[name=email]", "nina@example.com")
	tab.Type("[name=password]", apptest.Password)
	tab.Follow("main form .primary")
	tab.Inspect("first-home")

	tab.Follow(".purchase-stage .primary")
	tab.Expect(".new-bew", "A new bew is yours!")
	tab.Inspect("first-summon")
	tab.Follow(".new-bew .primary")
	tab.Click("[data-control=speed]")
	tab.Click("[data-control=speed]")
	tab.Inspect("first-battle")
	tab.Expect("battle-replay[data-ended] .duel-effects", "Little Petal")
	tab.Inspect("first-battle-end")

	tab.Follow(`.duel-effects [href="/dashboard"]`)
	tab.Follow("#start .primary")
	tab.Inspect("first-pack")
	tab.Follow("#start .primary")
	tab.Inspect("first-table")

	s.Wait(10 * 24 * time.Hour)
	tab.Open(urls.Dashboard)
	tab.Inspect("later-home")
	tab.Follow(`.game-nav [href$="/minigames"]`)
	course := startGame(t, s, tab, minigame.Dance)
	tab.Navigating(func() {
		for round := 2; round <= 3; round++ {
			tab.Expect(".prompt", "Your turn!")
			for _, step := range course.Cues[:round] {
				time.Sleep(2 * minigame.MinGap * time.Millisecond)
				tab.Click(fmt.Sprintf(`[data-key="%d"]`, step.Key))
			}
		}
		tab.Expect(".prompt", "Your turn!")
		tab.Screenshot("play-dance")
		tab.Click(fmt.Sprintf(`[data-key="%d"]`, course.Cues[1].Key)) // the wrong one
	})
	tab.Expect(".minigame-result", "5 of 20")
}

// startGame opens a game, and gives the server's clock the time that it will take.
func startGame(t *testing.T, s *apptest.Site, tab *browser.Tab, game minigame.Game) (course minigame.Course) {
	t.Helper()
	tab.Follow("[value=" + string(game) + "]")
	apptest.Check(t, json.Unmarshal([]byte(tab.Eval(`() => document.querySelector(".minigame").dataset.course`)), &course))
	s.Clock.Advance(5 * time.Minute)
	tab.Inspect("play-" + string(game) + "-start")
	tab.Click(".start-screen button")
	return course
}

// The page keeps a score of its own. However well a busy machine plays, the server must agree with it.
func TestTheTimedMinigamesArePlayedByKeyboardAndScoredAlike(t *testing.T) {
	t.Parallel()
	for _, game := range []minigame.Game{minigame.Snack, minigame.Boop} {
		t.Run(string(game), func(t *testing.T) {
			t.Parallel()
			s, b := startPublic(t)
			ana, token := s.SignUp("Ana", "")
			s.Summon(ana)
			tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
			tab.SignIn(token)
			tab.Open("/dashboard/minigames")
			course := startGame(t, s, tab, game)
			began := time.Now()
			tab.Eval(`() => addEventListener("formdata", () => (sessionStorage.shown = document.querySelector("output").textContent))`)
			tab.Navigating(func() {
				for i, cue := range course.Cues {
					time.Sleep(time.Until(began.Add(time.Duration(cue.Until-450) * time.Millisecond)))
					if i == len(course.Cues)/2 {
						tab.Screenshot("play-" + string(game))
					}
					if !cue.Bad {
						apptest.Check(t, tab.Page.Keyboard.Type(input.Key('1'+cue.Key)))
					}
				}
			})
			shown := tab.Eval(`() => sessionStorage.shown`)
			if tab.Expect(".minigame-result", fmt.Sprintf("%s of %d", shown, course.Best)); shown == "0" {
				t.Error("playing scored nothing")
			}
		})
	}
}

// rewbsScene gives a seasoned player's session, and the pages that they and a visitor can open.
func rewbsScene(t *testing.T, s *apptest.Site) (token string, signedIn, public map[string]string) {
	t.Helper()
	ctx, name := t.Context(), longNickname()
	own, token := s.SignUp("Ana", "")
	rival := s.Traders("Ana", name)[1]
	var mine, theirs []bew.ID
	for range 6 {
		mine, theirs = append(mine, s.Summon(own)), append(theirs, s.Summon(rival))
		s.Pack(own)
		s.Pack(rival)
	}
	s.Wait(17 * 24 * time.Hour)
	first, second := s.Hatch(own, apptest.Champion(3)), s.Hatch(own, apptest.Weakling(5))
	apptest.Must(s.Collections.BuyCosmetic(ctx, own, "party", terms.Unseen))(t)
	apptest.Must(s.Collections.Dress(ctx, own, first, bew.Outfit{Hat: "party"}))(t)
	apptest.Must(s.Collections.Rename(ctx, own, first, strings.Repeat("W", bew.MaxNameLength)))(t)
	apptest.Must(s.Collections.Rename(ctx, rival, theirs[0], webtest.Markup))(t)
	for _, b := range mine[1:] {
		apptest.Must(s.Collections.Feed(ctx, own, b, b.Race.Diet().Foods()[1].Code))(t)
	}
	fought := apptest.Must(s.Duels.Arena(ctx, own))(t)
	apptest.Must(s.Duels.Practice(ctx, own, ""))(t)
	apptest.Must(s.Duels.Challenge(ctx, rival, "Ana", true))(t)
	apptest.Must(s.Market.List(ctx, rival, theirs[0], money.Max))(t)
	apptest.Must(s.Market.List(ctx, rival, theirs[1], 350))(t)
	trade := apptest.Must(s.Market.Offer(ctx, rival, "Ana", market.Exchange{
		Give: market.Offer{Bews: theirs[2:4], Rewbs: 50},
		Get:  market.Offer{Bews: mine[:1], Cards: s.Collection(own).Cards.Cards()[:2]},
	}))(t)

	apptest.Must(s.Journeys.Fight(ctx, own, 1, nil))(t)
	entered := apptest.Must(s.Cups.Enter(ctx, own, cup.Weekly, new(battle.TeamOf(second))))(t)
	s.PlayOut(apptest.Must(s.Tables.Play(ctx, own, casual.Options{Mode: casualgame.Daily}))(t).Code, own)

	signedIn = map[string]string{
		"journey": urls.Journey, "stage": urls.Stage(2), "album": urls.Album, "cups": urls.Cups, "cup": urls.Cup(entered.ID),
		"prepare": urls.Attack(apptest.Must(s.Duels.Offer(ctx, own))(t)[0].Target), "daily": "/tables/daily",
		"home": "/dashboard", "bews": "/dashboard/bews", "own": urls.OwnBew(first),
		"battles": "/dashboard/battles", "minigames": "/dashboard/minigames",
		"shop": "/dashboard/shop", "trades": "/dashboard/trades",
		"terms":  fmt.Sprint("/dashboard/trades/", trade.ID),
		"litter": fmt.Sprint("/dashboard/breed?first=", first, "&second=", second),
		"battle": urls.Battle(fought.ID), "profile": urls.Profile(name),
	}
	public = map[string]string{
		"landing": "/", "guide": "/guide", "races": "/guide/bews",
		"types": "/guide/types", "skills": "/guide/skills", "cards": "/guide/cards",
		"market": "/market?order=cheapest", "bew": urls.Bew(theirs[0]), "richest": "/ranks/richest", "arena": "/ranks/arena",
	}
	return token, signedIn, public
}

func TestTheGamesPagesFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	token, signedIn, public := rewbsScene(t, s)
	eachScreen(t, b, func(tab *browser.Tab) {
		check := func(pages map[string]string) {
			for name, path := range pages {
				tab.Open(path)
				tab.Eval(`() => document.querySelector("[data-control=skip]")?.click()`)
				tab.Inspect("rewbs-" + name)
				tab.Eval(`() => document.querySelectorAll("main .fold").forEach((fold) => (fold.open = true))`)
				axe.Check(tab, name)
			}
		}
		check(public)
		tab.SignIn(token)
		check(signedIn)
		tab.Open(signedIn["minigames"])
		tab.Follow("[value=boop]")
		axe.Check(tab, "minigame")
	})
}

func TestATeamIsOrderedByTappingAndByDragging(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	ana, token := s.SignUp("Ana", "")
	first, second := s.Hatch(ana, apptest.Champion(0)), s.Hatch(ana, apptest.Weakling(0))
	s.Deal(ana, "dagger")
	piece := func(which bew.ID) string { return fmt.Sprintf(`[data-bew="%s"]`, which) }
	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.SignIn(token)
	tab.Open(urls.Attack(apptest.Must(s.Duels.Offer(t.Context(), ana))(t)[0].Target))

	tab.Click(piece(first))
	tab.Click(piece(second))
	from, to := tab.Middle("[data-card=dagger]"), tab.Middle(piece(second))
	apptest.Check(t, errors.Join(tab.Page.Mouse.MoveTo(from), tab.Page.Mouse.Down(proto.InputMouseButtonLeft, 1),
		tab.Page.Mouse.MoveLinear(to, 3), tab.Page.Mouse.Up(proto.InputMouseButtonLeft, 1)))
	tab.Inspect("team-ordered")
	tab.Follow("#team .primary")
	team := s.Collection(ana).Team
	apptest.Equal(t, []any{team.Bews[0].ID, team.Bews[0].Item, team.Bews[1].ID}, []any{second, battle.Card("dagger"), first})
}
