package results_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestAReasonTypedOnAStalePageIsShownAgain(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		bia, ana := c.Enrol("Bia", community.Ordinary), c.Member("club", "Ana", community.Ordinary)
		pending := Must(c.Results.Report(t.Context(), ana, c.Chess, Game("Ana > Bia")))(t)
		stale := bia.Get(urls.Result(pending.ID)).Filled("reason", "It was a draw")
		Must(c.Results.Approve(t.Context(), c.Operator, result.Decision{Result: pending.ID}))(t)
		bia.Post(urls.Result(pending.ID)+"/dispute", stale).Is(http.StatusConflict, "It was a draw")
	})
}
