package sheet

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/platform/text"
)

// A kind is what most of a column's cells are.
type kind int

const (
	blank kind = iota
	dates
	numbers
	codes // a few words that say yes, no, or who won
	words
	other // such as scorelines, times of day and links
	kindCount
)

// A profile sums up the first cells of a column.
type profile struct {
	kind kind
	// keys has each row's cell as a text.Key, or nothing. values has the cells that are numbers.
	keys   []string
	values []float64
	filled int
	// names counts the names in a column of words, teammates apart.
	names map[string]int
}

func (t table) profile(column int) profile {
	p := profile{keys: make([]string, len(t.sample)), names: map[string]int{}}
	var cellsOf [kindCount]int
	for i, r := range t.sample {
		cell := r.cell(column)
		if isAbsent(cell) || t.isSplit(column) {
			continue
		}
		k := kindOf(cell)
		p.keys[i], p.filled, cellsOf[k] = text.Key(cell), p.filled+1, cellsOf[k]+1
		if value, ok := numberIn(cell); ok {
			p.values = append(p.values, value)
		}
		for _, name := range signJoiner.parts(p.keys[i]) {
			p.names[name]++
		}
	}
	p.kind = kind(slices.Index(cellsOf[:], slices.Max(cellsOf[:])))
	if p.kind == words && p.holdsCodes() {
		p.kind = codes
	}
	return p
}

func kindOf(cell string) kind {
	switch _, isNumber := numberIn(cell); {
	case isDate(cell):
		return dates
	case isNumber:
		return numbers
	case !strings.ContainsFunc(cell, unicode.IsLetter), isClock(cell), isScoreline(cell), strings.Contains(cell, "://"):
		return other
	default:
		return words
	}
}

func numberIn(cell string) (float64, bool) {
	value, err := strconv.ParseFloat(plainNumber(cell, Point), 64)
	return value, err == nil && isValue(cell)
}

// isDate is isMoment, and true of 20260131 too.
func isDate(cell string) bool {
	isCompact := len(cell) == len("20260131") && (cell[:2] == "19" || cell[:2] == "20") && isDigits(cell)
	return isMoment(cell) || isCompact && parseMoment(cell, false).exists()
}

func (p profile) holdsCodes() bool {
	const most = 3
	if len(p.names) > most {
		return false
	}
	for name := range p.names {
		if _, isFlag := parseFlag(name); !isFlag && len(name) > 1 && parseWord(name) == unknown {
			return false
		}
	}
	return true
}

// recurs reports whether some of a column's names come again.
func (p profile) recurs() bool { return len(p.names) > 1 && len(p.names) < p.filled }

// holdsSmallNumbers is true of what could be one side's scores, and not of a count of the rows or rounds.
func (p profile) holdsSmallNumbers() bool {
	const highest = 500
	if p.kind != numbers || p.countsRows() {
		return false
	}
	least, most := slices.Min(p.values), slices.Max(p.values) // -1 is how some write a forfeit
	isFraction := func(value float64) bool { return 2*value != math.Trunc(2*value) }
	return least >= -1 && most <= highest && !p.countsRounds() && !slices.ContainsFunc(p.values, isFraction)
}

// countsRounds is true of many numbers that only go up.
func (p profile) countsRounds() bool {
	const fewest = 8
	return len(p.values) >= fewest && p.values[0] < p.values[len(p.values)-1] && slices.IsSorted(p.values)
}

// countsRows is true of numbers that go up or down by one.
func (p profile) countsRows() bool {
	const fewest = 4
	if len(p.values) < fewest {
		return false
	}
	step := p.values[1] - p.values[0]
	for i := 1; i < len(p.values); i++ {
		if p.values[i]-p.values[i-1] != step {
			return false
		}
	}
	return math.Abs(step) == 1
}

// size is the mean of a column's numbers, without their signs.
func (p profile) size() (mean float64) {
	for _, value := range p.values {
		mean += math.Abs(value) / float64(len(p.values))
	}
	return mean
}

// meets reports whether two columns name the same people, and never one of them in the same row.
func (p profile) meets(q profile) bool {
	return p.kind == words && q.kind == words && p.differs(q) && 4*max(p.foundIn(q), q.foundIn(p)) >= min(p.filled, q.filled) &&
		p.foundIn(q) > 0
}

// differs allows for a rare row that was typed wrongly.
func (p profile) differs(q profile) bool {
	same, rows := p.sameRows(q), min(p.filled, q.filled)
	return 4*same <= rows && same <= max(1, rows/20)
}

func (p profile) sameRows(q profile) (same int) {
	for i, key := range p.keys {
		if key != "" && key == q.keys[i] {
			same++
		}
	}
	return same
}

// foundIn counts the uses of names that another column has too.
func (p profile) foundIn(q profile) (uses int) {
	for name, count := range p.names {
		if q.names[name] > 0 {
			uses += count
		}
	}
	return uses
}

// holdsScorelines is false of times of day, durations, seasons and sizes of teams, which look like them.
func (t table) holdsScorelines(column int) bool {
	if t.mostly(column, scoreAsTime.MatchString) {
		return !t.mostly(column, wholeHour.MatchString) && !t.always(column, underAnHour.MatchString)
	}
	return t.mostly(column, isScoreline) && !t.always(column, isClock) && !t.mostly(column, seasonCell.MatchString) &&
		!t.always(column, teamSizesCell.MatchString) &&
		!slices.ContainsFunc(t.sample, func(r record) bool { return durationCell.MatchString(r.cell(column)) })
}

// holdsResults is holdsScorelines for a column that may have many walkovers and retirements.
func (t table) holdsResults(column int) bool {
	return t.holdsScorelines(column) || slices.ContainsFunc(t.sample, func(r record) bool { return endsEarly(r.cell(column)) }) &&
		t.mostly(column, func(cell string) bool { return isScoreline(cell) || endsEarly(cell) })
}

// holdsOwnOutcomes is true of a column that says whether each row's player won.
func (t table) holdsOwnOutcomes(column int) bool {
	return t.always(column, func(cell string) bool { return ownOutcome(cell) != unknown })
}
