package invites_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/webtest"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/test/apptest"
)

func signUp(client *webtest.Client, nickname string) {
	client.Post("/signup", webtest.Fields("nickname", nickname, "email", "someone@example.com", "password", apptest.Password)).At("/lobby")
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

		ana.Get("/lobby").Is(http.StatusOK, "midnight UTC. Invite friends", "Joined 1 Played 0 Bia Not played yet").Holds(c.Address + "/Ana")
		ana.Get("/invite/qr.svg").Is(http.StatusOK).Holds("M4 4h1v1h-1z")
		c.Member("club", "Bia", community.Ordinary)
		r := c.Record(c.Chess, "Bia > Guest")
		ana.Get(link.Result(r.ID)).Is(http.StatusOK, "Other XP lines Ana Invite +200 XP").Lacks("result-screen")
		ana.Get("/lobby").Is(http.StatusOK, "Joined 1 Played 1 Bia Played")
	})
}
