package browser_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/web/urls"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

// await waits until the table is at rest and something in it matches a selector.
func await(tab *browser.Tab, selector string) {
	tab.Expect("#table:not([aria-busy]):has("+selector+")", " ")
}

func has(tab *browser.Tab, selector string) bool {
	return tab.Eval(`(selector) => !!document.querySelector(selector)`, selector) == "true"
}

func drag(t *testing.T, tab *browser.Tab, from, to string) {
	t.Helper()
	mouse := tab.Page.Mouse
	Check(t, mouse.MoveTo(tab.Middle(from)))
	Check(t, mouse.Down(proto.InputMouseButtonLeft, 1))
	Check(t, mouse.MoveLinear(tab.Middle(to), 3))
	Check(t, mouse.Up(proto.InputMouseButtonLeft, 1))
	await(tab, "#board")
}

func swipe(t *testing.T, tab *browser.Tab, from, to string) {
	t.Helper()
	a, b, touch := tab.Middle(from), tab.Middle(to), tab.Page.Touch
	Check(t, touch.Start(&proto.InputTouchPoint{X: a.X, Y: a.Y}))
	Check(t, touch.Move(&proto.InputTouchPoint{X: b.X, Y: b.Y}))
	Check(t, touch.End())
}

// takeTurn buys what it can by tapping, and presses Battle.
func takeTurn(tab *browser.Tab) {
	const affordable = "#shop .piece:has(.primary:not([hidden]))"
	for await(tab, "#shop"); has(tab, affordable); await(tab, "#shop") {
		tab.Click(affordable + " summary")
		tab.Click("[open] .primary:not([hidden])")
	}
	tab.Click("#ready")
}

// watch skips the battle, and reports whether the table goes on for the tab.
func watch(tab *browser.Tab) bool {
	await(tab, "#round-battle [data-state]")
	tab.Eval(`() => document.querySelector("[data-control=skip]").click()`)
	if !has(tab, "#continue[data-stay]") {
		tab.Follow("#continue")
		return false
	}
	tab.Click("#continue")
	await(tab, "#shop, #sidelines")
	return has(tab, "#shop")
}

func codeAt(tab *browser.Tab) string { return tab.Eval(`() => location.pathname.split("/")[2]`) }

func TestANewcomerInvitedToAShortTablePlaysItOutAndBothArePaid(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	ana, _ := s.SignUp("Ana", "")
	opened := Must(s.Tables.Open(t.Context(), ana, casual.Options{Mode: casualgame.Short}))(t)

	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.Open(urls.TableInvite(opened.Code, "Ana"))
	tab.Follow("#welcome .primary")
	tab.Type("[name=nickname]", "Bia")
	tab.Type("[name=email]", "bia@example.com")
	tab.Type("[name=password]", Password)
	tab.Follow("main form .primary")
	tab.Follow("#welcome .primary")
	Must(s.Tables.Leave(t.Context(), ana, opened.Code))(t) // so her XP is the invite's alone
	tab.Follow("#welcome .primary")

	for playing := true; playing; playing = watch(tab) {
		tab.Expect(".casual-hint", " ")
		takeTurn(tab)
	}
	tab.Expect("#result-screen .bonuses", "+200")
	Equal(t, s.XP("Ana"), 200)
	bia := s.Player("Bia")
	award := Must(s.Results.Get(t.Context(), bia, s.At(bia, opened.Code).Result))(t).Award(bia.Player)
	Equal(t, award.Sum(func(line xp.Line) bool { return line.Reason == leveling.ReasonInvite }), 200)
	Equal(t, s.XP("Bia"), award.Amount)
}

func TestTwoBrowsersWinATeamsTableAndBothArePaidAsWinners(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	host, guest := b.Tab(t, browser.Options{}), b.Tab(t, browser.Options{Screen: browser.Phone()})
	tabs := map[string]*browser.Tab{"Ana": host, "Bia": guest}
	for nickname, tab := range tabs {
		_, token := s.SignUp(nickname, "")
		tab.SignIn(token)
	}
	host.Open("/tables")
	host.Click("[value=teams]")
	host.Follow("[name=friends]")
	guest.Open(urls.Table(codeAt(host)))
	guest.Follow("#welcome .primary")
	host.Expect("#gathering", "Bia")
	host.Follow("#welcome .primary")
	await(guest, "#shop")
	s.Rig(codeAt(host), Unbeatable(0, 1))
	host.Open(urls.Table(codeAt(host)))
	guest.Open(urls.Table(codeAt(host)))

	for playing := true; playing; {
		host.Click("#ready")
		host.Expect(".casual-wait", "Waiting for Bia")
		guest.Expect("#rail", "ready")
		guest.Click("#ready")
		playing = watch(host)
		Equal(t, watch(guest), playing)
	}
	for nickname, tab := range tabs {
		tab.Expect("h1", "You won the table!")
		tab.Expect("#result-screen .xp-lines", "+200")
		if s.XP(nickname) < 220 {
			t.Errorf("%s won, and has %d XP", nickname, s.XP(nickname))
		}
	}
}

