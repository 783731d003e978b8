package main

import (
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/table"
)

// A player takes the turn of the first seat, where the person who presses Play sits.
type player func(*table.Table, *bew.Dice) error

func like(strength table.Strength) player {
	return func(t *table.Table, _ *bew.Dice) error { return t.Autoplay(0, strength) }
}

// random makes any move that is allowed until it can buy nothing more.
func random(t *table.Table, d *bew.Dice) error {
	s := &t.Seats[0]
	for !s.Ready {
		m := table.Move{Version: s.Version, Action: bew.Pick(d, table.Actions()), From: 1 + d.Roll(len(s.Shop)), To: d.Roll(table.TeamSize + 1)}
		if m.Action != table.Ready || s.Gold < table.BuyPrice {
			_ = t.Play(0, m) // a refusal changes nothing
		}
	}
	return nil
}

// A tally counts the player's wins, and the seats of anyone's that were placed first.
type tally struct{ wins, firsts, rounds int }

func simulate(mode table.Mode, p player, tables int, winners *census) (sum tally, err error) {
	d := bew.NewDice(uint64(winners.teams))
	for range tables {
		t, err := table.New(mode, table.DefaultSeats, d.Uint64())
		for err == nil && !t.Over {
			if t.Alive(0) {
				err = p(t, d)
			}
			if err == nil {
				_, err = t.Resolve()
			}
		}
		if err != nil {
			return sum, err
		}
		sum.rounds += t.Round
		if t.Finish(0).Place == 1 {
			sum.wins++
		}
		sum.firsts += winners.add(t)
	}
	return sum, nil
}

// A census counts what winning teams are made of.
type census struct {
	teams, monopolists int
	holding            map[table.Trait]int
}

func (c *census) add(t *table.Table) (added int) {
	for seat, s := range t.Seats {
		if finish := t.Finish(seat); finish.Place == 1 {
			c.teams, added = c.teams+1, added+1
			c.monopolists += min(finish.Monopolies, 1)
			for _, trait := range s.Fielded.Shared(1) {
				c.holding[trait]++
			}
		}
	}
	return added
}

func (c *census) commonest(kind table.TraitKind) (top table.Trait) {
	for trait, count := range c.holding {
		if trait.Kind == kind && count > c.holding[top] {
			top = trait
		}
	}
	return top
}
