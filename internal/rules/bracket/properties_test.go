package bracket_test

import (
	"cmp"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/matching"
)

// A run plays a tournament as its feature would.
type run struct {
	Tournament
	State
	tb     testing.TB
	random *rand.Rand
}

func start(tb testing.TB, n int, stages ...Stage) *run {
	tb.Helper()
	r := &run{tb: tb, random: rand.New(rand.NewPCG(uint64(n), 7)), Tournament: Tournament{
		Stages: stages, Entries: make([]Entry, n), Records: map[Slot]Record{}, StageRecords: make([]StageRecord, len(stages)),
	}}
	if err := cmp.Or(CheckStages(stages), Check(stages, r.Entries)); err != nil {
		tb.Fatal(n, err)
	}
	r.follow(false)
	return r
}

func (r *run) follow(keep bool) {
	if r.State = r.Tournament.State(); keep {
		if r.State = r.Keep(); len(r.Outdated(r.State)) > 0 {
			r.tb.Fatalf("%v are outdated though they were kept", r.Outdated(r.State))
		}
	}
	if r.DiscardStaleRounds(r.State) {
		r.State = r.Tournament.State()
	}
	for r.Sync(r.State); r.Current().NextRound != 0; r.Sync(r.State) {
		r.Add(r.Draw(r.Current()))
		r.State = r.Tournament.State()
	}
}

func (r *run) with(status Status) []Fixture {
	return slices.DeleteFunc(r.Fixtures(), func(f Fixture) bool { return f.Status != status })
}

// game gives random places. A knockout's draw has a winner named.
func (r *run) game(f Fixture, forfeits bool) (g Game) {
	for _, place := range r.random.Perm(len(f.Sides)) {
		g.Finishes = append(g.Finishes, Finish{Place: place + 1})
	}
	switch luck := r.random.IntN(20); {
	case len(f.Sides) > 2:
	case luck < 3:
		if g.Finishes[0].Place, g.Finishes[1].Place = 1, 1; r.Tournament.Stages[f.Stage-1].Format.Knockout() {
			g.Through = 1 + r.random.IntN(2)
		}
	case luck == 3 && forfeits:
		g.Finishes = []Finish{{Place: 2, Forfeited: true}, {Place: 2, Forfeited: true}}
	case luck == 4 && forfeits:
		g.Finishes[2-g.Winner()].Forfeited = true
	}
	return g
}

func (r *run) record(f Fixture, games ...Game) {
	record := r.Records[f.Slot]
	record.Games = games
	r.Records[f.Slot] = record
}

func (r *run) playReady(forfeits bool) {
	ready := r.with(Ready)
	if len(ready) == 0 {
		r.tb.Fatal("it is not finished, and nothing is ready")
	}
	for _, f := range ready {
		r.record(f, append(r.Records[f.Slot].Games, r.game(f, forfeits))...)
	}
	r.follow(false)
}

func (r *run) playOut() *run {
	for !r.Finished() {
		r.playReady(false)
	}
	return r
}

func (r *run) requirePlacings() {
	r.tb.Helper()
	seen := map[Entrant]bool{}
	for i, p := range r.Placings {
		if seen[p.Entrant] || p.Place != i+1 && p.Place != r.Placings[i-1].Place {
			r.tb.Fatalf("the placings are %v", r.Placings)
		}
		seen[p.Entrant] = true
	}
	if len(seen) != len(r.Entries) {
		r.tb.Fatalf("%d of %d are placed", len(seen), len(r.Entries))
	}
}

func eachSize(t *testing.T, least int, test func(n int)) {
	t.Helper()
	t.Parallel()
	for n := least; n <= 70 && !t.Failed(); n++ {
		if test(n); t.Failed() {
			t.Logf("with %d entrants", n)
		}
	}
}

func TestARoundRobinHasEveryMeetingOnceALeg(t *testing.T) {
	eachSize(t, 2, func(n int) {
		r := start(t, n, Stage{Format: RoundRobin, Legs: 1 + min(1, 40/n)})
		rounds := n - 1 + n%2
		met, busy, atHome := map[[3]int]int{}, map[[2]int]int{}, map[[2]int]int{}
		for _, f := range r.Fixtures() {
			home, away, leg := int(f.Sides[0]), int(f.Sides[1]), (f.Round-1)/rounds
			met[[3]int{leg, min(home, away), max(home, away)}]++
			busy[[2]int{f.Round, home}]++
			busy[[2]int{f.Round, away}]++
			atHome[[2]int{leg, home}]++
			atHome[[2]int{leg, away}]--
		}
		balances := slices.Collect(maps.Values(atHome))
		if want := r.Current().Legs * n * (n - 1) / 2; len(met) != want || len(r.Fixtures()) != want || len(busy) != 2*want ||
			slices.Max(balances) > 1 || slices.Min(balances) < -1 {
			t.Errorf("%d meetings, %d turns, and home less away is %v", len(met), len(busy), balances)
		}
	})
}

