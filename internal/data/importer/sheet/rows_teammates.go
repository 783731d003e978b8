package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/score"
)

// A teamGame gathers the lines of one match, where each has a player of either team.
type teamGame struct {
	pairing
	id  string
	row Row
	bad bool
}

func (g *teamGame) has(name string) bool {
	return slices.ContainsFunc(g.names[:], func(side []string) bool { return slices.Contains(side[:min(len(side), mostCompared)], name) })
}

// addToMatch joins a line to those above it if it is of their match, and has other players. With the same ones it is
// another game of a series. A file that mostly leaves the match blank has it only on each first line.
func (r *reader) addToMatch(p pairing) {
	id, game := r.cell(field.Match), r.game
	isMergedCell := id == "" && 2*r.of(field.Match).profile().filled <= len(r.sample)
	if game == nil || !isMergedCell && (id == "" || id != game.id || slices.ContainsFunc(p.names[0], game.has)) {
		r.closeMatch()
		r.game = &teamGame{pairing: p, id: id, row: r.row()}
		r.game.bad = r.bad
		return
	}
	if p.outcome != game.outcome {
		r.refuse(r.of(field.Match), apperr.Invalid("sheet_teammates_disagree"))
	}
	if slices.Contains(p.scores[:], nil) || slices.Contains(game.scores[:], nil) ||
		*p.scores[0] != *game.scores[0] || *p.scores[1] != *game.scores[1] {
		game.scores = [2]*score.Score{} // which were the players' own
	}
	game.names = [2][]string{append(game.names[0], p.names[0]...), append(game.names[1], p.names[1]...)}
	game.bad = game.bad || r.bad
}

func (r *reader) closeMatch() {
	if game := r.game; game != nil && !game.bad {
		game.row.Seats, game.row.Ending = game.seats(), game.ending
		r.addRow(game.row)
	}
	r.game = nil
}
