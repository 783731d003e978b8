// Package battle fights two teams of bews. A battle is a pure function of the
// teams, a version of the rules and a seed, and everything that shows one reads
// only its events.
//
// The loop is in fight.go and strike.go. Each personality, skill and card is a
// declaration whose hooks call the verbs of unit.go; the loop names none of them.
package battle

import (
	"fmt"

	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// Version numbers the rules. It rises whenever the same teams and seed could
// give other events. Stored battles keep their events, and so need no old rules.
const Version = 1

// The numbers of the loop itself.
const (
	MaxTurns        = 100 // then the greater share of health wins
	MaxDepth        = 8   // of hooks that set off hooks
	MaxStrikes      = 3   // that speed alone can give in a turn
	CriticalPercent = 5
	EdgePercent     = 20 // of attack, for each point of bew.Edge
	TurnsToRetreat  = 2  // on the field, before a bew may leave it
)

// Draw stands for the winner when there is none.
const Draw = -1

// A Battle is all that is stored and shown. It does not reveal its seed.
type Battle struct {
	Version int     `json:"version"`
	Teams   [2]Team `json:"teams"`
	Events  []Event `json:"events"`
	Outcome Outcome `json:"outcome"`
}

// An Outcome is how a battle ended.
type Outcome struct {
	Winner   int          `json:"winner"`   // 0, 1 or Draw
	Standing [2]int       `json:"standing"` // the bews that each side has left
	Turns    int          `json:"turns"`
	Bonus    money.Amount `json:"bonus,omitempty"` // the rewbs that the winner's skills and map add
}

// Survivors is how many bews the winner has left, which sets the stakes.
func (o Outcome) Survivors() int {
	if o.Winner == Draw {
		return 0
	}
	return o.Standing[o.Winner]
}

// Prize is what the winner of a staked duel is paid, bonus included.
func (o Outcome) Prize() money.Amount { return bew.WinRewbs*money.Amount(o.Survivors()) + o.Bonus }

// Fight plays a battle to its end. It refuses a team that Team.Check does.
func Fight(version int, teams [2]Team, seed uint64) (Battle, error) {
	if version != Version {
		return Battle{}, fmt.Errorf("battle: no rules of version %d", version)
	}
	for _, team := range teams {
		if err := team.Check(); err != nil {
			return Battle{}, err
		}
	}
	f := fights.Get().(*fight)
	defer fights.Put(f)
	outcome := f.run(&teams, seed)
	return Battle{Version: version, Teams: teams, Events: append([]Event(nil), f.events...), Outcome: outcome}, nil
}
