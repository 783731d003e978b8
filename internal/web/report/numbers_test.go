package report_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestScoresAreTypedInTheReportersLanguage(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		const form, field = "/c/club/b/points/report", "seats[0].score"
		ref := c.Board("club/points", standing.Classic, board.Settings{})
		ana := c.Enrol("Ana", community.Moderator)
		ana.Submit(form, field, "12.500").Is(http.StatusUnprocessableEntity, "Does “12.500” mean 12500 or 12.5?")
		ana.Submit(form, field, "12,500").Is(http.StatusOK)
		Equal(t, c.Table(ref), "1 Ana 12,500")

		ana.Post("/language", webtest.Fields(request.LanguageKey, "pt-BR"))
		ana.Submit(form, field, "12.500").Is(http.StatusOK)
		ana.Submit(form, field, "1,234").Is(http.StatusOK)
		ana.Submit("/results/3/edit").Is(http.StatusOK)
		Equal(t, c.Table(ref), "1 Ana 25,001.234")
	})
}

func TestIWonWithTheWorseScoreIsRefused(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		c.Board("club/football", standing.Elo, board.Settings{})
		c.Member("club", "Bia", community.Ordinary)
		c.Enrol("Ana", community.Ordinary).Submit("/c/club/b/football/report",
			"seats[1].name", "Bia", "outcome", "won", "seats[0].score", "1", "seats[1].score", "3",
		).Is(http.StatusUnprocessableEntity, "The outcome and the scores disagree")
	})
}
