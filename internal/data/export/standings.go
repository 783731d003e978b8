package export

import (
	"context"
	"io"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/standing"
)

// Figures lists the columns that a board's standings have, given how to write a value.
func Figures(b board.Board, sort standing.Sort, show func(float64) string) []Field[board.Standing] {
	type row = board.Standing
	figures := []Field[row]{
		number("position", func(s row) int { return s.Position }),
		textField("name", func(s row) string { return s.Player.Name }),
		{"value", tabular.Number, func(s row) string { return show(s.Value) }},
		number("played", func(s row) int { return s.Played }),
	}
	if b.Type.HasRecord() {
		figures = append(figures,
			number("won", func(s row) int { return s.Won }),
			number("drawn", func(s row) int { return s.Drawn }),
			number("lost", func(s row) int { return s.Lost }),
			number("streak", func(s row) int { return s.Streak }))
	}
	if sort == standing.ByPeak {
		figures = append(figures, Field[row]{"peak", tabular.Number, func(s row) string { return show(s.Peak) }})
	}
	if sort == standing.ByWinRate {
		figures = append(figures, Field[row]{"win_rate", tabular.Number, func(s row) string {
			return strconv.FormatFloat(s.WinRate(), 'f', 4, 64)
		}})
	}
	if b.Type.Tabled() {
		figures = append(figures,
			Field[row]{"scored", tabular.Number, func(s row) string { return show(s.Scored.Float()) }},
			Field[row]{"conceded", tabular.Number, func(s row) string { return show(s.Conceded.Float()) }})
	}
	if b.Type.Gallery() {
		figures = append(figures, textField("title", func(s row) string { return s.Picture.Title }))
	}
	if len(b.Settings.Tiers) > 0 {
		figures = append(figures, textField("tier", func(s row) string { return s.Tier }))
	}
	return figures
}

// Standings writes a ranking of a board, with its values unrounded.
func (s *Service) Standings(ctx context.Context, by actor.Actor, ref board.Ref, r board.Ranking, f tabular.Format, out io.Writer) error {
	return s.read(ctx, func(tx *db.Tx) error {
		b, err := board.Open(tx, by, ref, community.See)
		if err != nil {
			return err
		}
		figures := Figures(b.Board, r.Sort, func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) })
		return write(out, f, "standings", figures, func(visit func(board.Standing)) error {
			return s.boards.EachPage(tx, b, r, func(part board.Standings) error {
				for _, row := range part.Rows {
					visit(row)
				}
				return nil
			})
		})
	})
}
