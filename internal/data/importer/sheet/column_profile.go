package sheet

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/text"
)

// rowsToJudge is how many it takes before names can be seen to recur, or two columns to agree.
const rowsToJudge = 3

// A kind is what most of a column's cells are.
type kind int

const (
	blank kind = iota
	dates
	numbers
	codes // a few words that say yes, no, or who won
	words
	other // such as scorelines, times of day, links, paths and long texts
	kindCount
)

// A profile sums up a column's cells in the sample.
type profile struct {
	kind kind
	// keys has each row's cell as a text.Key, or nothing. values has the cells that are numbers.
	keys   []string
	values []float64
	filled int
	// names counts the different cells, teammates apart.
	names map[string]int
	// letters are what they stand for if they tell wins and losses.
	letters notation.Codes
}

func (c *column) profile() *profile {
	if c.judged != nil {
		return c.judged
	}
	p := &profile{keys: make([]string, len(c.sample)), names: map[string]int{}}
	var cellsOf [kindCount]int
	for i, r := range c.sample {
		cell := c.in(r)
		if notation.IsAbsent(cell) || c.index >= maxJudged {
			continue
		}
		p.keys[i] = text.Key(cell)
		p.filled++
		cellsOf[kindOf(cell)]++
		if value, ok := notation.ParseNumber(cell, notation.Point); ok {
			p.values = append(p.values, value)
		}
		for _, name := range notation.SignJoiner.Split(p.keys[i]) {
			p.names[name]++
		}
	}
	for _, name := range filter(c.late, func(cell string) bool { return kindOf(cell) == words }) { // as of a seldom sixth player
		p.filled++
		p.names[text.Key(name)]++
		cellsOf[words]++
	}
	p.kind = kind(slices.Index(cellsOf[:], slices.Max(cellsOf[:])))
	if p.kind == words && areCodes(slices.Collect(maps.Keys(p.names))) {
		p.kind, p.letters = codes, notation.FindOwnCodes(slices.Collect(maps.Keys(p.names)))
	}
	c.judged = p
	return p
}

func kindOf(cell string) kind {
	const longestTeam = 300
	if len(cell) > longestTeam {
		return other
	}
	switch _, isNumber := notation.ParseNumber(cell, notation.Point); {
	case notation.IsDate(cell):
		return dates
	case isNumber:
		return numbers
	case isListOfNumbers(cell):
		return words
	case !strings.ContainsFunc(cell, unicode.IsLetter), notation.IsClock(cell), notation.IsScoreline(cell), isLink(cell):
		return other
	default:
		return words
	}
}

// isListOfNumbers is true of a team whose players go by those.
func isListOfNumbers(cell string) bool {
	return strings.Count(cell, ", ") > 1 && every(strings.Split(cell, ", "), notation.IsDigits)
}

func areCodes(different []string) bool {
	const most = 3
	return len(different) <= most && every(different, func(cell string) bool { return notation.Code(cell) != "" || isVerdict(cell) })
}

func (c *column) holds(k kind) bool { return c.profile().kind == k }

func (c *column) holdsText() bool { return c.holds(words) || c.holds(codes) }

// key is the cell of one of the sample's rows, as a text.Key.
func (c *column) key(row int) string {
	if keys := c.profile().keys; row < len(keys) {
		return keys[row]
	}
	return ""
}

// variety counts a column's different cells.
func (c *column) variety() int { return len(c.profile().names) }

// hasName reports whether a cell is among those of the sample.
func (c *column) hasName(cell string) bool { return c.profile().names[text.Key(cell)] > 0 }

func (c *column) varies() bool { return c.variety() > 1 }

// recurs reports whether a column varies, and some of its cells come again.
func (c *column) recurs() bool { return c.varies() && c.variety() < c.profile().filled }

// mostlyStays is true of a column that mostly has the cell of the row above, as that of an event does.
func (c *column) mostlyStays() bool {
	return 2*len(slices.Compact(slices.Clone(c.profile().keys))) < len(c.sample)
}

