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

// A Simulation computes payouts for seats in the order they were played, and remembers each
// member's past in memory. It is how rates are tried before they are set.
type Simulation struct {
	rates    Rates
	zone     *time.Location
	streaks  map[int64]int
	meetings map[[2]int64][]time.Time
	days     map[int64]earnedOn
}

type earnedOn struct {
	day    int
	amount money.Amount
}

// Simulate starts a simulation with no past.
func (r Rates) Simulate(zone *time.Location) *Simulation {
	return &Simulation{
		rates: r, zone: zone, streaks: map[int64]int{}, meetings: map[[2]int64][]time.Time{}, days: map[int64]earnedOn{},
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

// Compute gives the next seat's payout.
func (sim *Simulation) Compute(s Seat) Lines {
	today := earnedOn{day: Day(s.At, sim.zone)}
	if last := sim.days[s.Player]; last.day == today.day {
		today = last
	}
	past := Past{Earned: today.amount}
	if s.Position == 0 {
		if s.Won {
			past.Wins = sim.streaks[s.Player] + 1
		}
		sim.streaks[s.Player] = past.Wins
	}
	since := RepeatsSince(s.At, sim.zone, s.Position == 0)
	for _, rival := range s.Rivals {
		pair := [2]int64{s.Player, rival}
		sim.meetings[pair] = append(sim.meetings[pair], s.At)
		for sim.meetings[pair][0].Before(since) {
			sim.meetings[pair] = sim.meetings[pair][1:]
		}
		past.Meetings = max(past.Meetings, len(sim.meetings[pair]))
	}
	lines := sim.rates.Compute(s.Performance, past)
	today.amount += lines.Total()
	sim.days[s.Player] = today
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
func (r Rates) TypicalWeek() (earned money.Amount) {
	sim := r.Simulate(time.UTC)
	for n := range 12 {
		s := Seat{
			At: time.Unix(int64(n/4*2*24*60*60), 0), Won: n%2 == 0,
			Rivals: []int64{int64(n % 4)}, Performance: Performance{Expected: HundredPercent / 2},
		}
		if s.Won {
			s.Score = HundredPercent
		}
		earned += sim.Compute(s).Total()
	}
	return earned
}
