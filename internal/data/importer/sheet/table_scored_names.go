package sheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
)

// maxScoredNames is how many one cell can have.
const maxScoredNames = 20

var (
	// scoredName captures both parts of "Ana 13" and "Ana: 13".
	scoredName = regexp.MustCompile(`^(.*\pL\.?)(?: +| ?[:=] ?)(-?\d{1,6}\*?)$`)

	scoreOfSide = map[field.Field]field.Field{
		field.Winner: field.WinnerScore, field.Loser: field.LoserScore, field.Player1: field.Score1, field.Player2: field.Score2,
	}
)

// cutScoredNames gives the name and the score of each player in "Ana 13, Bia 12". A name that has no score gets an empty one.
func cutScoredNames(cell string) (parts []string) {
	for _, player := range strings.FieldsFunc(cell, func(r rune) bool { return r == ',' || r == ';' }) {
		if found := scoredName.FindStringSubmatch(strings.TrimSpace(player)); found != nil {
			parts = append(parts, found[1:]...)
		} else {
			parts = append(parts, strings.TrimSpace(player), "")
		}
	}
	return parts
}

// withScoredNamesSplit gives each name and each score a column, where players have their scores beside them and nowhere else.
// A column that is mapped stays whole.
func (t table) withScoredNamesSplit(mapped []Mapping) table {
	wholes := filter(t.allColumns[:min(len(t.allColumns), maxJudged)], func(c *column) bool {
		isMapped := slices.ContainsFunc(mapped, func(m Mapping) bool { return t.find(m) == c })
		return !isMapped && c.holds(words) && c.meaning != field.Note &&
			c.mostly(func(cell string) bool { return !slices.Contains(cutScoredNames(cell), "") })
	})
	hasScores := func(c *column) bool { return c.holdsScorelines() || c.holds(numbers) && c.isHeaded(field.HasScore) }
	if !t.haveScoresBesideNames(wholes) || slices.ContainsFunc(t.allColumns, hasScores) {
		return t
	}
	widths := make([]int, len(wholes))
	for r := range t.data() {
		for i, c := range wholes {
			widths[i] = min(max(widths[i], len(cutScoredNames(c.in(r)))), 2*maxScoredNames)
		}
	}
	t = t.withMoreCells(func(r grid.Record) (cells []string) {
		var beyond []string // which make the row too wide
		for i, c := range wholes {
			parts := append(cutScoredNames(c.in(r)), make([]string, widths[i])...)
			cells, beyond = append(cells, parts[:widths[i]]...), append(beyond, filter(parts[widths[i]:], isFilled)...)
		}
		return append(cells, beyond...)
	})
	for i, c := range wholes {
		var meanings [2]field.Field
		if widths[i] == len(meanings) && c.meaning.IsSide() {
			meanings = [2]field.Field{c.meaning, scoreOfSide[c.meaning]}
		}
		for part := range widths[i] {
			t.allColumns = append(t.allColumns, t.newColumn(c.headerOfPart(part), meanings[part%2]))
		}
		c.giveWayToParts()
	}
	return t
}

// haveScoresBesideNames tells those from a club's numbered teams, and from "Player 7". It wants several different names in a row,
// and one that has had three numbers, of which one is 0 or above 9.
func (t table) haveScoresBesideNames(wholes []*column) bool {
	numbersOf, games := map[string][]string{}, 0
	for _, r := range t.sample {
		names, seats := map[string]bool{}, 0
		for _, c := range wholes {
			for player := range slices.Chunk(cutScoredNames(c.in(r)), 2) {
				names[player[0]], numbersOf[player[0]], seats = true, append(numbersOf[player[0]], player[1]), seats+1
			}
		}
		games += when(seats > 1 && len(names) == seats, 1)
	}
	isNoTeam := func(number string) bool { return number == "0" || len(number) > 1 }
	for _, numbers := range numbersOf {
		if slices.Sort(numbers); len(slices.Compact(numbers)) >= rowsToJudge && slices.ContainsFunc(numbers, isNoTeam) {
			return 10*games >= 9*len(t.sample)
		}
	}
	return false
}

// isScoredName is true of a header such as "Ana 13", if Ana has other scores below it.
func (t table) isScoredName(c *column) bool {
	parts := cutScoredNames(c.header)
	if c.meaning != field.Ignored || len(parts) == 0 || parts[1] == "" {
		return false
	}
	hasTheName := func(cell string) bool { return cell != parts[0] && slices.Contains(cutScoredNames(cell), parts[0]) }
	return slices.ContainsFunc(t.sample, func(r grid.Record) bool { return slices.ContainsFunc(r.Cells, hasTheName) })
}
