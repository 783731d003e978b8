package battle

import (
	"sync"

	"github.com/placar/placar/internal/rules/bew"
)

// A fight is a battle under way.
type fight struct {
	dice          bew.Dice
	sides         [2]side
	turn          int
	events        []Event
	attackState   attackState // the strike under way
	acting        *effect     // whose hook is running
	depth         int
	itemsDisabled bool // items do nothing
}

// fights keeps their memory between battles, so that one allocates only its events.
var fights = sync.Pool{New: func() any { return new(fight) }}

func (f *fight) run(teams *[2]Team, seed uint64) Outcome {
	*f = fight{dice: *bew.NewDice(seed), events: f.events[:0]}
	f.build(teams)
	for f.sendIn() && f.turn < MaxTurns {
		f.turn++
		f.startTurn()
		f.combat()
		f.endTurn()
	}
	return f.result()
}

func (f *fight) build(teams *[2]Team) {
	for i := range f.sides {
		f.sides[i].loadTeam(f, i, &teams[i])
	}
	f.everyone(func(u *unit) { u.at(beforeItems) })
	f.everyone(func(u *unit) {
		u.equip()
		u.at(built)
	})
}

func (f *fight) everyone(do func(*unit)) {
	for i := range f.sides {
		for _, u := range f.sides[i].line {
			do(u)
		}
	}
}

func (f *fight) field() [2]*unit { return [2]*unit{f.sides[0].active, f.sides[1].active} }

// sendIn fills the field, and reports whether both sides still have a bew.
func (f *fight) sendIn() bool {
	if len(f.sides[0].line) == 0 || len(f.sides[1].line) == 0 {
		return false
	}
	if f.turn == MaxTurns {
		return true
	}
	var fresh [2]bool
	for i := range f.sides {
		fresh[i] = f.sides[i].advance()
	}
	for i, u := range f.field() {
		if fresh[i] {
			u.at(entered)
			u.opponent().at(foeEntered)
		}
	}
	return true
}

func (f *fight) startTurn() {
	f.events = append(f.events, Event{Kind: Turn, Amount: int32(f.turn)})
	for _, u := range f.field() {
		u.at(turnStarts)
	}
}

func (f *fight) endTurn() {
	field := f.field()
	for _, u := range field {
		u.at(turnEnds)
	}
	for _, u := range field {
		u.turns++
		u.turnState = turnState{}
	}
	for _, u := range field {
		u.at(mayRetreat)
	}
	// The first has a second chance, since one retreat can prompt another.
	for _, u := range [...]*unit{field[0], field[1], field[0]} {
		u.retreat()
	}
	for _, u := range field {
		u.retreatRule = retreatRule{}
	}
}

func (f *fight) result() Outcome {
	outcome := Outcome{Winner: Draw, Turns: f.turn, Standing: [2]int{len(f.sides[0].line), len(f.sides[1].line)}}
	health0, full0 := f.sides[0].health()
	health1, full1 := f.sides[1].health()
	end := Event{Kind: Tie}
	if lead := health0*full1 - health1*full0; lead != 0 {
		outcome.Winner = 0
		if lead < 0 {
			outcome.Winner = 1
		}
		outcome.Bonus = f.sides[outcome.Winner].prizeBonus.bonus(outcome.Prize())
		end = Event{Kind: Win, Side: uint8(outcome.Winner), Amount: int32(outcome.Survivors())}
	}
	f.events = append(f.events, end)
	return outcome
}
