package boards_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestABoardOpensOnItsPeriodAndOffersTheOthers(t *testing.T) {
	s := apptest.Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref := s.Board("club/arcade", standing.Highscore, board.Settings{Period: period.Week})
	s.Record(ref, "Ana 900")
	s.Wait(7 * 24 * time.Hour)
	s.Record(ref, "Ana 20, Bia 50")
	visitor, path := webtest.NewClient(t, webtest.Serve(t, s)), urls.Board(ref)

	visitor.Get(path).Is(http.StatusOK, "1 Bia", "2 Ana").Holds(`?ago=1&amp;period=week"`).
		Holds("standings/export?format=csv&amp;period=week")
	visitor.Get(path + "/embed").Is(http.StatusOK).Lacks("Ana 900").Holds("data-until=")
	visitor.Get(path+"/embed?period=week&ago=1").Is(http.StatusOK, "Ana 900").Lacks("Bia")
	visitor.Get(path+"/embed?period=all").Is(http.StatusOK, "Ana 900", "Bia 50").Lacks("data-until=")
	visitor.Get(path+"?period=week&ago=2").Is(http.StatusOK, "No results in this period")
	visitor.Get(path+"?period=all&search=bia&find=1").Is(http.StatusOK, "2 Bia").Holds(`id="sought"`)
	visitor.Get(path + urls.StandingsFile + "?period=week").Is(http.StatusOK).Holds("1,Bia,50,1")
	visitor.Get(path+"?from=2024-03-02&to=2024-03-01").Is(http.StatusUnprocessableEntity, "Swap them", "1 Bia").Holds(`value="2024-03-02"`)
	visitor.Get(path+"?period=fortnight").Is(http.StatusUnprocessableEntity, "day, week, month")
}
