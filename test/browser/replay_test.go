package browser_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/a-h/templ"
	"github.com/go-rod/rod/lib/proto"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/components/bewui"
	"github.com/placar/placar/internal/web/components/replay"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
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
		v := &request.Visit{Site: &request.Site{App: s.App}, Request: r, Writer: w, Language: i18n.Match(r.URL.Query().Get("lang"))}
		v.Protect()
		first := fought.Teams[0].Bews[0]
		body := templ.Join(templ.Raw("<main><h1>Battle</h1>"), replay.Battle(fought), templ.Raw(`<div class="game-cards">`),
			bewui.Bew(first.ID, first.Outfit), bewui.Card(first.Item), bewui.Card(fought.Teams[0].Map), templ.Raw("<div>"),
			bewui.Type(first.ID.Types[0]), bewui.Stats(first.ID.Stats()), templ.Raw("</div></div></main>"))
		page := templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
			return ui.Document(ui.Page{Title: "Battle", Scripts: []string{replay.Script}}, "site").
				Render(templ.WithChildren(ctx, body), w)
		})
		if err := v.Render(page); err != nil {
			t.Error(err)
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return browser.Start(t, server.URL)
}

// pauseAt plays from the start, and pauses as soon as something matches a selector.
const pauseAt = `async (selector) => {
	const press = (control) => document.querySelector("[data-control=" + control + "]").click();
	press("skip");
	press("play");
	await new Promise((done) => new MutationObserver(() => document.querySelector(selector) && done())
		.observe(document, { attributes: true, childList: true, subtree: true }));
	press("play");
}`

// briefBattle has a card, a marker, a copy and a knock-out in a few turns.
func briefBattle(t *testing.T) (fought battle.Battle, lastLine string) {
	ours := battle.TeamOf(bew.MustParse("ALE007F10B2ROMUV1000015151545"))
	ours.Name, ours.Map, ours.Responses = "<b>Ana</b>", "gym", []battle.Card{"pesticide"}
	ours.Bews[0].Name, ours.Bews[0].Item, ours.Bews[0].Outfit = "WWWWWWWWWWWWWWWWWWWW", "dagger", bew.Outfit{
		Hat: "crown", Background: "beach",
	}
	theirs := battle.TeamOf(bew.MustParse("CUR001F03C2ROFER3000002011502"))
	theirs.Map = "track"
	fought = apptest.Must(battle.Fight(battle.Version, [2]battle.Team{ours, theirs}, 1))(t)
	return fought, i18n.English.Say(fought.Log()[len(fought.Events)-1])
}

func TestAReplayPausesAndSkips(t *testing.T) {
	t.Parallel()
	fought, lastLine := briefBattle(t)
	b := showBattle(t, fought)
	for _, screen := range []browser.Screen{browser.Phone(), browser.Desktop()} {
		tab := b.Tab(t, browser.Options{Screen: screen})
		tab.Open("/battle")
		tab.Eval(pauseAt, ".replay-card:not([hidden])")
		tab.Expect("[data-control=play]", "Play")
		tab.Inspect("replay-card")
		tab.Expect(".replay-card:not([hidden])", "Pesticide")
		tab.Click("[data-control=skip]")
		tab.Expect("[role=status]", lastLine)
		tab.Expect(".replay-turn", strconv.Itoa(fought.Outcome.Turns))
		tab.Expect(".replay-outcome:not([hidden])", "<b>Ana</b> wins!")
		tab.Inspect("replay-end")
		browser.LoadAxe(t).Check(tab, "replay")
	}
}

func TestAReplayPutInLaterPlaysToItsEnd(t *testing.T) {
	t.Parallel()
	fought, lastLine := briefBattle(t)
	b := showBattle(t, fought)
	for preference, want := range map[string]string{"no-preference": "moved: " + lastLine, "reduce": "still: " + lastLine} {
		tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
		motion := []*proto.EmulationMediaFeature{{Name: "prefers-reduced-motion", Value: preference}}
		apptest.Check(t, proto.EmulationSetEmulatedMedia{Features: motion}.Call(tab.Page))
		tab.Open("/battle")
		tab.Click("[data-control=speed]")
		tab.Click("[data-control=speed]")
		tab.Eval(`async () => {
			const page = new DOMParser().parseFromString(await (await fetch("/battle")).text(), "text/html");
			document.querySelector(".replay").replaceWith(page.querySelector(".replay"));
			let motion = "still";
			new MutationObserver(() => document.getAnimations().length > 0 && (motion = "moved"))
				.observe(document, { childList: true, subtree: true });
			document.addEventListener("replay:end", (event) => {
				document.querySelector("h1").textContent = motion + ": " + event.target.querySelector(".replay-caption").textContent;
			});
		}`)
		tab.Expect("h1", want)
	}
}

func TestAReplayIsALogWithoutJavaScript(t *testing.T) {
	t.Parallel()
	dice := bew.NewDice(4)
	fought := apptest.Must(battle.Fight(battle.Version,
		[2]battle.Team{battle.RollTeam(dice, 1, 5, 7), battle.RollTeam(dice, 1, 5, 7)}, 1))(t)
	tab := showBattle(t, fought).Tab(t, browser.Options{Screen: browser.Phone(), NoScript: true})
	tab.Open("/battle?lang=pt-BR")
	tab.Expect(".replay-log[open]", "vence com 1 bew de pé")
	tab.Inspect("replay-plain")
}
