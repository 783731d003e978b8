package invites_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

func signUp(client *webtest.Client, nickname string) {
	client.Post("/signup", webtest.Fields("nickname", nickname, "email", "someone@example.com", "password", apptest.Password)).
		At("/lobby")
}

func TestALinkIsForgivenWhatAChatAdds(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		c.Enrol("Ana_77", community.Ordinary)
		for _, path := range []string{"/Ana_77", "/ana_77/", "/ANA_77.", "/Ana_77),", "/Ana_77/!"} {
			c.Visitor().Get(path).Is(http.StatusOK, "Ana_77 invites you", "Where Ana_77 plays club")
		}
		c.Visitor().Get("/Nobody").Is(http.StatusNotFound, "no page at this address")
	})
}

func TestTheFirstLinkCountsAndPaysAfterAMatch(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		ana, bia, caio := c.Enrol("Ana", community.Ordinary), c.Visitor(), c.Visitor()
		c.SignUp("Duda", "")
		bia.Get("/ana")
		bia.Get("/Duda")
		signUp(bia, "Bia")
		bia.Get("/u/Bia").Is(http.StatusOK, "Invited by Ana")
		for _, name := range []string{"nobody", "duda", "Ana"} {
			caio.Get("/c/club?ref=" + name).Is(http.StatusOK)
		}
		signUp(caio, "Caio")
		caio.Get("/u/Caio").Is(http.StatusOK, "Invited by Duda")

		ana.Get("/lobby").Is(http.StatusOK, "midnight UTC. Invite friends", "Joined 1 Played 0 Bia Not played yet").
			Holds(c.Address + "/Ana")
		ana.Get("/invite/qr.svg").Is(http.StatusOK).Holds("M4 4h1v1h-1z")
		c.Member("club", "Bia", community.Ordinary)
		r := c.Record(c.Chess, "Bia > Guest")
		ana.Get(urls.Result(r.ID)).Is(http.StatusOK, "Other XP lines Ana Invite +200 XP").Lacks("result-screen")
		ana.Get("/lobby").Is(http.StatusOK, "Joined 1 Played 1 Bia Played")
	})
}

func TestAnInviteFromAMembersOnlyClubLeadsToAskingToJoin(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		apptest.Must(s.Communities.Create(t.Context(), s.Operator, "hidden",
			community.Settings{Name: "Hidden", MembersOnly: true}))(t)
		ana := s.Member("hidden", "Ana", community.Owner)
		bia := webtest.NewClient(t, webtest.Serve(t, s))
		bia.Get("/").Is(200, "The communities here are for their members").Lacks("placar import")
		bia.Get("/Ana").Is(200).Lacks("members-only")
		bia.Post("/signup",
			webtest.Fields("nickname", "Bia", "email", "bia@example.com", "password", apptest.Password, "next", "/Ana")).
			Is(200, "Ana plays in a members-only community", "Ask to join").Lacks("pick a community").Lacks("Hidden")
		bia.Post("/invite/ask", nil).Is(200, "You have asked to join").Lacks("Hidden")
		apptest.Must(s.Memberships.Answer(t.Context(), ana, "hidden", s.Player("Bia").Player, true))(t)
		bia.Get("/lobby").Is(200, "Hidden").Lacks("Ask to join")
	})
}
