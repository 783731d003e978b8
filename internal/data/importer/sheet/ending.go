package sheet

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/placar/placar/internal/platform/tabular"
	rules "github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// An Ending is what a result's scores leave out. Each part is from the view of its first side, and may be empty.
type Ending struct{ Sets, ShootOut string }

// shootOutCell matches "1-1 (4-2 pen.)", "1 x 1, 4 x 2 nos pênaltis" and the like.
var shootOutCell = regexp.MustCompile(`^(\d+) ?[-–:xX×] ?(\d+)\D+?(\d+ ?[-–:xX×] ?\d+)\D*$`)

// takeEnding reads a cell of sets, a walkover or a shoot-out, and reports whether that settles the game.
// Sets that the scoreline reads by itself are only kept. Beside a known winner they may be written either way round.
func (p *pairing) takeEnding(cell string) bool {
	cell = tabular.Unguard(cell)
	if parts := shootOutCell.FindStringSubmatch(cell); parts != nil && parts[1] == parts[2] && shootOut.MatchString(cell) {
		goals := score.Score(atoi(parts[1])) * score.One
		if _, err := rules.ParseShootOut(parts[3]); err != nil || p.outcome != unknown {
			return false
		}
		p.scores, p.outcome, p.ending.ShootOut = [2]*score.Score{new(goals), new(goals)}, drawn, parts[3]
		return true
	}
	if !strings.ContainsAny(cell, " ,oO") || p.scores[0] != nil { // most cells are one pair of numbers
		return false
	}
	sets, err := rules.ParseSets(cell)
	won := sets.Won()
	switch early := sets.Walkover || sets.Retired; {
	case err != nil || !early && len(sets.Played) < 2:
	case early && p.outcome == unknown && (sets.Walkover || won[0] == won[1]):
	case early:
		p.ending.Sets, p.outcome = cell, cmp.Or(p.outcome, compare(score.Score(won[0]), score.Score(won[1])))
		return true
	case p.outcome == unknown || p.outcome == compare(score.Score(won[0]), score.Score(won[1])):
		p.ending.Sets = cell
	case p.outcome == compare(score.Score(won[1]), score.Score(won[0])):
		p.ending.Sets = sets.Reversed().String()
	}
	return false
}

// ending reads the columns that an export has for it.
func (r *reader) ending() *Ending {
	var found Ending
	if cell := r.cell(setScoresField); !isAbsent(cell) {
		found.Sets = tabular.Unguard(cell)
	}
	if cell := r.cell(shootOutField); !isAbsent(cell) {
		found.ShootOut = tabular.Unguard(cell)
	}
	return found.orNil()
}

func (e Ending) orNil() *Ending {
	if e == (Ending{}) {
		return nil
	}
	return new(e)
}
