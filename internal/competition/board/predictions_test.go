package board_test

import (
	"math"
	"slices"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestPredictionsAreComparedAndOneIsAdopted(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/ladder", standing.Elo, board.Settings{})
		compare := func() board.Comparison { return Must(s.Boards.ComparePredictions(ctx, s.Operator, ref))(t) }

		// Even chances for three pairs of sides, and then 1516 against 1484.
		s.Record(ref, "Ana > Bia > Caio")
		s.Record(ref, "Ana > Caio")
		few := compare()
		inUse := few.Rows[slices.IndexFunc(few.Rows, few.InUse)]
		want := (math.Ln2 + math.Log(1+math.Pow(10, -32.0/400))) / 2
		Equal(t, math.Abs(inUse.LogLoss-want) < 1e-9, true)
		Equal(t, []any{few.Results, inUse.Called, few.Conclusive()}, []any{2, 0.75, false})

		for range standing.MinComparedResults {
			s.Record(ref, "Ana > Bia")
		}
		many := compare()
		Equal(t, i18n.English.Say(many.Verdict(i18n.English)), "Over 32 results, Glicko-2 predicts clearly better than the system in use.")

		Refused(t, Err(s.Boards.Adopt(ctx, s.Operator, ref, "elo-7")), "alternative_unknown")
		Equal(t, Must(s.Boards.Adopt(ctx, s.Operator, ref, "glicko2"))(t).Settings.Rating.System, rating.Glicko2)
		adopted := compare()
		Equal(t, adopted.InUse(adopted.Rows[0]), true)
		Equal(t, adopted.Rows[0].LogLoss, many.Rows[0].LogLoss)

		Refused(t, Err(s.Boards.ComparePredictions(ctx, s.Member("club", "Mod", community.Moderator), ref)), "role_required")
		Refused(t, Err(s.Boards.ComparePredictions(ctx, s.Operator, s.Board("club/arcade", standing.Highscore, board.Settings{}))),
			"board_type_lacks")
	})
}
