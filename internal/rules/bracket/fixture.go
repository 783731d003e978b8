package bracket

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// A Slot is a fixture's place in a tournament. All its numbers are from one, and Group is zero outside a round robin.
type Slot struct {
	Stage, Group  int
	Part          Part
	Round, Number int
}

// A Part is one of a knockout's. It is empty for the early rounds of a single elimination, and in other formats.
type Part string

// The parts.
const (
	Winners    Part = "winners"
	Losers     Part = "losers"
	ThirdPlace Part = "third_place"
	Final      Part = "final"
)

// A Status is where a fixture stands.
type Status string

// The statuses.
const (
	Waiting Status = "waiting" // for a side to be known
	Ready   Status = "ready"
	Played  Status = "played"
	Bye     Status = "bye"
)

// A Game is one result of a fixture. It is stored as JSON.
type Game struct {
	// Finishes are in the order of the fixture's sides.
	Finishes []Finish `json:"finishes"`
	// Through is the side, from one, that was named the winner of a draw.
	Through int `json:"through,omitempty"`
}

// A Finish is how one side ended a game.
type Finish struct {
	Place     int          `json:"place"`
	Score     *score.Score `json:"score,omitempty"`
	Forfeited bool         `json:"forfeited,omitempty"`
}

// Winner is the one side, from one, that was placed first. It is zero if there is none.
func (g Game) Winner() (side int) {
	for i, f := range g.Finishes {
		if f.Place == 1 && side != 0 {
			return 0
		}
		if f.Place == 1 {
			side = i + 1
		}
	}
	return side
}

// Forfeit reports whether any side did not come.
func (g Game) Forfeit() bool {
	return slices.ContainsFunc(g.Finishes, func(f Finish) bool { return f.Forfeited })
}

// Drawn reports whether it was played, and nobody won it.
func (g Game) Drawn() bool { return g.Winner() == 0 && !g.Forfeit() }

// Equal reports whether two games ended alike.
func (g Game) Equal(other Game) bool { return reflect.DeepEqual(g, other) }

// A Fixture is a planned game, or a series of them, as it stands.
type Fixture struct {
	Slot
	Sides  []Entrant
	Status Status
	BestOf int
	// Outcome is how it stands as a whole: its one game, or a series with the games won as scores. It is empty before any game.
	Outcome Game
	// Winner is Unknown until it is decided, and Nobody if no one side won.
	Winner Entrant
	// Walkover says that a withdrawal decided it, and Kept that a ruling did.
	Walkover, Kept bool

	// sources are the fixtures from which its sides come.
	sources []Slot
}

// Open reports whether it is still to be decided.
func (f Fixture) Open() bool { return f.Status == Waiting || f.Status == Ready }

// Has reports whether an entrant is one of its sides.
func (f Fixture) Has(e Entrant) bool { return slices.Contains(f.Sides, e) }

// loser is Nobody after a bye, and where neither side came.
func (f Fixture) loser() Entrant {
	switch {
	case f.Status == Bye || f.Winner == Nobody:
		return Nobody
	case f.Winner == Unknown:
		return Unknown
	default:
		return f.Sides[1-slices.Index(f.Sides, f.Winner)]
	}
}

// add works out the fixture of a slot, and adds it to the stage.
func (p *play) add(slot Slot, sides []Entrant, sources ...Slot) Fixture {
	slot.Stage = p.Number
	f := Fixture{Slot: slot, Sides: sides, BestOf: p.bestOf(slot), sources: sources}
	record := p.Records[slot]
	if !slices.Equal(record.Sides, sides) {
		record = Record{}
	}
	switch {
	case slices.Contains(sides, Nobody):
		f.Status, f.Winner = Bye, slices.Max(sides)
	case slices.Contains(sides, Unknown):
		f.Status = Waiting
	default:
		p.decide(&f, record)
	}
	p.Fixtures = append(p.Fixtures, f)
	return f
}

func (p *play) decide(f *Fixture, record Record) {
	var decided bool
	f.Outcome, decided = series(record.Games, f.BestOf)
	if !decided && !record.Pending && !record.Kept && slices.ContainsFunc(f.Sides, p.withdrawn) {
		f.Outcome, f.Walkover, decided = p.walkover(f.Sides), true, true
	}
	if f.Status = Ready; decided {
		f.Status, f.Winner = Played, Nobody
		if side := cmp.Or(f.Outcome.Winner(), f.Outcome.Through); side != 0 {
			f.Winner = f.Sides[side-1]
		}
	}
	if record.Kept && record.Winner != f.Winner {
		f.Status, f.Winner, f.Kept = Played, record.Winner, true
	}
}

func (p *play) walkover(sides []Entrant) (g Game) {
	for _, e := range sides {
		finish := Finish{Place: 1}
		if p.withdrawn(e) {
			finish = Finish{Place: 2, Forfeited: true}
		}
		g.Finishes = append(g.Finishes, finish)
	}
	return g
}

// series sums up a fixture's games. A side that does not come forfeits all of it.
func series(games []Game, bestOf int) (outcome Game, decided bool) {
	if len(games) == 0 {
		return outcome, false
	}
	if i := slices.IndexFunc(games, Game.Forfeit); i >= 0 || bestOf == 1 {
		return games[max(i, 0)], true
	}
	var wins [2]int
	for _, g := range games {
		if side := cmp.Or(g.Winner(), g.Through); side != 0 {
			wins[side-1]++
		}
	}
	for side, won := range wins {
		finish := Finish{Place: 1, Score: new(score.Score(won) * score.One)}
		if won < wins[1-side] {
			finish.Place = 2
		}
		outcome.Finishes = append(outcome.Finishes, finish)
	}
	lead, left := max(wins[0]-wins[1], wins[1]-wins[0]), bestOf-len(games)
	return outcome, lead > left || left <= 0
}

// RoundName names a fixture's round, such as "Semi-finals" or "Losers' round 2".
func (s StageState) RoundName(slot Slot) i18n.Message {
	rounds := log2(len(s.Field))
	switch left := rounds - slot.Round; {
	case slot.Part == Final && left < -1:
		return i18n.M("tournament.round.final_again")
	case slot.Part != "":
		return i18n.M("tournament.round."+string(slot.Part)).Int("Round", slot.Round)
	case s.Format.Knockout() && left == 1:
		return i18n.M("tournament.round.semi_finals")
	case s.Format.Knockout() && left == 2:
		return i18n.M("tournament.round.quarter_finals")
	default:
		return i18n.M("tournament.round.numbered").Int("Round", slot.Round)
	}
}
