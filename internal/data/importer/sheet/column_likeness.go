package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
)

// These compare the cells of two columns.

// sameRows counts those in which two columns have the same cell.
func (c *column) sameRows(other *column) (same int) {
	for i := range c.sample {
		same += when(c.key(i) != "" && c.key(i) == other.key(i), 1)
	}
	return same
}

// differs is true if no row has the same cell in both, but for a rare one that was typed wrongly.
func (c *column) differs(other *column) bool {
	same, rows := c.sameRows(other), min(c.profile().filled, other.profile().filled)
	return c != other && 4*same <= rows && same <= max(1, rows/10)
}

// shareIn is the part of a column's cells whose names another column has too.
func (c *column) shareIn(other *column) float64 {
	uses := 0
	for name, count := range c.profile().names {
		uses += when(other.profile().names[name] > 0, count)
	}
	return float64(uses) / float64(max(min(c.profile().filled, other.profile().filled), 1))
}

// meets reports whether two columns name the same people, and never one of them in the same row.
func (c *column) meets(other *column) bool {
	const least = 0.25
	areAlike := c.holds(words) && other.holds(words) || c.holdsPlayersIDs() && other.holdsPlayersIDs()
	return len(c.sample) >= rowsToJudge && areAlike && c.differs(other) && max(c.shareIn(other), other.shareIn(c)) >= least
}

// picksFrom reports whether a column mostly has in it the cell of one of some others, as that of winners does.
func (c *column) picksFrom(others []*column) bool {
	picks := 0
	for i := range c.sample {
		picks += when(c.key(i) != "" && slices.ContainsFunc(others, func(other *column) bool {
			name := other.key(i)
			return other != c && (name == c.key(i) || len(name) > 2 && notation.IsText(name) && strings.Contains(c.key(i), name))
		}), 1)
	}
	return 2*picks > c.profile().filled
}

// lists reports whether a column's lists mostly have the winner of their own row, or else those of other rows.
func (c *column) lists(winner *column) (inRow, inOthers bool) {
	own, others := 0, 0
	for i := range c.sample {
		names := notation.AnyJoiner.Split(c.key(i))
		own += when(slices.Contains(names, winner.key(i)), 1)
		others += when(slices.ContainsFunc(names, winner.hasName), 1)
	}
	return 2*own > len(c.sample), 4*own < len(c.sample) && 2*others > len(c.sample)
}

// These compare the letters of two headers, which shows in any language which columns belong together.

// A contrast is two headers without the start and the end that they share: "1" and "2" for "doel 1" and "doel 2".
type contrast struct {
	parts [2]string
	// shared is the length of that start or that end, whichever is longer.
	shared int
}

func (c *column) contrastWith(other *column) contrast {
	a, b := []rune(c.folded), []rune(other.folded)
	start, end, shorter := 0, 0, min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return contrast{[2]string{string(a[start : len(a)-end]), string(b[start : len(b)-end])}, max(start, end)}
}

// isOneLetter is true of "hg" and "ag", and of the same header twice.
func (d contrast) isOneLetter() bool {
	first, second := utf8.RuneCountInString(d.parts[0]), utf8.RuneCountInString(d.parts[1])
	return d.shared > 0 && first == second && first <= 1
}

// isNumbering is true of "player 1" and "player 3", and of "team A" and "team B".
func (d contrast) isNumbering() bool {
	both := d.parts[0] + d.parts[1]
	return d.isOneLetter() && (notation.IsDigits(both) || strings.Trim(both, "abcd") == "" || both == "xy" || both == "xo")
}

// isNumberedWith is true of a column whose header is numbered along with this one's, and that mostly has other cells.
func (c *column) isNumberedWith(other *column) bool {
	return c.contrastWith(other).isNumbering() && 2*other.sameRows(c) < other.profile().filled
}

// isAlike is also true of headers that start or end with the same word.
func (d contrast) isAlike() bool {
	const word = 4
	return d.shared >= word || d.isOneLetter()
}

// follows is true of "set casa" and "set ospite", beside "squadra casa" and "squadra ospite".
func (d contrast) follows(other contrast) bool {
	return len(d.parts[0]) > 1 && len(d.parts[1]) > 1 && d.parts == other.parts
}

// standReversed takes two columns of scores to stand as their sides do, unless their headers name the sides the other way round.
func standReversed(scores, sides pair) bool {
	const byVocabulary = 100
	ofScores, ofSides := scores[0].contrastWith(scores[1]).parts, sides[0].contrastWith(sides[1]).parts
	// letters counts those by which a score's header names a side.
	letters := func(score, side int) int {
		switch sideHeader := sides[side].folded; {
		case ofScores[1-score] == "" && notation.IsDigits(ofScores[score]): // "score 2" beside "score" is only a second column of that name
			return 0
		case scores[score].meaning == field.Score1+field.Field(side) && len(scores[score].header) > len("ga"):
			return byVocabulary
		case sideHeader != "" && strings.Contains(scores[score].folded, sideHeader):
			return 2 * len(sideHeader)
		case strings.HasPrefix(ofSides[side], ofScores[score]) || strings.HasPrefix(ofScores[score], ofSides[side]):
			return min(len(ofSides[side]), len(ofScores[score]))
		default:
			return 0
		}
	}
	lead := letters(0, 1) + letters(1, 0) - letters(0, 0) - letters(1, 1)
	return lead > 1 || lead > -2 && sides[0].index > sides[1].index
}
