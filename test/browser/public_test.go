package browser_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/realdata"
)

func startPublic(t *testing.T) (*apptest.Site, *browser.Browser) {
	t.Helper()
	s := apptest.Open(t, dbtest.SQLite(t), dbtest.NewClock())
	return s, browser.Start(t, webtest.Serve(t, s))
}

// eachScreen gives the phone Portuguese, whose words are longer.
func eachScreen(t *testing.T, b *browser.Browser, test func(*browser.Tab)) {
	t.Helper()
	for name, options := range map[string]browser.Options{
		"phone": {Screen: browser.Phone(), Language: i18n.Portuguese}, "desktop": {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(b.Tab(t, options))
		})
	}
}

func TestPublicPagesFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	pages := webtest.Scene(t, s)
	pages["missing"], pages["around-refused"] = "/no/such/page", "/c/club/b/chess?around=nobody"
	eachScreen(t, b, func(tab *browser.Tab) {
		for name, path := range pages {
			tab.Open(path)
			tab.Inspect(name)
			axe.Check(tab, name)
		}
	})
}

func TestALiveUpdateArrivesAndLeavesTheFocus(t *testing.T) {
	s, b := startPublic(t)
	ref := s.Board("club/chess", standing.Elo, board.Settings{})
	s.Record(ref, "Ana > Bia")
	tab, stream := b.Tab(t, browser.Options{}), b.Tab(t, browser.Options{})
	tab.Open(urls.Board(ref))
	stream.Open(urls.Board(ref) + "/embed")

	tab.Type("[name=search]", "half a na")
	s.Record(ref, "Caio > Ana")
	tab.Expect("#standings", "Caio")
	tab.Expect("#latest", "Caio")
	stream.Expect("#standings", "Caio")
	if typed := tab.Eval(`() => document.activeElement.value`); typed != "half a na" {
		t.Errorf("the search box lost its focus or its text: %q", typed)
	}

	tab.Eval(`() => document.querySelector("tbody tr:last-child a").focus()`)
	s.Record(ref, "Bia > Duda")
	tab.Expect("#standings", "Duda")
	tab.Expect(":focus", "Bia")
}

func TestABoardWorksWithoutJavaScript(t *testing.T) {
	s, b := startPublic(t)
	ref := s.Board("club/chess", standing.Elo, board.Settings{})
	for i := range 30 {
		s.Record(ref, fmt.Sprintf("Winner%d > Loser%d", i, i))
	}
	tab := b.Tab(t, browser.Options{Screen: browser.Phone(), NoScript: true})
	tab.Open(urls.Board(ref))
	tab.Follow("[rel=next]")
	tab.Expect(".pager", "26–50 of 60")
	tab.Type("[name=search]", "loser29")
	tab.Follow("[name=find]")
	tab.Expect("#sought", "Loser29")
	tab.Follow("button[lang=pt-BR]")
	tab.Expect(".pager", "36–60 de 60")
	tab.Follow(".tabs [href$=chances]")
	tab.Type("#first0", "Winner1")
	tab.Type("#second0", "Loser1")
	tab.Follow("main .primary")
	tab.Expect(".pairing", "54,6%")
}

func TestACenturyOfFootballFits(t *testing.T) {
	file := apptest.Must(os.Open(realdata.Path(t, "international_results.csv")))(t)
	defer file.Close()
	s, b := startPublic(t)
	ref := board.Ref{Community: "football", Board: "world"}
	outcome := apptest.Must(s.Imports.Import(t.Context(), s.Operator, importer.Request{Board: ref, File: file}))(t)
	brazil := urls.Player(ref, outcome.Top.Rows[0].Player.ID)
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.Open(urls.Board(ref))
		tab.Expect("tbody tr", "Brazil")
		tab.Inspect("football")
		tab.Open(brazil + "?against=Argentina")
		tab.Expect("figcaption", "2061")
		tab.Inspect("football-brazil")
		tab.Follow(".summary .cover")
		tab.Inspect("football-receipt")
		tab.Open(urls.Board(ref) + "/teams?names=Brazil%0AFrance%0AJapan%0AGhana%0APeru%0AItaly")
		tab.Inspect("football-teams")
	})
}

func TestTheLandingPageFitsTheNarrowestPhone(t *testing.T) {
	t.Parallel()
	_, b := startPublic(t)
	for _, language := range i18n.Languages() {
		tab := b.Tab(t, browser.Options{Screen: browser.Screen{Width: 320, Height: 568}, Language: language})
		tab.Open("/")
		tab.Inspect("landing")
	}
}
