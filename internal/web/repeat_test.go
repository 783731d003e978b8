package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/formstore"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestTapsAtOnceOnTwoServersGetOneAnswer(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		_, session := s.SignUp("Ana", "")
		s.Member("club", "Ana", community.Owner)
		key := Must(s.Keys.Create(t.Context(), s.Operator, auth.KeyDraft{Name: "App", Community: "club"}))(t)
		servers := []string{webtest.Serve(t, s), webtest.Serve(t, Open(t, s.Location, s.Clock))}
		form := webtest.Fields(request.OnceField, secret.New())
		var taps sync.WaitGroup
		for i := range 4 {
			tap := webtest.NewClient(t, servers[i%2]).SignIn(session)
			taps.Go(func() {
				tap.Post(fmt.Sprintf("/c/club/admin/keys/%d/revoke", key.ID), form).Holds(`class="banner good"`)
			})
		}
		taps.Wait()
	})
}

func TestAReportSurvivesASignIn(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/pinball", standing.Highscore, board.Settings{})
		ana, session := s.SignUp("Ana", "")
		s.Member("club", "Ana", community.Moderator)
		browser := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(session)
		report := browser.Get(urls.Report(ref)).Filled("seats[0].score", "4200", "note", "Last ball")
		Check(t, s.Accounts.SignOut(t.Context(), ana, auth.Everywhere))

		browser.Header.Set("Referer", urls.Report(ref))
		signIn := browser.Upload(urls.Report(ref), report, webtest.Picture(t, 0)).Is(http.StatusOK, "your form was not sent")
		resend := browser.Post("/login", signIn.Filled("name", "Ana", "password", Password)).
			Is(http.StatusOK, "Send your form now?", "It is the form on "+urls.Report(ref), "Choose your file again").
			Holds(`action="` + urls.Report(ref))
		Equal(t, s.Table(ref), "")
		browser.Post(urls.Report(ref), resend.Filled()).Is(http.StatusOK, "Last ball")
		Equal(t, s.Table(ref), "1 Ana 4,200")
	})
}

func TestARepeatIsAnsweredOnlyToItsSenderAndOnlyForATime(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana, bia := c.Enrol("Ana", community.Owner), c.Enrol("Bia", community.Admin)
		const keys = "/c/club/admin/keys"
		form := ana.Get(keys).Filled("name", "App", "scopes", "read")
		issued := ana.Post(keys, form).Is(http.StatusOK)
		Equal(t, ana.Post(keys, form).Text(), issued.Text())
		bia.Post(keys, form).Is(http.StatusConflict, "already sent")

		revoke := fmt.Sprintf("%s/%d/revoke", keys, Must(c.Keys.List(t.Context(), c.Operator, "club"))(t)[0].ID)
		ana.Post(revoke, form).Holds("banner good")
		c.Clock.Advance(request.RepeatLife)
		ana.Post(revoke, form).Holds("banner bad")
	})
}

func TestARefusalIsAPageThatOnlyItsVisitorCanReload(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		visitor := c.Visitor()
		Equal(t, visitor.Get("/login").Header.Get("Cache-Control"), "private, no-store")
		refused := visitor.Submit("/login", "name", "ana@example.com", "password", "a wrong one").Is(http.StatusUnauthorized)
		visitor.Get(refused.Path).Is(http.StatusUnauthorized).Holds("ana@example.com").Lacks("a wrong one")
		c.Visitor().Get(refused.Path).At("/login").Is(http.StatusOK).Lacks("ana@example.com")
		c.Clock.Advance(request.StoredPageLife)
		visitor.Get(refused.Path).At("/login").Is(http.StatusOK).Lacks("ana@example.com")

		// This form's address has no page, so its refusal stands at the page that it came from.
		ana := c.Enrol("Ana", community.Ordinary)
		ana.Header.Set("Referer", c.Address+"/settings?answer=earlier")
		refused = ana.Post("/settings/profile", ana.Get("/settings").Filled("nickname", "!")).
			Is(http.StatusUnprocessableEntity).Holds(`name="back" value="/settings"`)
		c.Enrol("Bia", community.Ordinary).Get(refused.Path).At("/settings").Is(http.StatusOK)

		// A reload would only show this failure again, so it leads back to the form.
		ana.Post("/language", ana.Get("/settings").Filled("lang", "tlh")).
			Is(http.StatusUnprocessableEntity).Holds(`href="/settings">Back to the page of the form`)
	})
}

func TestARefusalTooLargeToStoreIsStillShown(t *testing.T) {
	var noise strings.Builder
	for noise.Len() < 2*formstore.MaxEntryBytes {
		noise.WriteString(secret.New())
	}
	emptySite(t).Submit("/signup", "nickname", noise.String()).At("/signup").Is(http.StatusUnprocessableEntity).Holds(noise.String())
}

func TestAFormIsNotRunUnlessItCanBeRecognisedAgain(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		var failing atomic.Value
		s := OpenWith(t, db.Options{Location: kind(t), Before: func(statement string) error {
			if start, _ := failing.Load().(string); start != "" && strings.HasPrefix(statement, start) {
				return db.ErrBusy
			}
			return nil
		}}, dbtest.NewClock())
		ref := s.Board("club/pinball", standing.Highscore, board.Settings{})
		_, session := s.SignUp("Ana", "")
		s.Member("club", "Ana", community.Moderator)
		ana := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(session)
		report := ana.Get(urls.Report(ref)).Filled("seats[0].score", "4200", "note", "Last ball")

		failing.Store("INSERT INTO form_entries")
		ana.Post(urls.Report(ref), report).Is(http.StatusServiceUnavailable).Holds("Last ball")
		Equal(t, s.Table(ref), "")

		failing.Store("UPDATE form_entries") // as if the server had stopped before it stored its answer
		ana.Post(urls.Report(ref), report).Is(http.StatusOK, "Result recorded")
		s.Clock.Advance(request.RepeatTimeout)
		ana.Post(urls.Report(ref), report).Is(http.StatusConflict, "it may have worked")
	})
}
