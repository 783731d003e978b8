package sheet

import (
	"fmt"
	"hash/maphash"
	"slices"
	"time"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/rules/score"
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
	columns := slices.Concat(without(r.all(), r.columns[field.Order]...), s.named.allOf(field.Date, field.Time))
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

// hasRepeatedGames is true if each match has one game, and some are there again. One that comes back after other matches was
// pasted twice. Of those that follow themselves, as when each of a team's players has a row, it wants several, and with no scores
// half of the lines: a series whose games end alike looks the same.
func (s *survey) hasRepeatedGames(r reading, match *column) bool {
	finder, seed, gameOf := s.newRepeatFinder(r, match), maphash.MakeSeed(), map[uint64]uint64{}
	hashOfGame := r.gameHasher(seed)
	lines, following, comingBack, otherGames := 0, 0, 0, 0
	var last uint64
	for line := range s.data() {
		if lines++; match.in(line) == "" {
			continue
		}
		id, game := maphash.String(seed, match.in(line)), hashOfGame(line)
		if earlier, met := gameOf[id]; met && earlier != game {
			otherGames++
		}
		if 20*otherGames > max(lines, len(s.sample)) { // more than a rare slip
			return false
		}
		if finder.isRepeat(line) {
			following, comingBack = following+when(id == last, 1), comingBack+when(id != last, 1)
		}
		gameOf[id], last = game, id
	}
	if r.hasAny(field.Score1, field.WinnerScore) {
		return comingBack > 0 || following >= rowsToJudge
	}
	return following+comingBack >= max(rowsToJudge, lines/2)
}

// gameHasher hashes a line's players, each with their score. That is the same from either side, since each may have a row.
func (r *reading) gameHasher(seed maphash.Seed) func(line grid.Record) uint64 {
	sides, scores := r.sides(), []*column(nil)
	for _, c := range sides {
		scores = append(scores, r.of(scoreOfSide[r.fieldOf(c)]))
	}
	return func(line grid.Record) (sum uint64) {
		for i, c := range sides {
			sum += maphash.Comparable(seed, scoredName{c.in(line), scores[i].in(line)})
		}
		return sum
	}
}

// withoutRepeatedRuns leaves out the lines of a match that are there again: the same players with the same scores,
// on the same date. With no date, or only small scores, they may well be another game.
func (r *reader) withoutRepeatedRuns(runs []*match) []*match {
	const small = 10 * score.One
	type game struct {
		key   matchKey
		at    time.Time
		seats uint64
	}
	seed, seen := maphash.MakeSeed(), map[game]bool{}
	return slices.DeleteFunc(runs, func(run *match) bool {
		if !run.dated || len(run.taken) < 2 || !run.has(func(s takenSeat) bool { return s.hasScore() && *s.Score > small }) {
			return false
		}
		g := game{key: run.key, at: run.PlayedAt}
		for _, seat := range run.taken {
			g.seats += maphash.Comparable(seed, scoredName{seat.Name, fmt.Sprint(seat.Place, seat.Score)})
		}
		isRepeat := seen[g]
		seen[g], r.repeats = true, r.repeats+when(isRepeat, len(run.taken))
		return isRepeat
	})
}