// size is the mean of a column's numbers, without their signs.
func (c *column) size() (mean float64) {
	values := c.profile().values
	for _, value := range values {
		mean += math.Abs(value) / float64(len(values))
	}
	return mean
}

// counts is true of numbers that go up or down by one from row to row, and of many that only go up.
func (c *column) counts() bool {
	const fewestByOne, fewestRising = 4, 8
	values, byOne := c.profile().values, true
	for i := 1; i < len(values); i++ {
		byOne = byOne && math.Abs(values[1]-values[0]) == 1 && values[i]-values[i-1] == values[1]-values[0]
	}
	return len(values) >= fewestByOne && byOne ||
		len(values) >= fewestRising && values[0] < values[len(values)-1] && slices.IsSorted(values)
}

// mayHoldScores is true of small numbers, and of any under a header with a word such as "points".
// Very small ones with decimals are odds or averages.
func (c *column) mayHoldScores() bool {
	const forfeited, highest, lowestWithDecimals = -1, 500, 20
	areSmall := every(c.profile().values, func(value float64) bool { return forfeited <= value && value <= highest })
	return c.holds(numbers) && !c.counts() && (areSmall && (!c.hasDecimals() || c.size() >= lowestWithDecimals) || c.isHeaded(field.HasScore))
}

// holdsPlayersIDs is true of numbers under a header such as "yellow_player_id".
func (c *column) holdsPlayersIDs() bool {
	return c.holds(numbers) && c.isHeaded(field.IDOfSomething) && c.isHeaded(field.HasPlayer)
}

// holdsKeys is true of what a program makes up to tell players apart, such as UUIDs.
func (c *column) holdsKeys() bool {
	const shortest = 20
	return c.mostly(func(cell string) bool {
		return len(cell) >= shortest && notation.HasDigit(cell) && !strings.Contains(cell, " ")
	})
}

// hasDecimals is false of half points.
func (c *column) hasDecimals() bool {
	return slices.ContainsFunc(c.profile().values, func(value float64) bool { return 2*value != math.Trunc(2*value) })
}

func (c *column) holdsScorelines() bool { return notation.AreScorelines(c.cells()) }

// ownOutcome reads a cell that says whether its row's player won. D is a draw beside W, and a loss beside V.
func (c *column) ownOutcome(cell string) notation.Outcome {
	word, _ := notation.CutWord(cell)
	return cmp.Or(c.profile().letters.Read(word), notation.ParseOwnOutcome(word))
}

func (c *column) isOwnOutcome(cell string) bool { return c.ownOutcome(cell) != notation.Unknown }

func (c *column) holdsOwnOutcomes() bool { return c.always(c.isOwnOutcome) }

// holdsOwnView is true of words or letters for winning and losing, which do not say who did.
func (c *column) holdsOwnView() bool {
	return c.mostly(func(cell string) bool {
		word, _ := notation.CutWord(cell)
		return notation.ParseWord(word) != notation.Unknown || len(word) == 1 && strings.ContainsAny(word, "VvDdEeGgPpSsUuNn")
	})
}

// namesVenues is true of a column that has the winner as "home" or "white".
func (c *column) namesVenues() bool {
	return c.mostly(func(cell string) bool { return len(cell) > 1 && !notation.IsFlag(cell) && isVenue(cell) })
}

func isVenue(cell string) bool {
	_, ok := notation.ParseVenue(cell)
	return ok
}

// holdsMargins is true of numbers above and below zero, by which the first side won or lost.
func (c *column) holdsMargins() bool {
	values := c.profile().values
	return c.holds(numbers) && slices.Min(values) < -1 && slices.Max(values) > 0
}

// holdsLists is true of a column that mostly has several names in a cell.
func (c *column) holdsLists() bool { return c.mostly(isList) }

func isList(cell string) bool { return !isLink(cell) && len(notation.AnyJoiner.Split(cell)) > 1 }

func isLink(cell string) bool { return strings.Contains(cell, "://") || strings.HasPrefix(cell, "/") }