func TestSeedsMeetAsLateAsTheyCan(t *testing.T) {
	eachSize(t, 2, func(n int) {
		r := start(t, n, Stage{Format: SingleElimination})
		byes := len(r.with(Bye))
		for _, f := range r.with(Bye) {
			if int(f.Winner) > byes || f.Round != 1 {
				t.Errorf("seed %d has one of %d byes", f.Winner, byes)
			}
		}
		for !r.Finished() {
			for _, f := range r.with(Ready) {
				r.record(f, Game{Finishes: []Finish{{Place: 1}, {Place: 1}}, Through: 1 + slices.Index(f.Sides, slices.Min(f.Sides))})
			}
			r.follow(false)
		}
		for _, p := range r.Placings {
			if want := 1<<bits.Len(uint(p.Entrant-1))/2 + 1; p.Place != want {
				t.Errorf("seed %d is placed %d, want %d", p.Entrant, p.Place, want)
			}
		}
		if len(r.with(Played)) != n-1 {
			t.Errorf("%d fixtures were played", len(r.with(Played)))
		}
	})
}

func TestNobodyLeavesADoubleEliminationBeforeTwoLosses(t *testing.T) {
	eachSize(t, 2, func(n int) {
		r := start(t, n, Stage{Format: DoubleElimination, FinalBestOf: 3}).playOut()
		losses, met := map[Entrant]int{}, map[[2]Entrant]bool{}
		for _, f := range r.with(Played) {
			losses[f.Sides[0]+f.Sides[1]-f.Winner]++
			pair := [2]Entrant{slices.Min(f.Sides), slices.Max(f.Sides)}
			// The losers' bracket has 2k − 2 rounds, and its first half brings together only strangers.
			if met[pair] && f.Part == Losers && f.Round < min(bits.Len(uint(n-1)), 5) {
				t.Errorf("%v meet again in the losers' round %d", pair, f.Round)
			}
			met[pair] = true
		}
		for _, p := range r.Placings {
			if (losses[p.Entrant] == 2) == (p.Place == 1) || losses[p.Entrant] > 2 {
				t.Errorf("place %d has %d losses", p.Place, losses[p.Entrant])
			}
		}
		r.requirePlacings()
	})
}

func TestTwoOfAGroupAreInDifferentHalves(t *testing.T) {
	eachSize(t, 6, func(n int) {
		r := start(t, n, Stage{Format: RoundRobin, Groups: n / 3, Advance: 2}, Stage{Format: SingleElimination})
		r.playReady(false)
		knockout, groupOf := r.State.Stages[1], map[Entrant]int{}
		for _, q := range knockout.Field {
			groupOf[q.Entrant] = q.Group
		}
		halves, first := map[[2]int]bool{}, 1<<bits.Len(uint(len(knockout.Field)-1))/2
		for _, f := range knockout.Fixtures[:first] {
			for _, e := range f.Sides {
				if e.Known() {
					halves[[2]int{groupOf[e], 2 * (f.Number - 1) / first}] = true
				}
			}
		}
		if len(halves) != len(knockout.Field) {
			t.Errorf("the first round is %v", knockout.Fixtures[:first])
		}
	})
}

func TestHeatsAreEvenAndRepeatLittle(t *testing.T) {
	eachSize(t, 3, func(n int) {
		size := 3 + n%6
		r := start(t, n, Stage{Format: Heats, TableSize: size, Rounds: 2}).playOut()
		var sizes []int
		met := map[[2]Entrant]int{}
		for _, f := range r.Fixtures() {
			sizes = append(sizes, len(f.Sides))
			for i, a := range f.Sides {
				for _, b := range f.Sides[:i] {
					met[[2]Entrant{min(a, b), max(a, b)}]++
				}
			}
		}
		least, most := slices.Min(sizes), slices.Max(sizes)
		if least < MinTableSize || most > MaxTableSize || most-least > 1 {
			t.Errorf("the tables are %v", sizes)
		}
		if tables := len(sizes) / 2; tables > most && slices.Max(slices.Collect(maps.Values(met))) > 1 {
			t.Errorf("some meet again at %d tables of %d", tables, most)
		}
	})
}

// swissCost is the score of the bye, and then the squared differences, in half points. The bye is vertex n.
func swissCost(s StageState, round int) func(a, b int) int64 {
	n := len(s.Field)
	halves, met := make([]int64, n+1), map[[2]int]bool{}
	for _, f := range s.Fixtures {
		if f.Round >= round {
			continue
		}
		a, b := swissPair(f, n)
		met[[2]int{a, b}] = true
		if f.Winner.Known() {
			halves[f.Winner-1] += 2
		} else {
			halves[a], halves[b] = halves[a]+1, halves[b]+1
		}
	}
	return func(a, b int) int64 {
		switch {
		case met[[2]int{a, b}]:
			return matching.Forbidden
		case b == n:
			return halves[a] << 32
		default:
			return (halves[a] - halves[b]) * (halves[a] - halves[b])
		}
	}
}