// sit starts a table alone, with a shop whose first two bews are of one race, and the third of another.
func sit(t *testing.T, s *Site, tab *browser.Tab, nickname string) (actor.Actor, string) {
	t.Helper()
	who, token := s.SignUp(nickname, "")
	code := Must(s.Tables.Play(t.Context(), who, casual.Options{Mode: casualgame.Short}))(t).Code
	s.Rig(code, func(game *casualgame.Table) {
		shop := &game.Seats[0].Shop
		shop[0].Bew.Race, shop[1].Bew.Race, shop[2].Bew.Race = bew.Miuxo, bew.Miuxo, bew.Lebrim
	})
	tab.SignIn(token)
	tab.Open(urls.Table(code))
	return who, code
}

func TestATableIsPlayedByDragByKeyboardAndWithoutJavaScript(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)

	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	ana, code := sit(t, s, tab, "Ana")
	swipe(t, tab, "#shop-1", "#team-3")
	tab.Expect("#team-1", "Miuxo")
	drag(t, tab, "#shop-2", "#team-1")
	tab.Expect("#team-1", "Lv 2")
	drag(t, tab, "#shop-3", "#team-1")
	tab.Expect("#team-1 summary", "Lebrim")
	drag(t, tab, "#team-1", "#team-2")
	tab.Expect("#team-2 summary", "Lebrim")
	drag(t, tab, "#team-1", "#shop-4")
	tab.Expect("#gold", "3")

	// Another device moves, so this page is stale.
	Must(s.Tables.Move(t.Context(), ana, code, 1,
		casualgame.Move{Version: s.At(ana, code).Hand.Version, Action: casualgame.Reroll}))(t)
	drag(t, tab, "#shop-5", "#team-1")
	tab.Expect("#refusal", "had already changed")
	tab.Expect("#gold", "2")

	tab = b.Tab(t, browser.Options{})
	sit(t, s, tab, "Bia")
	tab.Eval(`() => document.getElementById("shop-1-face").focus()`)
	Check(t, tab.Page.Keyboard.Type(input.ArrowRight, input.ArrowRight, input.Enter, input.Tab, input.Tab, input.Enter))
	tab.Expect("#team-1", "Lebrim")
	tab.Expect("#shop :focus", "Miuxo")

	tab = b.Tab(t, browser.Options{Screen: browser.Phone(), NoScript: true})
	sit(t, s, tab, "Caio")
	tab.Click("#shop-3 summary")
	tab.Follow("[open] .primary:not([hidden])")
	tab.Follow("#ready")
	tab.Expect(".replay-log", "Turn 1")
	tab.Follow("#continue")
	tab.Expect("h1", "Round 2")
}

func TestTablePagesFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	var guests atomic.Int32
	eachScreen(t, b, func(tab *browser.Tab) {
		ctx, suffix := context.Background(), fmt.Sprint(guests.Add(1))
		check := func(name string) {
			tab.Inspect("table-" + name)
			axe.Check(tab, name)
		}
		who, token := s.SignUp(longNickname()[1:]+suffix, "")
		friend := s.Player("Bia" + suffix)
		code := Must(s.Tables.Open(ctx, who, casual.Options{Mode: casualgame.Teams, Seats: casualgame.MaxSeats}))(t).Code
		open := func(name string) {
			tab.Open(urls.Table(code))
			check(name)
		}
		open("invited")
		tab.SignIn(token)
		tab.Open("/tables")
		check("setup")
		Must(s.Tables.Join(ctx, friend, code, 3))(t)
		open("waiting")
		Must(s.Tables.Start(ctx, who, code))(t)
		s.Turn(who, code)
		open("ready")
		s.Turn(friend, code)
		await(tab, "#round-battle [data-state]")
		tab.Click("[data-control=skip]")
		check("battle")
		open("shop")
		tab.Click("#shop-1 summary")
		check("sheet")
		s.PlayOut(code, who, friend)
		open("end")
	})
}

func TestADoubleClickRerollsOnce(t *testing.T) {
	t.Parallel()
	s, b := startPublic(t)
	ana, token := s.SignUp("Ana", "")
	code := Must(s.Tables.Play(t.Context(), ana, casual.Options{}))(t).Code
	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.SignIn(token)
	tab.Open(urls.Table(code))
	// However long the first takes here, the second comes at once.
	tab.Eval(`() => { Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }) }`)
	tab.Click("#reroll")
	tab.Expect("#gold", "9")
	Check(t, tab.Page.Mouse.Click(proto.InputMouseButtonLeft, 2))
	await(tab, "#shop")
	Equal(t, s.At(ana, code).Hand.Gold, 9)
}
