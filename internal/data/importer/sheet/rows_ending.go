package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/platform/tabular"
	rules "github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// An Ending is what a result's scores leave out. Each part is from the view of its first side, and may be empty.
type Ending struct{ Sets, ShootOut string }

// shootOutCell matches "1-1 (4-2 pen.)", "1 x 1, 4 x 2 nos pênaltis" and the like.
var shootOutCell = regexp.MustCompile(`^(\d+) ?[-–:xX×] ?(\d+)\D+?(\d+ ?[-–:xX×] ?\d+)\D*$`)

// walkover is the sets of a game that one side did not come to.
const walkover = "w/o"

// chessForfeits are the results of a game that was given to one side.
var chessForfeits = map[string]outcome{
	"+/-": won, "+:-": won, "+-": won, "1f-0f": won,
	"-/+": lost, "-:+": lost, "-+": lost, "0f-1f": lost,
}

// shootOutIn gives the goals of each side and of the shoot-out, after the whole cell. It is nil for any other cell.
func shootOutIn(cell string) []string {
	if len(cell) < len("1-1 4-2p") || !shootOut.MatchString(cell) {
		return nil
	}
	parts := shootOutCell.FindStringSubmatch(tabular.Unguard(cell))
	if parts == nil || parts[1] != parts[2] {
		return nil
	}
	return parts
}

// endsEarly is true of a walkover or a retirement, whose scores do not say who won.
func endsEarly(cell string) bool {
	if !strings.ContainsFunc(cell, unicode.IsLetter) {
		return false
	}
	sets, err := rules.ParseSets(tabular.Unguard(cell))
	return err == nil && (sets.Walkover || sets.Retired)
}

// takeEnding reads a cell of sets, a walkover or a shoot-out, and reports whether that settles the game.
// Sets that the scoreline reads by itself are only kept.
func (p *pairing) takeEnding(cell string) bool {
	cell = tabular.Unguard(cell)
	if parts := shootOutIn(cell); parts != nil {
		if p.outcome != unknown && p.outcome != drawn || !p.takeShootOut(parts[3]) {
			return false
		}
		goals := score.Score(atoi(parts[1])) * score.One
		p.scores, p.outcome = [2]*score.Score{new(goals), new(goals)}, drawn
		return true
	}
	if given := chessForfeits[strings.ToLower(cell)]; given != unknown && cmp.Or(p.outcome, given) == given {
		p.scores, p.outcome, p.ending.Sets = [2]*score.Score{}, given, walkover
		return true
	}
	if !strings.ContainsAny(cell, " ,oO") { // most cells are one pair of numbers
		return false
	}
	cell = bracketedTieBreak.ReplaceAllString(cell, "$1($2)")
	sets, err := rules.ParseSets(cell)
	won := sets.Won()
	switch early := sets.Walkover || sets.Retired; {
	case err != nil || !early && len(sets.Played) < 2:
	case early && (p.outcome == drawn || p.outcome == unknown && (sets.Walkover || won[0] == won[1])):
	case early:
		p.scores, p.ending.Sets, p.outcome = [2]*score.Score{}, cell, cmp.Or(p.outcome, compare(won[0], won[1]))
		return true
	default:
		p.keepSets(sets)
	}
	return false
}

// keepSets keeps those that bear out what is known. Beside a winner with no score they may be written either way round.
func (p *pairing) keepSets(sets rules.Sets) {
	won := sets.Won()
	switch byThem := compare(won[0], won[1]); {
	case p.ending.Sets != "":
	case p.scores[0] != nil && p.scores[1] != nil:
		if *p.scores[0] == score.Score(won[0])*score.One && *p.scores[1] == score.Score(won[1])*score.One {
			p.ending.Sets = sets.String()
		}
	case p.outcome == unknown || p.outcome == byThem:
		p.ending.Sets = sets.String()
	case p.outcome == byThem.opposite():
		p.ending.Sets = sets.Reversed().String()
	}
}

func (p *pairing) takeShootOut(typed string) bool {
	goals, err := rules.ParseShootOut(typed)
	if err == nil {
		p.ending.ShootOut, p.through = goals.String(), compare(goals[0], goals[1])
	}
	return err == nil
}

// readEnding reads the columns of a shoot-out or a forfeit, and leaves only an ending that the board can hold.
func (r *reader) readEnding(p *pairing) {
	if named := p.through; p.outcome == drawn {
		for _, f := range [...]field{shootOutField, shootOut1Field} {
			goals := r.cell(f)
			if f == shootOut1Field {
				goals = codeIn(goals) + "-" + codeIn(r.cell(shootOut2Field))
			}
			if p.takeShootOut(goals) && named != unknown && named != p.through {
				r.checkOutcome(p, named, r.of(f))
			}
		}
	}
	if p.through != unknown && p.ending.ShootOut == "" && !r.bad {
		p.ending.ShootOut = rules.ShootOutWonBy(int(p.through-won) / 2).String()
		r.brokenTies++
	}
	isForfeit := func(column int) bool { return forfeitWord.MatchString(fold(r.record.cell(column))) }
	if winner := cmp.Or(p.through, p.outcome); (winner == won || winner == lost) &&
		(r.flag(forfeitedField) || slices.ContainsFunc(r.columns[statusField], isForfeit)) {
		*p = pairing{names: p.names, outcome: winner, ending: Ending{Sets: walkover}}
	}
	if r.options.NoEndings {
		p.outcome, p.ending = cmp.Or(p.through, p.outcome), Ending{}
	}
}

// ending reads the columns that an export has for it.
func (r *reader) ending() Ending {
	var found Ending
	if cell := r.cell(setScoresField); !isAbsent(cell) {
		found.Sets = tabular.Unguard(cell)
	}
	if cell := r.cell(shootOutField); !isAbsent(cell) {
		found.ShootOut = tabular.Unguard(cell)
	}
	return found
}
