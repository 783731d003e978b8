package browser_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web"
	"github.com/placar/placar/internal/door/web/bewui"
	"github.com/placar/placar/internal/door/web/replay"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
	"github.com/placar/placar/test/dbtest"
)

// showBattle serves a page at /battle with nothing but the battle, a bew and a card.
func showBattle(t *testing.T, fought battle.Battle) *browser.Browser {
	s := apptest.Open(t, dbtest.SQLite(t), dbtest.NewClock())
	mux := http.NewServeMux()
	mux.Handle("/", web.New(s.App, web.Options{}))
	mux.HandleFunc("/battle", func(w http.ResponseWriter, r *http.Request) {
		v := &visit.Visit{Site: &visit.Site{App: s.App}, Request: r, Writer: w, Language: i18n.Match(r.URL.Query().Get("lang"))}
		v.Protect()
		first := fought.Teams[0].Bews[0]
		body := templ.Join(templ.Raw("<main><h1>Battle</h1>"), replay.Battle(fought), templ.Raw(`<div class="game-cards">`),
			bewui.Bew(first.ID, first.Outfit), bewui.Card(first.Item), bewui.Card(fought.Teams[0].Map), templ.Raw("<div>"),
			bewui.Type(first.ID.Types[0]), bewui.Stats(first.ID.Stats()), templ.Raw("</div></div></main>"))
		page := templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
			return ui.Document(ui.Page{Title: "Battle", Scripts: []string{replay.Script}}, "site").Render(templ.WithChildren(ctx, body), w)
		})
		if err := v.Render(page); err != nil {
			t.Error(err)
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return browser.Start(t, server.URL)
}

func TestAReplayPlaysPausesAndSkips(t *testing.T) {
	t.Parallel()
	dice := bew.NewDice(3)
	teams := [2]battle.Team{battle.RollTeam(dice, 2, 5, 7), battle.RollTeam(dice, 1, 5, 7)}
	teams[0].Name, teams[0].Bews[0].Name, teams[0].Bews[0].Outfit = "<b>Ana</b>", "WWWWWWWWWWWWWWWWWWWW", bew.Outfit{Hat: "crown", Background: "beach"}
	fought := apptest.Must(battle.Fight(battle.Version, teams, 1))(t)
	b := showBattle(t, fought)
	verdict := i18n.English.Say(fought.Log()[len(fought.Events)-1])

	for name, screen := range map[string]browser.Screen{"phone": browser.Phone(), "desktop": browser.Desktop()} {
		tab := b.Tab(t, browser.Options{Screen: screen})
		tab.Open("/battle")
		tab.Expect(".replay-card:not([hidden])", "Map")
		tab.Click("[data-control=play]")
		tab.Expect("[data-control=play]", "Play")
		tab.Inspect("replay-card-" + name)
		moved := tab.Eval(`async () => {
			const caption = document.querySelector(".replay-caption"), before = caption.textContent;
			await new Promise((done) => setTimeout(done, 300));
			return caption.textContent !== before;
		}`)
		if moved != "false" {
			t.Error("the battle went on while it was paused")
		}
		tab.Click("[data-control=play]")
		tab.Expect(".replay-shout", "−")
		tab.Screenshot("replay-strike-" + name)
		tab.Click("[data-control=skip]")
		tab.Expect("[role=status]", verdict)
		tab.Expect(".replay-turn", strconv.Itoa(fought.Outcome.Turns))
		tab.Inspect("replay-end-" + name)
	}

	// One that is put into the page later plays by itself, and says when it has ended.
	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.Open("/battle")
	tab.Click("[data-control=speed]")
	tab.Click("[data-control=speed]")
	ended := tab.Eval(`async () => {
		const page = new DOMParser().parseFromString(await (await fetch("/battle")).text(), "text/html");
		document.querySelector(".replay").replaceWith(page.querySelector(".replay"));
		const event = await new Promise((done) => document.addEventListener("replay:end", done));
		return event.target.querySelector(".replay-caption").textContent;
	}`)
	if ended != verdict {
		t.Errorf("it ended on %q, want %q", ended, verdict)
	}
	browser.LoadAxe(t).Check(tab, "replay")
}

func TestAReplayIsALogWithoutJavaScript(t *testing.T) {
	t.Parallel()
	dice := bew.NewDice(4)
	fought := apptest.Must(battle.Fight(battle.Version, [2]battle.Team{battle.RollTeam(dice, 1, 5, 7), battle.RollTeam(dice, 1, 5, 7)}, 1))(t)
	tab := showBattle(t, fought).Tab(t, browser.Options{Screen: browser.Phone(), NoScript: true})
	tab.Open("/battle?lang=pt-BR")
	tab.Expect(".replay-log[open]", "vence com 1 bew de pé")
	tab.Inspect("replay-plain")
}
