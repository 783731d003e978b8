package results_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

func reportWin(t *testing.T, c webtest.Club, winner, loser string) string {
	t.Helper()
	return urls.Result(apptest.Must(c.Results.Report(t.Context(), c.Player(winner), c.Chess, apptest.Game(winner+" > "+loser)))(t).
		ID)
}

func TestAnsweringAReport(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana, bia, moderator := c.Enrol("Ana", community.Ordinary), c.Enrol("Bia",
			community.Ordinary), c.Enrol("Mod", community.Moderator)
		path := reportWin(t, c, "Ana", "Bia")
		ana.Get(path).Is(http.StatusOK, "Edit Withdraw").Lacks("/approve")
		ana.Post(path+"/approve", nil).Is(http.StatusForbidden, "Only an opponent can do that")
		seen := bia.Get("/lobby").Is(http.StatusOK, "Waiting for you").Filled()
		ana.Submit(path+"/edit", "note", "Second try").Is(http.StatusOK, "Result edited")
		bia.Post(path+"/approve", seen).Is(http.StatusConflict, "edited after you saw it", "Second try")
		for range 2 {
			bia.Post(path+"/approve", webtest.Fields("revision", "2", "back", "/lobby")).
				Is(http.StatusOK, "Result approved", "Good game").At(path)
		}
		apptest.Equal(t, c.Table(c.Chess), "1 Ana 1516, 2 Bia 1484")

		path = reportWin(t, c, "Ana", "Bia")
		bia.Post(path+"/dispute", webtest.Fields("reason", strings.Repeat("x", 501))).
			Is(http.StatusUnprocessableEntity, "“Reason” is too long", "xxx")
		bia.Post(path+"/dispute", webtest.Fields("reason", webtest.Markup)).Is(http.StatusOK, webtest.Markup).Lacks("<img/src")
		queue := moderator.Get("/c/club/pending").Is(http.StatusOK, "Disputed", "Approve Reject").Lacks("<img/src")
		moderator.Post(path+"/reject", queue.Filled()).Is(http.StatusOK, "Nothing is waiting").At("/c/club/pending")
		ana.Post(path+"/withdraw", nil).Is(http.StatusConflict, "cannot be done while the result")
		ana.Post(reportWin(t, c, "Ana", "Bia")+"/withdraw", nil).Is(http.StatusOK, "Withdrawn")
	})
}

func TestCancellingShowsEachReversal(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		ana, moderator := c.Enrol("Ana", community.Ordinary), c.Enrol("Mod", community.Moderator)
		path := urls.Result(c.Record(c.Chess, "Ana > Bia").ID)
		ana.Get(path).Is(http.StatusOK, "Victory!", "Win +200 XP Reached the end +20 XP For the match +220 XP",
			"New rank: Contender", "A new property")
		c.Visitor().Get("/ranks").Is(http.StatusOK, "1 Ana Contender 3")
		moderator.Post(path+"/cancel", webtest.Fields("reason", "Never played")).
			Is(http.StatusOK, "Never played", "Ana Taken back Win −200 XP")
		ana.Get(path).Lacks("result-screen")
		ana.Get("/u/Ana").Is(http.StatusOK, "1 of 24 properties", "XP statement", "Win −200 XP", "Win +200 XP")
		moderator.Get("/u/Ana").Lacks("XP statement")
		moderator.Post(path+"/delete", nil).Is(http.StatusOK, "Result deleted").At(urls.Board(c.Chess))
		ana.Get(path).Is(http.StatusNotFound)
	})
}

func TestTheLevelBarIsDrawnFromEachPlayersTotal(t *testing.T) {
	bars := regexp.MustCompile(`aria-label="Level (\d+)" aria-valuenow="(\d+)" aria-valuemax="(\d+)"`)
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		readers := map[string]*webtest.Client{"Ana": c.Enrol("Ana", community.Ordinary), "Bia": c.Enrol("Bia", community.Ordinary)}
		for range 4 {
			c.Record(c.Chess, "Ana > Caio")
		}
		path, drawn := urls.Result(c.Record(c.Chess, "Ana+Bia > Caio+Duda").ID), map[string]string{}
		for name, reader := range readers {
			all := bars.FindAllStringSubmatch(reader.Get(path).Is(http.StatusOK, "For the match +220 XP").Body, -1)
			drawn[name] = strings.Join(all[len(all)-1][1:], " ")
			want := leveling.Progress(c.XP(name))
			apptest.Equal(t, drawn[name], fmt.Sprint(want.Level, want.Into, want.Step))
		}
		if drawn["Ana"] == drawn["Bia"] {
			t.Errorf("both see the bar %s", drawn["Ana"])
		}
	})
}

func TestVoting(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana, bia := c.Enrol("Ana", community.Ordinary), c.Enrol("Bia", community.Ordinary)
		art := c.Board("club/art", standing.Image, board.Settings{Approval: board.AtOnce})
		path := ana.Upload(urls.Report(art), ana.Get(urls.Report(art)).Filled("title", "Sunset"), webtest.Picture(t, 0)).
			Lacks("Your vote").Path
		ana.Get(urls.Board(art)).Lacks("Your vote")
		ana.Post(path+"/vote", webtest.Fields("stars", "10")).Is(http.StatusForbidden, "your own picture")
		bia.Post(path+"/vote", bia.Get(urls.Board(art)).Filled("stars", "7")).
			At(urls.Board(art)).Holds(`value="7" aria-pressed="true"`)
		bia.Post(path+"/vote", webtest.Fields("stars", "9")).At(path).Holds(`value="9" aria-pressed="true"`)
		bia.Post(path+"/vote", webtest.Fields("stars", "11")).Is(http.StatusUnprocessableEntity, "a vote from 1 to 10")
	})
}
