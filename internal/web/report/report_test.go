package report_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

const ok, invalid = http.StatusOK, http.StatusUnprocessableEntity

func TestADuelByOutcomeOrByScores(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		ana, path := c.Enrol("Ana", community.Ordinary), urls.Report(c.Chess)
		c.Member("club", "Bia", community.Ordinary)
		c.Visitor().Get(path).At(urls.SignIn(path))
		ana.Get(path).Holds(`<option value="Bia">`)
		ana.Submit(path, "seats[1].name", "bia", "outcome", "lost").Is(ok, "Report sent", "1 Bia Won 2 Ana Lost", "expires on")
		ana.Submit(path, "seats[1].name", "Bia", "seats[0].score", "2,5", "seats[1].score", "1").Is(ok, "1 Ana 2.5 Won")

		ana.Submit(path, "seats[1].name", "Bia").Is(invalid, "Say how it ended").Holds(`value="Bia"`)
		ana.Submit(path, "outcome", "won").Is(invalid).Holds(`id="field-seats[1].name-error"`).Holds(`value="won" checked`)
		ana.Submit(path, "seats[1].name", webtest.Markup, "outcome", "won").
			Is(http.StatusNotFound, "is not a member").Lacks("<img/src")
		ana.Submit(path, "seats[1].name", "Bia", "outcome", "won", "played_at", "2999-01-01T10:00").
			Is(invalid).Holds(`id="field-played_at-error"`)
		ana.Submit(path, "seats[1].name", "Bia", "outcome", "won", "note", strings.Repeat("x", 1001)).
			Is(invalid, "“Note” is too long")
	})
}

func TestAReportSentTwiceCountsOnce(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		moderator, path := c.Enrol("Mod", community.Moderator), urls.Report(c.Chess)
		form := moderator.Get(path).Filled("seats[1].name", "Guest", "seats[1].name_meant", "guest", "outcome", "won")
		first := moderator.Post(path, form).Is(ok, "Result recorded")
		moderator.Post(path, form).Is(ok).At(first.Path)
		apptest.Equal(t, c.Table(c.Chess), "1 Mod 1516, 2 Guest 1484")

		form.Set("outcome", "lost")
		again := moderator.Post(path, form).Is(http.StatusConflict, "already sent once").Holds(`value="lost" checked`)
		moderator.Post(path, again.Filled("outcome", "lost")).Is(ok, "1 Guest Won")
	})
}

func TestATableGrowsWithoutJavaScript(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		moderator, path := c.Enrol("Mod", community.Moderator), urls.Report(c.Chess)
		c.Record(c.Chess, "Ana > Bia > Caio")
		table := moderator.Submit(path, "seats[1].name", "Ana", "outcome", "won", "reshape", "table")
		for range 3 {
			table = moderator.Post(path, table.Filled("reshape", "add")).Is(ok)
		}
		refused := moderator.Post(path, table.Is(ok, "Player 5").Filled(
			"seats[0].team", "Red", "seats[3].name", "Bia", "seats[3].team", "Red",
			"seats[3].monopolies", "two", "seats[4].name", "Caio", "seats[4].place", "3",
		)).Is(invalid, "“Monopolies” must be a whole number").Holds(`id="field-seats[2].monopolies-error"`).Lacks("Player 5")
		moderator.Post(path, refused.Filled("seats[2].monopolies", "2", "seats[3].eliminated", "on", "mode", "teams")).
			Is(ok, "1 Mod Won", "1 Bia Won", "2 monopolies", "2 Ana Lost", "3 Caio Lost Eliminated")
	})
}

func TestEveryOtherTypeOfBoard(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		ana := c.Enrol("Ana", community.Ordinary)
		c.Member("club", "Bia", community.Ordinary)
		apptest.Must(c.Communities.Update(t.Context(), c.Operator, "club", func(s *community.Settings) {
			s.TimeZone = "America/Sao_Paulo"
		}))(t)
		path := func(kind standing.Type) string {
			return urls.Report(c.Board("club/"+string(kind), kind, board.Settings{Approval: board.AtOnce}))
		}
		ana.Submit(path(standing.League), "seats[1].name", "Bia", "seats[0].score", "1", "seats[1].score", "3").
			Is(ok, "1 Bia 3 Won")
		ana.Submit(path(standing.Classic), "seats[0].score", "-4", "played_at", "2020-05-01T21:30").
			Is(ok, "Score posted +15 XP").Holds("2020-05-02T00:30:00Z")
		ana.Submit(path(standing.Highscore)).Is(invalid, "needs a score")
		laps := path(standing.Time)
		ana.Submit(laps, "seats[0].score", "fast").Is(invalid, "is not a time")
		ana.Submit(laps, "seats[0].score", "83.456").Is(ok, "1:23.456")

		gallery := path(standing.Image)
		form := ana.Get(gallery).Filled("title", "Sunset")
		ana.Upload(gallery, form, []byte("no picture")).Holds(`id="field-picture-error"`).Holds(`value="Sunset"`)
		ana.Upload(gallery, form, webtest.Picture(t, 0)).Is(ok, "Sunset", "Pictures pay no XP")
	})
}

func TestAnEditKeepsItsPlayersAndKnowsItsRevision(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		moderator, ana := c.Enrol("Mod", community.Moderator), c.Enrol("Ana", community.Ordinary)
		r := c.Record(c.Chess, "Ana 3, Bia 1")
		path := urls.Result(r.ID) + "/edit"
		ana.Get(path).Is(http.StatusForbidden, "Moderator")
		apptest.Check(t, c.Deletions.Account(t.Context(), c.Player("Ana"), apptest.Password))

		stale := moderator.Get(path).Filled()
		moderator.Confirm(path, moderator.Submit(path, "seats[1].score", "4")).Is(ok, "Result edited", "1 Bia 4 Won")
		edited := apptest.Must(c.Results.Get(t.Context(), c.Operator, r.ID))(t)
		apptest.Equal(t, edited.Seats[0].Player.ID, r.Seats[0].Player.ID)
		apptest.Equal(t, edited.At, r.At)
		moderator.Post(path, stale).Is(http.StatusConflict, "edited after you saw it")
	})
}
