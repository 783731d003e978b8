package battle_test

import (
	"slices"
	"testing"

	. "github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// A trait changes a pet.
type trait func(*Fighter)

// pet has 10 attack, 10 speed and 100 health, and never misses or retreats.
func pet(traits ...trait) Fighter {
	f := Fighter{
		ID: bew.ID{
			Personality: bew.Brave, Race: bew.Miuxo, Sex: bew.Male, Color: bew.Red, Types: [2]bew.Type{bew.Book, bew.Book},
		},
		Extra: bew.Stats{Accuracy: 20, Resistance: 20},
	}
	for _, change := range traits {
		change(&f)
	}
	return f
}

func with(s bew.Skill) trait {
	return func(f *Fighter) { f.ID.Skills = bew.SkillsOf(append(f.ID.Skills.List(), s)...) }
}
func of(t bew.Type) trait           { return func(f *Fighter) { f.ID.Types = [2]bew.Type{t, t} } }
func being(p bew.Personality) trait { return func(f *Fighter) { f.ID.Personality = p } }
func painted(c bew.Color) trait     { return func(f *Fighter) { f.ID.Color = c } }
func holding(item Card) trait       { return func(f *Fighter) { f.Item = item } }
func attack(n int) trait            { return func(f *Fighter) { f.Extra.Attack = n - 10 } }
func speed(n int) trait             { return func(f *Fighter) { f.Extra.Speed = n - 10 } }
func accuracy(n int) trait          { return func(f *Fighter) { f.Extra.Accuracy = n - 80 } }
func health(n int) trait            { return func(f *Fighter) { f.Extra.Resistance = n - 80 } }

// ranked raises the rank by bonuses that Extra then takes back.
func ranked(rank int) trait {
	return func(f *Fighter) {
		for f.ID.Rank() < rank {
			f.ID.Bonus = f.ID.Bonus.Plus(bew.Stats{Attack: 1, Speed: 1, Accuracy: 1, Resistance: 3})
			f.Extra = f.Extra.Plus(bew.Stats{Attack: -1, Speed: -1, Accuracy: -1, Resistance: -3})
		}
	}
}

// wall lasts for many turns and does next to no harm.
func wall(traits ...trait) Fighter {
	return pet(append([]trait{attack(1), health(1000)}, traits...)...)
}

func team(bews ...Fighter) Team { return Team{Bews: bews} }

func playing(card Card, bews ...Fighter) Team {
	if card.Kind() == Map {
		return Team{Bews: bews, Map: card}
	}
	return Team{Bews: bews, Responses: []Card{card}}
}

// A scenario is a small battle, and a figure measured in it.
type scenario struct {
	ours, theirs Team
	measure      measure
	want         int
}

// A measure is given the same battle under many seeds.
type measure func(battles []Battle) int

// A sign picks out events.
type sign func(Event) bool

func us(kinds ...Kind) sign {
	return func(e Event) bool { return e.Side == 0 && slices.Contains(kinds, e.Kind) }
}

func them(kinds ...Kind) sign {
	return func(e Event) bool { return e.Side == 1 && slices.Contains(kinds, e.Kind) }
}

var (
	landsOnThem = them(Hit, StrongHit, WeakHit, Critical)
	aimedAtThem = them(Miss, Hit, StrongHit, WeakHit, Critical)
	anyStrike   = func(e Event) bool { return e.Kind.IsStrike() }
	anyTurn     = us(Turn)
)

// usual is the commonest value over the seeds, which leaves out critical hits.
func usual(value func(Battle) int) measure {
	return func(battles []Battle) (commonest int) {
		seen := map[int]int{}
		for _, b := range battles {
			v := value(b)
			if seen[v]++; seen[v] > seen[commonest] {
				commonest = v
			}
		}
		return commonest
	}
}

// none is the measure of an event that did not happen.
const none = -999

// after reads the first event with the second sign that follows one with the first.
func after(first, second sign, read func(Event) int) measure {
	return usual(func(b Battle) int {
		if i := slices.IndexFunc(b.Events, first); i >= 0 {
			if j := slices.IndexFunc(b.Events[i+1:], second); j >= 0 {
				return read(b.Events[i+1+j])
			}
		}
		return none
	})
}

func amountOf(e Event) int { return int(e.Amount) }
func healthOf(e Event) int { return int(e.Health) }
func sideOf(e Event) int   { return int(e.Side) }

func start(Event) bool { return true }

func amount(s sign) measure { return after(start, s, amountOf) }

func turn(number int32) sign {
	return func(e Event) bool { return e.Kind == Turn && e.Amount == number }
}

func tally(b Battle, s sign) (count int) {
	for _, e := range b.Events {
		if s(e) {
			count++
		}
	}
	return count
}

func count(s sign) measure { return usual(func(b Battle) int { return tally(b, s) }) }

// turnOf is the turn of the first event with the sign.
func turnOf(s sign) measure {
	return usual(func(b Battle) int {
		for e, scene := range b.Scenes() {
			if s(e) {
				return scene.Turn
			}
		}
		return none
	})
}

// percent is how many events there are with one sign for each hundred with another, to the nearest 5.
func percent(some, all sign) measure {
	return func(battles []Battle) int { return 5 * outOf(20, some, all)(battles) }
}

func outOf(parts int, some, all sign) measure {
	return func(battles []Battle) int {
		var part, whole int
		for _, b := range battles {
			part, whole = part+tally(b, some), whole+tally(b, all)
		}
		return (parts*part + whole/2) / whole
	}
}

func bonus() measure { return usual(func(b Battle) int { return int(b.Outcome.Bonus) }) }

func (s scenario) check(t *testing.T) {
	t.Helper()
	battles := make([]Battle, 1000)
	for seed := range battles {
		battles[seed] = fight(t, s.ours, s.theirs, uint64(seed))
	}
	if got := s.measure(battles); got != s.want {
		t.Errorf("measured %d, want %d", got, s.want)
	}
}

// checkAll runs scenarios, and fails if any of the required has none.
func checkAll[Key comparable](t *testing.T, required []Key, scenarios map[Key][]scenario, name func(Key) string) {
	t.Helper()
	for _, key := range required {
		if len(scenarios[key]) == 0 {
			t.Errorf("%s has no test", name(key))
		}
		for _, s := range scenarios[key] {
			t.Run(name(key), s.check)
		}
	}
}
