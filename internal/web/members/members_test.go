package members_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

const ok = http.StatusOK

func admit(t *testing.T, c webtest.Club, admission community.Admission, membersOnly bool) {
	t.Helper()
	apptest.Must(c.Communities.Update(t.Context(), c.Operator, "club", func(s *community.Settings) {
		s.Admission, s.MembersOnly = admission, membersOnly
	}))(t)
}

func TestJoiningAndLeaving(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		moderator, ana := c.Enrol("Mod", community.Moderator), c.Enrol("Ana", community.Visitor)
		ana.Get(urls.Report(c.Chess)).Is(http.StatusForbidden, "Join it first", "Go to the community")
		ana.Get("/c/club").Is(ok, "Ask to join")
		ana.Post("/c/club/join", nil).Is(ok, "Waiting for a moderator")
		inbox := moderator.Get("/inbox").Is(ok, "Inbox 1", "Ana asks to join club. New").Holds(`href="/c/club/admin/`)
		moderator.Post("/inbox/seen", inbox.Filled()).Is(ok, "Ana asks").Lacks("Mark as seen")

		ana.Post("/c/club/leave", nil).Is(ok, "Ask to join")
		admit(t, c, community.Open, false)
		ana.Post("/c/club/join", nil).Is(ok, "You are a member", "Report")
		c.Visitor().Get("/c/club/members").Is(ok, "Ana Mod Moderator")
		ana.Post("/c/club/leave", nil).Is(ok, "not in this community")
	})
}

func TestAJoinLinkOpensAClosedDoorAcrossASignUp(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		admit(t, c, community.ByLinkOnly, true)
		c.Enrol("Bia", community.Visitor).Get("/c/club").
			Is(http.StatusForbidden, "Only members", "ask a moderator for the join link").Lacks("chess")

		path, ana := community.JoinPath+apptest.Must(c.Communities.ReplaceJoinLink(t.Context(), c.Operator, "club", true))(t).
			Code, c.Visitor()
		ana.Get(path).Is(ok, "You are invited").Holds(urls.SignUp(path))
		ana.Submit(urls.SignUp(path), "nickname", "Ana", "email", "ana@example.com", "password", apptest.Password).At(path)
		ana.Post(path, nil).Is(ok, "You are a member", "chess").At("/c/club")
		ana.Get("/join/stale").Is(http.StatusNotFound, "no longer works")
	})
}

func TestClaimingAGuest(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana, guest := c.Enrol("Ana", community.Ordinary), c.Record(c.Chess, "Aninha > Bia").Seats[0].Player.ID
		path := urls.Player(c.Chess, guest)
		c.Visitor().Get(path).Lacks("This is me")
		ana.Post("/c/club/claim", ana.Get(path).Is(ok, "This is me").Filled("guest", fmt.Sprint(guest))).
			Is(ok, "Claim sent").At(path)
		apptest.Check(t, c.Merges.Answer(t.Context(), c.Operator, "club", guest, c.Player("Ana").Player, true))
		ana.Get("/u/ana").Is(ok, "club 1 chess 1516")
	})
}
