package sheet

import (
	"hash/maphash"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
)

// A repeatFinder knows the lines of two sides that say again what an earlier one did under the same match.
type repeatFinder struct {
	columns []*column
	hash    maphash.Hash
	seen    map[uint64]bool
	// onlyLast is for matches of several lines, where one that is like any but the last is another game.
	onlyLast bool
}

func (s *survey) newRepeatFinder(r reading, match *column) *repeatFinder {
	columns := slices.Concat(r.sides(), r.outcome(), s.named.allOf(field.Date, field.Time), r.allOf(field.Date, field.Time))
	return &repeatFinder{columns: append(columns, match), seen: map[uint64]bool{}}
}

func (f *repeatFinder) isRepeat(line grid.Record) bool {
	f.hash.Reset()
	for _, c := range f.columns {
		maphash.WriteComparable(&f.hash, c.in(line))
	}
	key := f.hash.Sum64()
	isRepeat := f.seen[key]
	if f.onlyLast {
		clear(f.seen)
	}
	f.seen[key] = true
	return isRepeat
}

// repeatsAGame is true of such a line, where two sides have a column of matches.
func (r *reader) repeatsAGame() bool {
	if !r.layout.hasTwoSides() || r.cell(field.Match) == "" {
		return false
	}
	if r.repeatFinder == nil {
		r.repeatFinder = r.newRepeatFinder(r.reading, r.of(field.Match))
		r.repeatFinder.onlyLast = !r.hasRepeatedGames(r.reading, r.of(field.Match))
	}
	isRepeat := r.repeatFinder.isRepeat(r.record)
	r.repeats += when(isRepeat, 1)
	return isRepeat
}

// repeatedMatch finds an unread column of matches under which games are there several times.
func (s *survey) repeatedMatch(r reading) columns {
	match := s.named.of(field.Match)
	if r.has(field.Match) || match.holds(dates) || !match.mostly(notation.HasDigit) || !s.hasRepeatedGames(r, match) {
		return columns{}
	}
	return given(field.Match, match)
}

// hasRepeatedGames is true if each match has one game, and some are there again: as when rows were pasted twice,
// or each of a team's players has a row. With no scores it wants many, since a series whose games end alike looks the same.
func (s *survey) hasRepeatedGames(r reading, match *column) bool {
	const mostLines = 10_000
	finder, gameOf, lines, repeats := s.newRepeatFinder(r, match), map[string][]string{}, 0, 0
	ofGame := append(r.sides(), r.allOf(field.Score1, field.Score2, field.WinnerScore, field.LoserScore)...)
	for line := range s.data() {
		if lines++; lines == mostLines {
			break
		}
		id, game := match.in(line), []string{}
		if id == "" {
			continue
		}
		for _, c := range ofGame {
			game = append(game, c.in(line))
		}
		slices.Sort(game) // since each side may have a row
		if gameOf[id] != nil && !slices.Equal(game, gameOf[id]) {
			return false
		}
		gameOf[id], repeats = game, repeats+when(finder.isRepeat(line), 1)
	}
	return len(ofGame) > len(r.sides()) && repeats > 0 || repeats >= rowsToJudge && 2*repeats >= lines-1
}
