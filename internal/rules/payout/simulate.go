package payout

import (
	"time"

	"github.com/placar/placar/internal/rules/money"
)

// Day numbers the calendar day of a time in a zone, however many hours it has.
func Day(t time.Time, zone *time.Location) int {
	year, month, day := t.In(zone).Date()
	return int(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / (24 * 60 * 60))
}

// A Simulation prices seats in the order they were played, and remembers each
// member's past in memory. It is how terms are tried before they are set.
type Simulation struct {
	terms    Terms
	zone     *time.Location
	runs     map[int64]int
	meetings map[[2]int64][]time.Time
	days     map[int64]earnedOn
}

type earnedOn struct {
	day    int
	amount money.Amount
}

// Simulate starts a rehearsal with no past.
func (t Terms) Simulate(zone *time.Location) *Simulation {
	return &Simulation{
		terms: t, zone: zone, runs: map[int64]int{}, meetings: map[[2]int64][]time.Time{}, days: map[int64]earnedOn{},
	}
}

// A Seat is a performance with who did it, when, and against whom.
type Seat struct {
	Performance
	At     time.Time
	Player int64
	Won    bool
	// Rivals are the opponents or, for an entry, a number that stands for the board.
	Rivals []int64
}

// Price prices the next seat.
func (r *Simulation) Price(s Seat) Lines {
	today := earnedOn{day: Day(s.At, r.zone)}
	if last := r.days[s.Player]; last.day == today.day {
		today = last
	}
	past := Past{Earned: today.amount}
	if s.Position == 0 {
		if s.Won {
			past.Wins = r.runs[s.Player] + 1
		}
		r.runs[s.Player] = past.Wins
	}
	since := RepeatsSince(s.At, r.zone, s.Position == 0)
	for _, rival := range s.Rivals {
		pair := [2]int64{s.Player, rival}
		r.meetings[pair] = append(r.meetings[pair], s.At)
		for r.meetings[pair][0].Before(since) {
			r.meetings[pair] = r.meetings[pair][1:]
		}
		past.Meetings = max(past.Meetings, len(r.meetings[pair]))
	}
	lines := r.terms.Price(s.Performance, past)
	today.amount += lines.Total()
	r.days[s.Player] = today
	return lines
}

// RepeatsSince is the earliest time at which a result is a repeat of one at t.
func RepeatsSince(t time.Time, zone *time.Location, versus bool) time.Time {
	if versus {
		return t.Add(-RepeatDays*24*time.Hour + time.Millisecond)
	}
	year, month, day := t.In(zone).Date()
	start := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if Day(start, zone) != Day(t, zone) {
		start = start.Add(time.Hour) // the clocks skipped midnight
	}
	return start
}

// TypicalWeek is what an active member earns in a week where there is no history
// to go by: three evenings of four matches against equals, four opponents in
// all, and every other match won.
func (t Terms) TypicalWeek() (earned money.Amount) {
	r := t.Simulate(time.UTC)
	for n := range 12 {
		s := Seat{
			At: time.Unix(int64(n/4*2*24*60*60), 0), Won: n%2 == 0,
			Rivals: []int64{int64(n % 4)}, Performance: Performance{Expected: Whole / 2},
		}
		if s.Won {
			s.Score = Whole
		}
		earned += r.Price(s).Total()
	}
	return earned
}
