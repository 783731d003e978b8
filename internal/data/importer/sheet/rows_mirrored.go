package sheet

import (
	"hash/maphash"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	rules "github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// A view is a game as one of its sides has it.
type view struct {
	at    int64
	sides [2]uint64
}

func viewOf(row Row, seed maphash.Seed) view {
	v, seats := view{at: row.PlayedAt.UnixMilli()}, row.Seats
	for i, seat := range seats {
		side, points := 0, score.Score(0)
		if i > 0 && (seat.Team == "" || seat.Team != seats[0].Team) {
			side = 1
		}
		if seat.Score != nil {
			points = *seat.Score
		}
		v.sides[side] += maphash.Comparable(seed, struct {
			name   string
			place  int
			points score.Score
		}{text.Key(seat.Name), seat.Place, points})
	}
	if row.Ending.ShootOut != "" {
		goals, _ := rules.ParseShootOut(row.Ending.ShootOut) // as it was written
		v.sides[goals.Winner()]++
	}
	return v
}

func (v view) mirrored() view { return view{v.at, [2]uint64{v.sides[1], v.sides[0]}} }

// joinMirroredRows counts once a game that has a row for each side. Two games of an evening can look just like that,
// so it does so unasked only where a column is headed "opponent" and every row has its mirror.
func (r *reader) joinMirroredRows() error {
	const fewestSure, fewestByChance, fewestUndated = 4, 8, 20
	rows, given := &r.sheet.Rows, r.options.Rows
	if given == OneGame || !r.has(field.Player1, field.Player2) || rows.Len() == 0 {
		return nil
	}
	seed, namesOpponents := maphash.MakeSeed(), r.of(field.Player2).isHeaded(field.HasRival)
	mayBeChance := rows.Len() < fewestByChance || r.of(field.Player1).variety() <= 2 // as in a match of chess
	if given == "" && !namesOpponents && (mayBeChance || !startsWithMirrors(rows, seed)) {
		return nil
	}
	repeats, alone := pairMirrors(rows, seed)
	isTelling := r.conventions.dated && rows.Len() >= fewestSure
	percentAlone := 10 // up to which it asks
	if isTelling {
		percentAlone = max(percentAlone, when(rows.At(0).Seats[0].hasScore(), 30), when(namesOpponents, 80))
	}
	switch {
	case given == OneSide, len(alone) == 0 && namesOpponents && (isTelling || rows.Len() >= fewestUndated):
	case 100*len(alone) <= percentAlone*rows.Len():
		return ask(apperr.Invalid("sheet_rows_unsure").At("rows").Int("Rows", rows.Len()-len(alone)).Int("All", rows.Len()),
			OneOf("rows", OneSide, OneGame)...)
	default:
		return nil
	}
	rows.list = slices.DeleteFunc(rows.list, func(row packedRow) bool { return repeats[int(row.line)] })
	disputed := disputedAmong(rows, alone, seed)
	r.refuseRows(disputed, apperr.Invalid("sheet_other_side_missing"))
	r.oneSided = len(alone) - len(disputed)
	r.mirrored = true
	return nil
}

// startsWithMirrors is true if one of the first games is there again from its other side. It spares most files a look at every row.
func startsWithMirrors(rows *Rows, seed maphash.Seed) bool {
	const first = 3
	for i := range min(first, rows.Len()) {
		mirror := viewOf(rows.At(i), seed).mirrored()
		for other := range rows.Len() {
			if rows.list[other].at == rows.list[i].at && viewOf(rows.At(other), seed) == mirror {
				return true
			}
		}
	}
	return false
}

// pairMirrors gives the lines that repeat an earlier one from the other side, and those that have no such partner.
func pairMirrors(rows *Rows, seed maphash.Seed) (repeats map[int]bool, alone []int) {
	repeats = map[int]bool{}
	waiting := map[view][]int{}
	for _, row := range rows.All() {
		v := viewOf(row, seed)
		if lines := waiting[v.mirrored()]; len(lines) > 0 {
			waiting[v.mirrored()], repeats[row.Line] = lines[1:], true
		} else {
			waiting[v] = append(waiting[v], row.Line)
		}
	}
	for _, lines := range waiting {
		alone = append(alone, lines...)
	}
	return repeats, alone
}

// disputedAmong gives those lines with no mirror that may be one game with another of them, since they have its date and either
// its players or its scores from the other side. To count both would count it twice.
func disputedAmong(rows *Rows, alone []int, seed maphash.Seed) (disputed []int) {
	slices.Sort(alone)
	linesOf := map[view][]int{}
	for i := range rows.Len() {
		if _, isAlone := slices.BinarySearch(alone, rows.Line(i)); !isAlone {
			continue
		}
		row := rows.At(i)
		names, scores := Row{PlayedAt: row.PlayedAt}, Row{PlayedAt: row.PlayedAt}
		for _, s := range row.Seats {
			names.Seats = append(names.Seats, Seat{Name: s.Name, Team: s.Team})
			scores.Seats = append(scores.Seats, Seat{Team: s.Team, Place: s.Place, Score: s.Score})
		}
		for _, part := range []view{viewOf(names, seed), viewOf(scores, seed)} {
			linesOf[part] = append(linesOf[part], row.Line)
		}
	}
	for part, lines := range linesOf {
		if others := linesOf[part.mirrored()]; len(others) > when(part == part.mirrored(), 1) {
			disputed = append(disputed, lines...)
		}
	}
	slices.Sort(disputed)
	return slices.Compact(disputed)
}
