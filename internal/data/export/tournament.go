package export

import (
	"io"

	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/bracket"
)

// Fixtures writes a tournament with a row for each side of each fixture, and that side's place in the end.
func Fixtures(v tournament.View, f tabular.Format, out io.Writer) error {
	type row struct {
		tournament.Fixture
		side int
	}
	places := map[bracket.Entrant]int{}
	for _, p := range v.State.Placings {
		places[p.Entrant] = p.Place
	}
	finish := func(r row) bracket.Finish {
		if len(r.Outcome.Finishes) == 0 {
			return bracket.Finish{}
		}
		return r.Outcome.Finishes[r.side]
	}
	fields := []Field[row]{
		optional("fixture", func(r row) id.Fixture { return r.ID }),
		number("stage", func(r row) int { return r.Stage }),
		textField("group", func(r row) string { return bracket.GroupName(r.Group) }),
		textField("part", func(r row) string { return string(r.Part) }),
		number("round", func(r row) int { return r.Round }),
		textField("status", func(r row) string { return string(r.Status) }),
		textField("entrant", func(r row) string { return v.Entrant(r.Sides[r.side]).Name() }),
		optional("seed", func(r row) bracket.Entrant { return max(0, r.Sides[r.side]) }),
		optional("place", func(r row) int { return finish(r).Place }),
		{"score", tabular.Number, func(r row) string {
			if finish(r).Score == nil {
				return ""
			}
			return finish(r).Score.String()
		}},
		flag("won", func(r row) bool { return r.Winner.Known() && r.Winner == r.Sides[r.side] }),
		flag("forfeited", func(r row) bool { return finish(r).Forfeited }),
		optional("result", func(r row) id.Result { return r.LatestResult() }),
		textField("venue", func(r row) string { return r.Venue }),
		optional("final_place", func(r row) int { return places[r.Sides[r.side]] }),
	}
	return write(out, f, "fixtures", fields, func(visit func(row)) error {
		for _, fixture := range v.Fixtures {
			for side, e := range fixture.Sides {
				if e != bracket.Nobody {
					visit(row{fixture, side})
				}
			}
		}
		return nil
	})
}
