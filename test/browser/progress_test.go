package browser_test

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
	"github.com/placar/placar/test/dbtest"
)

func TestABarFollowsALongReplay(t *testing.T) {
	for name, options := range map[string]browser.Options{
		"phone": {Screen: browser.Phone(), Language: i18n.Portuguese}, "desktop": {},
	} {
		t.Run(name, func(t *testing.T) {
			// The replay stops in its third chunk until the page has been looked at.
			var chunks atomic.Int64
			seen := make(chan struct{})
			s := apptest.OpenWith(t, db.Options{Location: dbtest.SQLite(t), ChunkRows: 8, Before: func(statement string) error {
				if strings.HasPrefix(statement, "UPDATE editions SET touched_at") && chunks.Add(1) == 3 {
					<-seen
				}
				return nil
			}}, dbtest.NewClock())
			tab := browser.Start(t, webtest.Serve(t, s)).Tab(t, options)
			goOn := sync.OnceFunc(func() { close(seen) })
			defer goOn()
			ladder := s.Board("club/chess", standing.Elo, board.Settings{})
			_, token := s.SignUp("Ana", "")
			s.Member("club", "Ana", community.Admin)
			for range 10 {
				s.Record(ladder, "Ana > Bia")
			}
			tab.SignIn(token)
			tab.Open("/results/1")

			// The form is sent by a script, since a page that is being left cannot be asked anything.
			shown := tab.Eval(`() => new Promise((resolve) => {
				const form = document.querySelector("form[action$=cancel]"), bar = document.querySelector("#working progress");
				new MutationObserver(() => bar.value === 4 && resolve([bar.checkVisibility(), bar.max].join()))
					.observe(bar, { attributes: true });
				form.elements.preview.remove();
				form.dispatchEvent(new SubmitEvent("submit", { bubbles: true }));
				window.answer = fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
			})`)
			apptest.Equal(t, shown, "true,10")
			tab.Inspect("working")
			goOn()
			apptest.Equal(t, tab.Eval(`async () => String((await window.answer).ok)`), "true")
			apptest.Equal(t, s.Standings(ladder)[0].Played, 9)
		})
	}
}
