package result_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// The second batch is played among the first, so with small chunks it needs a long replay.
func TestABatchSettlesAsItsResultsWouldOneByOne(t *testing.T) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		for _, rows := range []int{0, 8} {
			s := OpenWith(t, db.Options{Location: kind(t), ChunkRows: rows}, dbtest.NewClock())
			for _, boardType := range []standing.Type{standing.Elo, standing.Highscore} {
				together := s.Board("a/"+string(boardType), boardType, board.Settings{})
				apart := s.Board("b/"+string(boardType), boardType, board.Settings{})
				Must(s.Boards.Update(t.Context(), s.Operator, together, func(d *board.Details) { d.SplitBy = "map" }))(t)
				s.Launch("a", nil)
				random := rand.New(rand.NewPCG(1, 2))
				for range 2 {
					drafts := make([]result.Draft, 12)
					for i := range drafts {
						game := fmt.Sprintf("A%d %d, B%d %d", random.IntN(3), 2*random.IntN(25), random.IntN(3), 1+2*random.IntN(25))
						drafts[i] = Tagged(game, fmt.Sprint("map: ", i%2))
						drafts[i].PlayedAt = s.Clock.Now().Add(-time.Duration(1+random.IntN(10)) * time.Hour).Truncate(time.Hour)
						Must(s.Results.Report(t.Context(), s.Operator, apart, drafts[i]))(t)
					}
					for i, r := range Must(s.Results.ReportMany(t.Context(), s.Operator, together, drafts))(t) {
						Equal(t, r.Seats[0].Score, drafts[i].Seats[0].Score)
					}
					Equal(t, s.Table(together), s.Table(apart))
				}
			}
			s.RequireSound()
		}
	})
}