func swissPair(f Fixture, n int) (a, b int) {
	if f.Status == Bye {
		return int(f.Winner) - 1, n
	}
	return int(slices.Min(f.Sides)) - 1, int(slices.Max(f.Sides)) - 1
}

func TestASwissRoundIsTheBestThatASearchFinds(t *testing.T) {
	t.Parallel()
	for n := 2; n <= 14; n++ {
		s := start(t, n, Stage{Format: Swiss, Rounds: n + 1}).playOut().Current()
		last := s.Fixtures[len(s.Fixtures)-1].Round
		for round := 2; round <= last+1; round++ {
			cost := swissCost(s, round)
			want, possible := cheapestBySearch(upTo(n+n%2), cost)
			var got int64
			for _, f := range s.Fixtures {
				if f.Round == round {
					got += cost(swissPair(f, n))
				}
			}
			if got != want || possible != (round <= last) || !s.Unpairable {
				t.Errorf("round %d of %d entrants costs %d, and the best %d", round, n, got, want)
			}
		}
	}
}

func TestSwissStartsWithHalvesAndSharesTheFirstSeat(t *testing.T) {
	r := start(t, 65, Stage{Format: Swiss}).playOut()
	seats := map[Entrant]string{}
	for _, f := range r.with(Played) {
		if f.Round == 1 && slices.Max(f.Sides)-slices.Min(f.Sides) != 32 {
			t.Errorf("%v meet first", f.Sides)
		}
		seats[f.Sides[0]] += "1"
		seats[f.Sides[1]] += "2"
	}
	uneven := 0
	for _, had := range seats {
		if strings.Contains(had, "111") || strings.Contains(had, "222") {
			uneven++
		}
	}
	if uneven > 2 || r.Current().Rounds != 7 {
		t.Errorf("the seats were %v", seats)
	}
}

func TestATournamentEndsWhateverGoesWrongOnTheWay(t *testing.T) {
	eachSize(t, 2, func(n int) {
		plans := [][]Stage{
			{{Format: SingleElimination, ThirdPlace: true, BestOf: 3}}, {{Format: DoubleElimination}}, {{Format: Swiss, Rounds: 3}},
			{{Format: RoundRobin, Groups: max(1, n/4)}, {Format: DoubleElimination}},
			{{Format: SingleElimination}, {Format: Swiss, Rounds: 2}, {Format: RoundRobin, Groups: max(1, n/16)}},
		}
		if n >= MinTableSize {
			plans = append(plans, []Stage{{Format: Heats, Rounds: 2, ByStanding: true}, {Format: SingleElimination}})
		}
		for _, stages := range plans {
			r := start(t, n, stages...)
			for troubles := 6; !r.Finished(); troubles-- {
				if r.playReady(true); troubles > 0 {
					r.trouble()
				}
				r.requireOneGameAtATime()
			}
			r.requirePlacings()
		}
	})
}

// trouble has someone withdraw, and then corrects or cancels a game.
func (r *run) trouble() {
	if entry := &r.Entries[r.random.IntN(len(r.Entries))]; r.random.IntN(3) == 0 && entry.WithdrewIn == 0 && !r.Finished() {
		entry.WithdrewIn = r.Current().Number
		r.follow(true)
	}
	played := slices.DeleteFunc(r.with(Played), func(f Fixture) bool { return len(r.Records[f.Slot].Games) == 0 })
	if len(played) == 0 {
		return
	}
	f := played[r.random.IntN(len(played))]
	r.record(f, []Game{r.game(f, true)}[:r.random.IntN(2)]...)
	r.Unkeep(f.Slot)
	r.follow(r.random.IntN(2) == 0)
}

func (r *run) requireOneGameAtATime() {
	for _, stage := range r.State.Stages {
		busy := map[Entrant]bool{}
		for _, f := range stage.Fixtures {
			for _, e := range f.Sides {
				if f.Open() && e.Known() && stage.Format.Knockout() {
					if busy[e] {
						r.tb.Fatalf("%d is twice in %v", e, stage.Fixtures)
					}
					busy[e] = true
				}
			}
		}
	}
}

func BenchmarkSwissRoundsOf1024(b *testing.B) {
	for b.Loop() {
		r := start(b, 1024, Stage{Format: Swiss})
		var slowest time.Duration
		for !r.Finished() {
			began := time.Now()
			r.playReady(false)
			slowest = max(slowest, time.Since(began))
		}
		b.ReportMetric(slowest.Seconds(), "s/slowest-round")
	}
}
