// Package casualgame holds the rules of a Casual table: seats shop for borrowed bews,
// then battle in pairs, round after round. All that happens follows from a seed
// and the moves. It knows no people: whoever has not said Ready is played for.
package casualgame

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/period"
)

// The numbers of every mode.
const (
	MinSeats     = 4
	MaxSeats     = 8
	DefaultSeats = 6
	TeamSize     = battle.MaxBews
	RoundGold    = 10 // what is not spent is lost
	BuyPrice     = 3
	RerollPrice  = 1
)

// A Mode sets how long a table lasts, and who is on a side.
type Mode string

// The modes.
const (
	Standard Mode = "standard"
	Short    Mode = "short"
	Teams    Mode = "teams"
	// Daily is today's run: a short table for one person, in the first seat, with a twist.
	Daily Mode = "daily"
)

// Modes lists those that a table can be opened in.
func Modes() []Mode { return []Mode{Standard, Short, Teams} }

// Name is what players call the mode.
func (m Mode) Name() i18n.Message { return i18n.M("result.mode." + string(m)) }

// Rounds is the most that a table lasts.
func (m Mode) Rounds() int {
	if m == Short || m == Daily {
		return 6
	}
	return 12
}

// Lives is what each side starts with.
func (m Mode) Lives() int {
	if m == Short || m == Daily {
		return 3
	}
	return 5
}

// SideOf is the side of a seat. In teams, neighbours share one.
func (m Mode) SideOf(seat int) int {
	if m == Teams {
		return seat / 2
	}
	return seat
}

// Check refuses an unknown mode, or a number of seats that it cannot have.
func (m Mode) Check(seats int) error {
	err := cmp.Or(apperr.CheckChoice("mode", m, Modes()...), apperr.CheckRange("seats", seats, MinSeats, MaxSeats))
	if err == nil && m == Teams && seats%2 != 0 {
		return apperr.Invalid("table_teams_odd").At("seats")
	}
	return err
}

// A Table is the whole state of a game, its secrets included.
type Table struct {
	Mode  Mode   `json:"mode"`
	Seed  uint64 `json:"seed"`
	Round int    `json:"round"`
	Over  bool   `json:"over,omitempty"`
	Seats []Seat `json:"seats"`
	Sides []Side `json:"sides"`
	// Day and Twist are empty except in a daily run.
	Day   period.UTCDay `json:"day,omitempty"`
	Twist Twist         `json:"twist,omitempty"`
}

// A Seat is one shop and one team.
type Seat struct {
	// Version rises with each move and each round. A move names the one that it was made on.
	Version int   `json:"version"`
	Last    Move  `json:"last,omitzero"`
	Gold    int   `json:"gold"`
	Rerolls int   `json:"rerolls,omitempty"`
	Shop    Shop  `json:"shop"`
	Team    Team  `json:"team,omitempty"`
	Ready   bool  `json:"ready,omitempty"`
	Rival   Rival `json:"rival"`
	// Fielded is the team of the last battle, which is all that the others know.
	Fielded Team            `json:"fielded,omitempty"`
	Record  []match.Outcome `json:"record,omitempty"`
	// Points are what its battles have scored, which is what ranks a daily run.
	Points int `json:"points,omitempty"`
}

// A Side is a seat, or a pair that shares its lives.
type Side struct {
	Lives int `json:"lives"`
	Wins  int `json:"wins"`
	// Fell is the round in which the last life went.
	Fell int `json:"fell,omitempty"`
}

// New deals the first round.
func New(mode Mode, seats int, seed uint64) (*Table, error) {
	if err := mode.Check(seats); err != nil {
		return nil, err
	}
	return start(&Table{Mode: mode, Seed: seed, Seats: make([]Seat, seats)}), nil
}

// NewDaily deals the first round of a daily run.
func NewDaily(day period.UTCDay, seed uint64) *Table {
	return start(&Table{Mode: Daily, Seed: seed, Seats: make([]Seat, DefaultSeats), Day: day, Twist: TwistOf(day)})
}

func start(t *Table) *Table {
	t.Sides = slices.Repeat([]Side{{Lives: t.Mode.Lives()}}, t.Mode.SideOf(len(t.Seats)-1)+1)
	t.deal()
	return t
}

// Side is the one that a seat is on.
func (t *Table) Side(seat int) *Side { return &t.Sides[t.Mode.SideOf(seat)] }

// Alive reports whether a seat's side has a life left.
func (t *Table) Alive(seat int) bool { return t.Side(seat).Lives > 0 }

// plays reports whether a seat takes part in the round. In a daily run the regulars
// play on without lives, so that who meets whom does not depend on how the person does.
func (t *Table) plays(seat int) bool { return t.Alive(seat) || t.Mode == Daily && seat != 0 }

func (t *Table) living() (seats []int) {
	for seat := range t.Seats {
		if t.plays(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// A purpose keeps the dice of one thing apart from those of another.
type purpose int

const (
	forShop purpose = iota
	forPairing
	forBattle
)

// dice are those of one purpose in this round, so that no seat's moves change another's luck.
func (t *Table) dice(p purpose, keys ...int) *bew.Dice {
	d := bew.NewDice(t.Seed)
	for _, key := range append([]int{t.Round, int(p)}, keys...) {
		d = bew.NewDice(d.Uint64() + uint64(key))
	}
	return d
}

// A Finish is how a seat stands, and at the end how it finished.
type Finish struct {
	// Place is from one. Tied sides share the better one.
	Place      int
	Monopolies int
	Eliminated bool
}

// Finish places a seat by lives, then by who fell last, then by wins.
func (t *Table) Finish(seat int) Finish {
	own, place := t.Side(seat), 1
	for _, other := range t.Sides {
		if cmp.Or(other.Lives-own.Lives, other.Fell-own.Fell, other.Wins-own.Wins) > 0 {
			place++
		}
	}
	return Finish{Place: place, Monopolies: len(t.Seats[seat].Fielded.Monopolies()), Eliminated: own.Lives == 0 && place > 1}
}
