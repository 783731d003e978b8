package tables_test

import (
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func enter(t *testing.T, s *Site, address, nickname string) (actor.Actor, *webtest.Client) {
	t.Helper()
	who, token := s.SignUp(nickname, "")
	return who, webtest.NewClient(t, address).SignIn(token)
}

// press sends a move from a page, however old.
func press(c *webtest.Client, code string, page webtest.Answer, move string) webtest.Answer {
	return c.Post(urls.Table(code)+"/moves", webtest.Fields("seat", page.Hidden("seat"),
		"version", page.Hidden("version"), "watched", page.Hidden("watched"), "move", move))
}

func TestPlayStartsAtOnceAndBadMovesCatchUp(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ana, c := enter(t, s, webtest.Serve(t, s), "Ana")
		once := webtest.Fields("once", c.Get("/lobby").Is(200, "Casual table").Hidden("once"))
		c.Post("/tables", once)
		first := c.Post("/tables", once).Is(200, "Round 1", "Gold 10", "Drag a bew from the shop")
		open := Must(s.Tables.Unfinished(t.Context(), ana))(t)
		Equal(t, len(open), 1)
		code := open[0].Code

		page := press(c, code, first, "buy 1 1").Is(200, "Gold 7")
		press(c, code, first, "buy 1 1").Is(409, "That move was already made.", "Gold 7")
		press(c, code, first, "reroll 0 0").Is(409, "The table had already changed", "Gold 7")
		press(c, code, page, "buy 9 1").Is(422, "Gold 7")
		press(c, code, page, "<b>").Is(400, "Gold 7")
		page = press(c, code, press(c, code, page, "buy 2 0"), "buy 3 0")
		press(c, code, page, "buy 4 0").Is(409, "That costs 3 gold, and you have 1.")
		c.Post(urls.Table(code)+"/moves", webtest.Fields("seat", "2", "version", "1", "move", "reroll 0 0")).
			Is(403, "your own seat")

		press(c, code, page, "ready 0 0").Is(200, "Round 1", "Next round").Holds("<battle-replay")
		c.Get(urls.Table(code)).Is(200, "Round 2", "Gold 10")
		c.Get("/lobby").Is(200, "Standard · Round 2")
		c.Post(urls.Table(code)+"/leave", nil).At("/lobby").Lacks("Round 2")
		c.Get(urls.Table(code)).Is(404, "no such table")
	})
}

func TestAPageShowsNothingOfAnotherShop(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		address := webtest.Serve(t, s)
		ana, _ := enter(t, s, address, "Ana")
		_, guest := enter(t, s, address, "Bia")
		code := Must(s.Tables.Open(t.Context(), ana, casual.Options{}))(t).Code
		guest.Post(urls.Table(code)+"/join", nil).Is(200, "Ana’s table").Holds("?ref=Bia")
		guest.Post(urls.Table(code)+"/start", nil).Is(200, "1:30")
		s.Rig(code, func(game *casualgame.Table) {
			for i := range casualgame.ShopBews {
				game.Seats[0].Shop[i].Bew.Race, game.Seats[1].Shop[i].Bew.Race = bew.Psytal, bew.Caraco
			}
			game.Seed = 1234567890123
		})
		guest.Get(urls.Table(code)).Holds("Caraco").Lacks("Psytal").Lacks("1234567890123")
		webtest.NewClient(t, address).Get(urls.Table(code)).Is(200, "you are watching").Lacks("Reroll")
	})
}

func TestNoTableIsOfferedWhileTheGameIsOff(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		_, c := enter(t, s, webtest.Serve(t, s), "Ana")
		c.Post("/tables", webtest.Fields("mode", "teams", "seats", "5")).Is(422, "4, 6 or 8 players.")
		Must(s.Site.Update(t.Context(), s.Operator, func(settings *settings.Settings) { settings.RewbsOff = true }))(t)
		c.Get("/lobby").Is(200).Lacks("Casual table")
		c.Get("/tables").Is(409)
		c.Post("/tables", nil).Is(409)
	})
}

func TestARunLeftOvernightSaysSoOnceAndLeadsToTheNext(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Visitor)
		run := ana.Post("/tables", webtest.Fields("mode", "daily")).Is(200, "Speed")
		c.Wait(25 * time.Hour)
		move := webtest.Fields("seat", "1", "version", run.Hidden("version"), "move", "reroll 0 0")
		Equal(t, strings.Count(ana.Post(run.Path+"/moves", move).Is(409, "Start the run").Text(), "cannot be finished"), 1)

		next := Must(c.Tables.Play(t.Context(), c.Player("Ana"), casual.Options{Mode: casualgame.Daily}))(t)
		c.PlayOut(next.Code, c.Player("Ana"))
		ana.Get("/tables/"+next.Code).Is(200, "You are #1 on the day", "Casual rating").Holds("casual-places").Holds("daily-picture")
	})
}
