package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestAClubNightOfSixteenAtThreeTables(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	s.Board("club/ladder", standing.Elo, board.Settings{})
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	for name := range strings.Lines(entrantNames(15)) {
		Must(s.Communities.Add(t.Context(), s.Operator, "club", community.Who{Name: strings.TrimSpace(name)}))(t)
	}
	phone, tv := b.Tab(t, browser.Options{Screen: browser.Phone()}), b.Tab(t, browser.Options{Screen: browser.Wall()})
	results := func() int { return s.Count(`SELECT COUNT(*) FROM results WHERE status = 'approved'`) }

	phone.SignIn(token)
	phone.Open("/c/club/nights")
	phone.Type("[name=tables]", "3")
	phone.Follow("main .primary")
	phone.Eval(`() => document.querySelectorAll("[name=here]").forEach((box) => box.click())`)
	phone.Inspect("night-people")
	phone.Follow(".send button")
	tv.Open("/c/club/tv")

	start := func(table string) {
		phone.Follow(table + " .primary")
		phone.Expect(table+" :focus", "Table")
	}
	report := func(table string) {
		phone.Click(table + " .winners label")
		phone.Click(table + " .primary")
	}
	for table := range 3 {
		start(fmt.Sprint("#table-", table+1))
	}
	for game := range 4 { // three taps each
		table := fmt.Sprint("#table-", game%3+1)
		report(table)
		phone.Expect(table, "Up next")
		start(table)
	}
	Equal(t, results(), 4)
	tv.Expect("#tv-latest", "beat")
	phone.Inspect("night-desk")
	axe.Check(phone, "the desk")

	phone.Follow("#last button")
	Equal(t, results(), 3)
	phone.Expect("#table-1 :focus", "Table")
	// With the keyboard alone, from where the undo has left it.
	Check(t, phone.Page.Keyboard.Type(input.Tab, input.ArrowDown, input.Enter))
	phone.Expect("#table-1", "Up next")
	Equal(t, results(), 4)

	setOffline := func(offline bool) {
		Check(t, proto.NetworkEmulateNetworkConditions{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}.Call(phone.Page))
	}
	setOffline(true)
	report("#table-2")
	phone.Expect("#offline:not([hidden])", "kept on this device")
	phone.Inspect("night-offline")
	Equal(t, results(), 4)
	setOffline(false)
	phone.Expect("#table-2", "Up next")
	Equal(t, results(), 5)

	tv.Expect("#tv-latest", "Helena")
	tv.Inspect("night-tv-result")
	for slide := range 3 {
		tv.Eval(`(shown) => {
			window.fetch = () => new Promise(() => {});
			document.querySelector("#tv-latest").className = "";
			document.querySelectorAll(".slide").forEach((slide, i) => (slide.hidden = i !== shown));
		}`, slide)
		tv.Inspect(fmt.Sprint("night-tv-", slide))
		Equal(t, tv.Eval(`() => document.documentElement.scrollHeight`), "1080")
	}
	phone.Click("#end summary")
	phone.Follow("#end button")
	Equal(t, phone.Eval(`() => document.querySelector("#last img").naturalWidth > 0`), "true")
	phone.Inspect("night-summary")
}

func TestAMatchPageFollowsTheOtherPlayers(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	s.Board("club/ladder", standing.Elo, board.Settings{})
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	plan := matchmaking.Plan{Name: "Threes", Settings: matchmaking.Settings{SideSize: 3, Maps: []string{"Harbour"}}}
	queue := Must(s.Matches.CreateQueue(t.Context(), s.Operator, "club", matchmaking.NewQueue{Board: "ladder", Plan: plan}))(t).Ref()
	others, match := strings.Fields("Ana Bia Caio Duda Eva"), matchmaking.MatchRef{Community: "club", ID: 1}
	for _, name := range others {
		Must(s.Matches.Join(t.Context(), s.Member("club", name, community.Ordinary), queue, matchmaking.Entry{}))(t)
	}
	phone, desktop := b.Tab(t, browser.Options{Screen: browser.Phone(), Language: i18n.Portuguese}), b.Tab(t, browser.Options{})
	inspect := func(name, path string) {
		for _, tab := range []*browser.Tab{desktop, phone} {
			tab.SignIn(token)
			tab.Open(path)
			tab.Inspect("queue-" + name)
		}
		axe.Check(phone, name)
	}
	inspect("settings", urls.Queue(queue)+"/settings")
	inspect("overview", urls.Play("club"))
	phone.Follow(`[action$="/join"] button`)
	phone.Inspect("queue-ready")
	phone.Follow("#step .primary")
	for _, name := range others {
		Must(s.Matches.Ready(t.Context(), s.Player(name), match))(t)
	}
	phone.Expect("#step", "Harbour")
	phone.Type("[name=code]", "half typed")
	for _, name := range others[:3] {
		Must(s.Matches.Vote(t.Context(), s.Player(name), match, matchmaking.Report{Winner: 1}))(t)
	}
	phone.Expect("#step", "3/6")
	Equal(t, phone.Eval(`() => document.querySelector("[name=code]").value`), "half typed")
	inspect("playing", urls.Match(match))
	phone.Follow("#step .lines button")
	phone.Expect("#step", "Revanche")
}
