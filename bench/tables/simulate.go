package main

import (
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
)

// A player takes the turn of the first seat, where the person who presses Play sits.
type player func(*casualgame.Table, *bew.Dice) error

func like(strength casualgame.Strength) player {
	return func(t *casualgame.Table, _ *bew.Dice) error { return t.Autoplay(0, strength) }
}

// random makes any move that is allowed until it can buy nothing more.
func random(t *casualgame.Table, d *bew.Dice) error {
	s := &t.Seats[0]
	for !s.Ready {
		m := casualgame.Move{
			Version: s.Version, Action: bew.Pick(d, casualgame.Actions()),
			From: 1 + d.Roll(len(s.Shop)), To: d.Roll(casualgame.TeamSize + 1),
		}
		if m.Action != casualgame.Ready || s.Gold < casualgame.BuyPrice {
			_ = t.Play(0, m) // a refusal changes nothing
		}
	}
	return nil
}

// A tally counts the player's wins, and the seats of anyone's that were placed first.
type tally struct{ wins, firsts, rounds int }

func simulate(mode casualgame.Mode, p player, tables int, winners *teamCounts) (sum tally, err error) {
	d := bew.NewDice(uint64(winners.teams))
	for range tables {
		t, err := casualgame.New(mode, casualgame.DefaultSeats, d.Uint64())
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

// A teamCounts counts what winning teams are made of.
type teamCounts struct {
	teams, monopolists int
	holding            map[casualgame.Trait]int
}

func (c *teamCounts) add(t *casualgame.Table) (added int) {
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

func (c *teamCounts) commonest(kind casualgame.TraitKind) (top casualgame.Trait) {
	for trait, count := range c.holding {
		if trait.Kind == kind && count > c.holding[top] {
			top = trait
		}
	}
	return top
}
