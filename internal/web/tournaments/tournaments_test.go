package tournaments_test

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestAnImpossibleSetUpIsRefusedWithTheReasonAndNothingIsLost(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		const form = "/c/club/tournaments/new"
		olga, plan := c.Enrol("Olga", community.Moderator), []string{
			"name", "Cup", "board", "chess", "entrants", "A\nB\nC\nD\nE\n" + webtest.Markup, "stages[0].format", "round_robin",
			"stages[0].groups", "3", "stages[1].format", "single_elimination", "stages[1].legs", "2", "stages[0].points", "2, 1, 0",
		}
		olga.Submit(form, append(plan, "stages[0].advance", "3")...).
			Is(http.StatusUnprocessableEntity, "3 cannot go through from a group of 2", webtest.Markup)
		olga.Submit(form, append(plan, "entrants", "A\nB\na")...).Is(http.StatusUnprocessableEntity, "“a”: A is in this tournament already")
		Equal(t, c.Count(`SELECT COUNT(*) FROM members`), 1)

		olga.Submit(form, plan...).At("/c/club/t/cup").Is(http.StatusOK, "The draw, as it would be now", "Group C", webtest.Markup)
		olga.Get(form + "?like=cup").Holds(`value="2 1 0"`)
		olga.Get("/c/club/t/cup/image.png").Is(http.StatusOK)
	})
}

func TestMembersSignUpPlayAndSubscribe(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		const page = "/c/club/t/cup"
		olga, ana, bia := c.Enrol("Olga", community.Admin), c.Enrol("Ana", community.Ordinary), c.Enrol("Bia", community.Ordinary)
		olga.Submit("/c/club/tournaments/new", "name", "Cup", "board", "chess", "stages[0].format", "single_elimination", "status", "open")
		for _, member := range []*webtest.Client{ana, bia, bia} {
			member.Post(page+"/join", nil).Is(http.StatusOK, "You are signed up")
		}
		olga.Post(page+"/status", webtest.Fields("status", "running")).Is(http.StatusOK, "has started")
		ana.Get(page).Is(http.StatusOK, "Your next match")

		final := urls.Fixture(tournament.Ref{Community: "club", Tournament: "cup"}, 1)
		olga.Post(final+"/schedule", webtest.Fields("starts_at", "2030-05-04T19:30", "venue", "Table 1; left")).Is(http.StatusOK, "Table 1")
		link := regexp.MustCompile(urls.Calendar + `/\w+\.ics`).FindString(ana.Post(urls.Calendar, nil).Body)
		c.Visitor().Get(link).Is(http.StatusOK).Holds("DTSTART:20300504T193000Z\r\n").Holds(`LOCATION:Table 1\; left`).Holds("Ana × Bia")
		ana.Post(urls.Calendar, nil)
		c.Visitor().Get(link).Is(http.StatusNotFound)

		stale := olga.Get(final).Filled("winner", "2")
		ana.Submit(final, "scores[0]", "2").Is(http.StatusUnprocessableEntity, "for every side")
		ana.Submit(final, "winner", "1").Is(http.StatusOK, "Waits for approval")
		bia.Submit(final, "winner", "1").Is(http.StatusOK, "Placings")
		olga.Post(final, stale).Is(http.StatusConflict, "reported already")
		c.Visitor().Get("/u/Ana").Is(http.StatusOK, "Trophies 1 Cup")
		c.Visitor().Get(page+"/export").Is(http.StatusOK, "Ana")

		olga.Confirm(final+"/games/1", olga.Submit(final+"/games/1", "undo", "on")).Is(http.StatusOK, "Ready to play")
		friendly := c.Record(c.Chess, "Bia > Ana")
		ana.Get(urls.Result(friendly.ID)).Is(http.StatusOK, "Was this your fixture in Cup (Final)?")
		ana.Post(final+"/count", webtest.Fields("result", fmt.Sprint(friendly.ID))).Is(http.StatusOK, "Placings 1 Bia")
	})
}

func TestAnOrganiserRulesOnATieAndWithdrawsAnEntrant(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		const page = "/c/club/t/cup"
		olga := c.Enrol("Olga", community.Moderator)
		cup := c.Tournament(c.Chess, "cup", "Ana, Bia", tournament.Settings{Stages: []bracket.Stage{{Format: bracket.RoundRobin}}})
		olga.Post(page+"/entrants/2", webtest.Fields("withdrawn", "yes")).Is(http.StatusOK, "Bia Withdrawn")
		olga.Post(page+"/entrants/2", webtest.Fields("withdrawn", "no")).Is(http.StatusOK, "Running")
		c.Play(cup, "Ana = Bia")
		olga.Get(page).Holds(`name="order" value="2 1"`)
		olga.Post(page+"/ties", webtest.Fields("stage", "1", "order", "2 1")).Is(http.StatusOK, "Placings 1 Bia", "by a ruling")
		olga.Submit(page+"/settings", "name", "Shield").At(page).Is(http.StatusOK, "Shield")
		olga.Submit(page+"/cancel").Is(http.StatusOK, "Cancelled")
	})
}
