package matches_test

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestAQueueIsMadeJoinedAndPlayed(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		const form, join, match = "/c/club/play/new", "/c/club/q/duels/join", "/c/club/m/1"
		olga, ana, bia := c.Enrol("Olga", community.Admin), c.Enrol("Ana", community.Ordinary), c.Enrol("Bia", community.Ordinary)
		plan := []string{"name", "Duels", "board", "chess", "ready_check", "on", "maps", webtest.Markup}
		olga.Submit(form, append(plan, "side_size", "17")...).Is(http.StatusUnprocessableEntity, "16")
		olga.Submit(form, plan...).Is(http.StatusOK, "Duels", "0 waiting; a game takes 2")
		for range 2 {
			ana.Post(join, nil).Is(http.StatusOK, "1 waiting")
		}
		bia.Post(join, nil).At(match).Is(http.StatusOK, "Ready check")
		ready := webtest.Fields("action", "ready", "value", "")
		olga.Post(match, ready).Is(http.StatusOK, "Only the players of this match")
		ana.Post(match, ready)
		bia.Post(match, ready).Is(http.StatusOK, "The game is on", webtest.Markup)

		ana.Post(match, webtest.Fields("action", "code", "code", "SECRET7"))
		bia.Get(match).Holds("SECRET7")
		olga.Get(match).Lacks("SECRET7")
		c.Visitor().Get(match).Is(http.StatusOK, "Ana").Lacks("SECRET7")

		ana.Post(match, webtest.Fields("action", "vote", "scores[0]", "3")).Is(http.StatusUnprocessableEntity, "every side’s score")
		vote := webtest.Fields("action", "vote", "winner", "1")
		ana.Post(match, vote).Is(http.StatusOK, "1/2")
		bia.Post(match, vote).Is(http.StatusOK, "The result is in", "Queue again")
		bia.Post(match, vote).Is(http.StatusConflict, "Its status is: Reported")
		Equal(t, c.Count(`SELECT COUNT(*) FROM results`), 1)

		olga.Submit("/c/club/q/duels/settings", "name", "Solo").Is(http.StatusOK, "Solo")
		olga.Submit("/c/club/q/duels/delete").Is(http.StatusOK, "No queues yet")
	})
}

func TestANameFieldForgivesATypoAndMakesAGuestOnlyWhenToldTo(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		const people = "/c/club/nights/1/people"
		olga := c.Enrol("Olga", community.Moderator)
		c.Enrol("Marina", community.Ordinary)
		for _, typed := range []string{"Marnia", "mrina", "Marinna"} {
			olga.Submit("/c/club/play/challenge", "board", "chess", "opponent", typed).Is(http.StatusUnprocessableEntity, "Did you mean Marina?")
		}
		olga.Submit("/c/club/play/challenge", "board", "chess", "opponent", "marina").Is(http.StatusOK, "challenges")

		olga.Submit("/c/club/nights", "board", "chess").At(people)
		olga.Submit(people, "name", "Marnia").Is(http.StatusUnprocessableEntity, "Did you mean Marina?")
		olga.Submit(people, "name", "Marnia", "name_meant", "member:Marina").Is(http.StatusOK)
		olga.Submit(people, "name", "Zeca").Is(http.StatusConflict, "a new guest")
		Equal(t, c.Count(`SELECT COUNT(*) FROM members`), 2)
		olga.Submit(people, "name", "Zeca", "name_meant", "guest", "was", "").Is(http.StatusOK, "Zeca")
		c.Visitor().Get("/c/club/nights/1").Is(http.StatusOK, "Up next", "Marina", "Zeca")
	})
}

func TestATVLinkSeesOnlyTheTVPageUntilItIsRevoked(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		const links = "/c/club/tv-link"
		olga, screen := c.Enrol("Olga", community.Moderator), c.Visitor()
		c.Record(c.Chess, "Ana > Bia")
		c.Tamper(`UPDATE communities SET members_only = TRUE`)
		newLink := func() string { return regexp.MustCompile(`/c/club/tv/\w+`).FindString(olga.Post(links, nil).Body) }
		first := newLink()
		screen.Get(first).Is(http.StatusOK, "Ana", "beat")
		screen.Get("/c/club/tv").Lacks("Ana")
		screen.Get("/c/club/b/chess").Lacks("Ana")

		second := newLink()
		screen.Get(first).Is(http.StatusNotFound)
		screen.Get(second).Is(http.StatusOK)
		olga.Post(links, webtest.Fields("revoke", "on"))
		screen.Get(second).Is(http.StatusNotFound, "no longer works")
	})
}

func TestANewPasswordEndsTheLinksOfATVPageAndACalendar(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		olga, _ := c.SignUp("Olga", "")
		c.Member("club", "Olga", community.Moderator)
		c.Community("other")
		screen, calendar := Must(c.TV.NewLink(t.Context(), olga, "club"))(t), Must(c.Tournaments.NewCalendarLink(t.Context(), olga))(t)
		Must(c.TV.ScreenByLink(t.Context(), "club", screen))(t)
		Must(c.Tournaments.Calendar(t.Context(), calendar))(t)
		c.Member("other", "Olga", community.Moderator)
		Refused(t, Err(c.TV.ScreenByLink(t.Context(), "other", screen)), "tv_link_unknown")
		Refused(t, Err(c.Accounts.Authenticate(t.Context(), screen)), "session_over")

		Must(c.Accounts.ChangePassword(t.Context(), olga, Password, auth.NewPassword{Password: "quite another"}, auth.Client{}))(t)
		Refused(t, Err(c.TV.ScreenByLink(t.Context(), "club", screen)), "tv_link_unknown")
		Refused(t, Err(c.Tournaments.Calendar(t.Context(), calendar)), "calendar_unknown")
	})
}

func TestTheHomePageListsAWaitingMatchAndAWaitingFixture(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		olga, ana, bia := c.Enrol("Olga", community.Admin), c.Enrol("Ana", community.Ordinary), c.Enrol("Bia", community.Ordinary)
		olga.Submit("/c/club/play/new", "name", "Duels", "board", "chess", "ready_check", "on").Is(http.StatusOK)
		ana.Post("/c/club/q/duels/join", nil)
		bia.Post("/c/club/q/duels/join", nil)
		ref := c.Tournament(board.Ref{Community: "club", Board: "chess"}, "spring", "Ana\nBia", tournament.Settings{})
		fixture, _ := c.Fixture(ref, "Ana > Bia")

		ana.Get("/dashboard").Is(http.StatusOK, "Waiting for you", "Your match on", "Ready check", "Your next fixture in").
			Holds(`href="/c/club/m/1"`).Holds(`href="` + urls.Fixture(ref, fixture.ID) + `"`)
		olga.Get("/dashboard").Lacks("Your match on").Lacks("Your next fixture")
		c.Play(ref, "Ana > Bia")
		ana.Get("/dashboard").Lacks("Your next fixture")
	})
}
