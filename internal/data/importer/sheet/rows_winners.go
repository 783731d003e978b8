package sheet

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// placeByWinners has the seats of a game show who won it, and reports whether their own places or scores allow that.
// It adds places only where scores alone would give the board another winner.
func (r *reader) placeByWinners(row Row, seats []Seat, winners []bool) bool {
	if !slices.Contains(winners, true) {
		return true
	}
	dropOwnScores(seats)
	if !slices.ContainsFunc(seats, func(s Seat) bool { return s.Place == 0 }) {
		best := slices.MinFunc(seats, func(a, b Seat) int { return a.Place - b.Place }).Place
		return slices.EqualFunc(seats, winners, func(s Seat, won bool) bool { return won == (s.Place == best) })
	}
	if !every(seats, Seat.hasScore) {
		placeSeats(seats, winners, 0)
		return slices.Contains(winners, false)
	}
	ahead, level, behind := compareWinners(seats, winners)
	differs := func(s Seat) bool { return *s.Score != *seats[0].Score }
	if ahead && behind || !slices.Contains(winners, false) && slices.ContainsFunc(seats, differs) {
		return false
	}
	if row.Tags == nil && ahead { // a tag may name another game, with other rules
		r.highestWon = append(r.highestWon, row.Line)
	} else if row.Tags == nil && behind {
		r.lowestWon = append(r.lowestWon, row.Line)
	}
	switch {
	case behind && (level || !r.options.lowestWinsInFile()):
		placeSeats(seats, winners, -1)
	case level, ahead && r.options.lowestWinsInFile():
		placeSeats(seats, winners, 1)
	}
	return true
}

// compareWinners reports whether some winner has more than some loser, as much, and less.
func compareWinners(seats []Seat, winners []bool) (ahead, level, behind bool) {
	var scoresOf [2][]score.Score
	for i, seat := range seats {
		if winners[i] {
			scoresOf[0] = append(scoresOf[0], *seat.Score)
		} else {
			scoresOf[1] = append(scoresOf[1], *seat.Score)
		}
	}
	won, lost := scoresOf[0], scoresOf[1]
	if lost == nil {
		return false, false, false
	}
	level = slices.Min(won) == slices.Max(lost) || slices.Max(won) == slices.Min(lost)
	return slices.Max(won) > slices.Min(lost), level, slices.Min(won) < slices.Max(lost)
}

// placeSeats puts the winners first, and the others by their scores: highest first for 1, lowest for -1, and level for 0.
func placeSeats(seats []Seat, winners []bool, direction score.Score) {
	var losing []score.Score
	for i, seat := range seats {
		if !winners[i] && direction != 0 {
			losing = append(losing, -direction**seat.Score)
		}
	}
	slices.Sort(losing)
	for i := range seats {
		switch {
		case winners[i]:
			seats[i].Place = 1
		case direction == 0:
			seats[i].Place = 2
		default:
			better, _ := slices.BinarySearch(losing, -direction**seats[i].Score)
			seats[i].Place = 2 + better
		}
	}
}

// placeByScores is for a file in which another score wins than on its board. Places that the file gives stay.
func placeByScores(seats []Seat, lowestWins bool) {
	if !every(seats, func(s Seat) bool { return s.hasScore() && s.Place == 0 }) {
		return
	}
	direction := score.Score(1 - when(lowestWins, 2))
	best := slices.MaxFunc(seats, func(a, b Seat) int { return cmp.Compare(direction**a.Score, direction**b.Score) })
	winners := make([]bool, len(seats))
	for i, seat := range seats {
		winners[i] = *seat.Score == *best.Score
	}
	placeSeats(seats, winners, direction)
}

// haveOwnScores is true of teammates who each have a score of their own, which is then not their side's.
func haveOwnScores(seats []Seat) bool {
	first := map[string]score.Score{}
	for _, seat := range seats {
		if seat.Team == "" || seat.Score == nil {
			continue
		}
		if theirs, met := first[seat.Team]; met && theirs != *seat.Score {
			return true
		}
		first[seat.Team] = *seat.Score
	}
	return false
}

func dropOwnScores(seats []Seat) {
	if haveOwnScores(seats) {
		for i := range seats {
			seats[i].Score = nil
		}
	}
}

// allowsADraw is false if one side is alone in first place, whichever score wins.
func allowsADraw(seats []Seat) bool {
	sharesFirstPlace := func(lowestWins bool) bool {
		sides := gameOf(Row{Seats: seats}, lowestWins).Sides
		return len(sides) < 2 || sides[1].Place == 1
	}
	return slices.ContainsFunc(seats, Seat.isOpen) || sharesFirstPlace(false) || sharesFirstPlace(true)
}

// readNamedWinners applies a cell that names one or more of a row's players, or a team.
func (r *reader) readNamedWinners(seats []Seat) {
	cell := r.cell(field.Winner)
	if notation.IsAbsent(cell) || len(seats) == 0 {
		return
	}
	named, winners := append(notation.AnyJoiner.Split(text.Key(cell)), text.Key(cell)), make([]bool, len(seats))
	for i, seat := range seats {
		winners[i] = slices.Contains(named, text.Key(cmp.Or(seat.Team, seat.Name)))
	}
	switch isOpen := seats[0].isOpen(); {
	case notation.ParseWord(cell) == notation.Drawn && !slices.Contains(winners, true):
		for i := 0; isOpen && i < len(seats); i++ {
			seats[i].Place = 1
		}
		if !allowsADraw(seats) {
			r.refuse(r.of(field.Winner), r.errWinnerDisagrees())
		}
	case !slices.Contains(winners, true):
		r.collectUnknown(r.of(field.Winner), asDraw)
		r.refuseCell(r.of(field.Winner), apperr.Invalid("sheet_result_invalid"))
	case isOpen && !slices.Contains(winners, false):
		r.refuseCell(r.of(field.Winner), apperr.Invalid("sheet_everyone_won"))
	case !r.placeByWinners(Row{Line: r.record.Line, Tags: r.tags(field.Tag)}, seats, winners):
		r.refuse(r.of(field.Winner), r.errWinnerDisagrees())
	}
}

func (r *reader) errWinnerDisagrees() *apperr.Error {
	return apperr.Invalid("sheet_winner_contradicted").With("Column", r.of(field.Winner).label())
}

// refuseOddWinners refuses the games whose winner has the lowest score where most have the highest, or the reverse.
func (r *reader) refuseOddWinners() {
	if len(r.highestWon) < len(r.lowestWon) {
		r.refuseRows(r.highestWon, r.errWinnerDisagrees())
	} else {
		r.refuseRows(r.lowestWon, r.errWinnerDisagrees())
	}
}
