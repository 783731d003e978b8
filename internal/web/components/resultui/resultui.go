// Package resultui has the parts of a result that several areas show: feeds, pending reports, settings and XP.
package resultui

import (
	"cmp"
	"math"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
)

// A Line is one step of a seat's arithmetic, or one setting.
type Line struct {
	Label i18n.Message
	Text  string
}

// ActionPath is where a decision on a result is posted.
func ActionPath(r id.Result, action result.Action) string {
	return urls.Result(r) + "/" + string(action)
}

// ActionName is the label of a decision's button.
func ActionName(action result.Action) i18n.Message { return i18n.M("web.decide." + string(action)) }

// A Seat is one player's part in a result, with all that a page shows of it.
type Seat struct {
	result.Seat
	Outcome match.Outcome
	// Figures is nil unless the result, as it now reads, was settled.
	Figures *result.SeatBreakdown
	// Replayed is nil unless history has since moved the seat's ratings.
	Replayed *board.Change
}

// SeatsOf lists a result's seats, the best placed first and teammates together.
func SeatsOf(r result.Receipt) []Seat {
	seats, settled, last := make([]Seat, len(r.Seats)), r.Settlement(), match.Last(r.Seats)
	for i, s := range r.Seats {
		seats[i] = Seat{Seat: s, Outcome: match.Decide(s.Place, last)}
		if settled == nil || settled.Revision != r.Revision {
			continue
		}
		figures := &settled.Seats[i]
		seats[i].Figures = figures
		if i < len(r.Now) &&
			max(math.Abs(r.Now[i].Before-*figures.Before), math.Abs(r.Now[i].After-figures.After)) > standing.Precision {
			seats[i].Replayed = &r.Now[i]
		}
	}
	slices.SortStableFunc(seats, func(a, b Seat) int { return cmp.Or(a.Place-b.Place, a.Side-b.Side) })
	return seats
}

// Ending says what a result's scores leave out, from the view of the side that is listed first.
func Ending(r result.Receipt) i18n.Message { return r.Ending(SeatsOf(r)[0].Side) }

// Medal marks only winners: second of two is no podium.
func (s Seat) Medal() int {
	if s.Outcome == match.Won {
		return 1
	}
	return 0
}

// RatingChange is how far a result moved a seat's rating.
func RatingChange(f result.SeatBreakdown) float64 { return f.After - *f.Before }

// OwnAward is what the result pays its reader for their seat, or nil.
func OwnAward(r result.Receipt) *xp.Award {
	reader := r.Board.Access.Actor.Player
	if r.SeatOf(reader) < 0 {
		return nil
	}
	return r.Award(reader)
}

// linesOf picks the lines that are for the result itself, or the others.
func linesOf(award xp.Award, forResult bool) []xp.Line {
	return slices.DeleteFunc(slices.Clone(award.Lines), func(line xp.Line) bool { return line.ForResult() != forResult })
}
