package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/tabular"
	rules "github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// An Ending is what a result's scores leave out. Each part is from the view of its first side, and may be empty.
type Ending struct{ Sets, ShootOut string }

// walkover is the sets of a game that one side did not come to.
const walkover = "w/o"

// takeEnding reads a cell of sets, a walkover or a shoot-out, and reports whether that settles the game.
// Sets that the scoreline reads by itself are only kept.
func (p *pairing) takeEnding(cell string) bool {
	if goals, shootOut, ok := notation.ParseShootOut(cell); ok {
		if cmp.Or(p.outcome, notation.Drawn) != notation.Drawn || !p.takeShootOut(shootOut) {
			return false
		}
		p.scores, p.outcome = [2]*score.Score{new(goals), new(goals)}, notation.Drawn
		return true
	}
	if given := notation.ParseChessForfeit(tabular.Unguard(cell)); given != notation.Unknown && cmp.Or(p.outcome, given) == given {
		p.scores, p.outcome, p.ending.Sets = [2]*score.Score{}, given, walkover
		return true
	}
	sets, ok := notation.ParseSetList(cell)
	if ok && !sets.Walkover && !sets.Retired {
		p.keepSets(sets)
		return false
	}
	won := sets.Won()
	if outcome := cmp.Or(p.outcome, notation.Compare(won[0], won[1])); ok && outcome != notation.Drawn {
		p.scores, p.outcome, p.ending.Sets = [2]*score.Score{}, outcome, cmp.Or(sets.String(), walkover)
		return true
	}
	return false
}

// keepSets keeps those that bear out what is known. Beside a winner with no score they may be written either way round.
func (p *pairing) keepSets(sets rules.Sets) {
	won := sets.Won()
	switch byThem := notation.Compare(won[0], won[1]); {
	case p.ending.Sets != "":
	case p.scores[0] != nil && p.scores[1] != nil:
		if *p.scores[0] == score.Score(won[0])*score.One && *p.scores[1] == score.Score(won[1])*score.One {
			p.ending.Sets = sets.String()
		}
	case p.outcome == notation.Unknown || p.outcome == byThem:
		p.ending.Sets = sets.String()
	case p.outcome == byThem.Opposite():
		p.ending.Sets = sets.Reversed().String()
	}
}

func (p *pairing) takeShootOut(typed string) bool {
	goals, err := rules.ParseShootOut(typed)
	if err == nil {
		p.ending.ShootOut, p.through = goals.String(), notation.Compare(goals[0], goals[1])
	}
	return err == nil
}

// readEnding reads the columns of a shoot-out or a forfeit, and leaves only an ending that the board can hold.
func (r *reader) readEnding(p *pairing) {
	if named := p.through; p.outcome == notation.Drawn {
		for _, f := range [...]field.Field{field.ShootOut, field.ShootOut1} {
			goals := r.cell(f)
			if f == field.ShootOut1 {
				goals = notation.Code(goals) + "-" + notation.Code(r.cell(field.ShootOut2))
			}
			if p.takeShootOut(goals) && named != notation.Unknown && named != p.through {
				r.checkOutcome(p, named, r.of(f))
			}
		}
	}
	if p.through != notation.Unknown && p.ending.ShootOut == "" && !r.bad {
		p.ending.ShootOut = rules.ShootOutWonBy(int(p.through-notation.Won) / 2).String()
		r.brokenTies++
	}
	isForfeit := func(c *column) bool { return notation.IsForfeit(c.in(r.record)) }
	if winner := cmp.Or(p.through, p.outcome); (winner == notation.Won || winner == notation.Lost) &&
		(r.flag(field.Forfeited) || r.isDisqualification(p) || slices.ContainsFunc(r.columns[field.Status], isForfeit)) {
		*p = pairing{names: p.names, outcome: winner, ending: Ending{Sets: walkover}}
	}
	if r.options.NoEndings {
		p.outcome, p.ending = cmp.Or(p.through, p.outcome), Ending{}
	}
}

// isDisqualification knows the 0 against -1 that sites for tournaments save, in a file whose games do not end below zero.
func (r *reader) isDisqualification(p *pairing) bool {
	first, second := p.scores[0], p.scores[1]
	if first == nil || second == nil || min(*first, *second) != -score.One || max(*first, *second) != 0 {
		return false
	}
	scores := r.allOf(field.Score1, field.Score2, field.WinnerScore, field.LoserScore)
	return !r.options.lowestWinsInFile() && scores != nil && every(scores, (*column).countsWins)
}

// countsWins is true of the games that a side won in each of many series, among which -1 and -2 are only marks.
func (c *column) countsWins() bool {
	const many, longestSeries = 10, 5
	values := c.profile().values
	return len(values) >= many && slices.Min(values) >= -2 && slices.Max(values) <= longestSeries &&
		3*count(values, func(n float64) bool { return n < 0 }) < len(values)
}

// ending reads the columns that an export has for it.
func (r *reader) ending() Ending {
	var found Ending
	if cell := r.cell(field.SetScores); !notation.IsAbsent(cell) {
		found.Sets = tabular.Unguard(cell)
	}
	if cell := r.cell(field.ShootOut); !notation.IsAbsent(cell) {
		found.ShootOut = tabular.Unguard(cell)
	}
	return found
}
