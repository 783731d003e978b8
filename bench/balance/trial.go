package main

import (
	"slices"

	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// A bewPool is many summoned bews, which is what the trials draw from.
type bewPool []bew.ID

func breed(dice *bew.Dice) bewPool {
	all := make(bewPool, 200_000)
	for i := range all {
		all[i] = bew.Roll(dice)
	}
	return all
}

func (s bewPool) with(test func(bew.ID) bool) bewPool {
	if test == nil {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), func(id bew.ID) bool { return !test(id) })
}

// A trial sets teams that have something against teams that are as they come,
// whose bews have the same ranks in another order.
type trial struct {
	size     int
	chosen   int // how many of the team must pass test
	test     func(bew.ID) bool
	card     battle.Card
	ifItActs bool // only battles in which the card is played count
}

func geneTrials(test func(bew.ID) bool, secondSize int) [2]trial {
	return [2]trial{
		{size: battle.MaxBews, chosen: 1, test: test},
		{size: secondSize, chosen: secondSize, test: test},
	}
}

// themes are the teams without which some maps never act.
var themes = map[battle.Card]func(bew.ID) bool{
	"sky":     func(id bew.ID) bool { return id.Is(bew.Cloud) || id.Is(bew.Star) },
	"casino":  func(id bew.ID) bool { return id.Rank() == 7 },
	"factory": func(id bew.ID) bool { return id.Is(bew.Gear) },
}

func cardTrials(card battle.Card) [2]trial {
	first := trial{size: battle.MaxBews, card: card}
	if card.Kind() == battle.Item {
		return [2]trial{first, {size: 1, card: card}}
	}
	return [2]trial{first, {size: battle.MaxBews, chosen: battle.MaxBews, test: themes[card], card: card, ifItActs: true}}
}

// winRate is in percent, and counts a draw as half a win.
func (t trial) winRate(all bewPool, battles int) (float64, error) {
	dice, chosen := bew.NewDice(2), all.with(t.test)
	var byRank [bew.MaxRank + 1]bewPool
	for _, id := range all {
		byRank[id.Rank()] = append(byRank[id.Rank()], id)
	}
	points := 0.0
	for counted := 0; counted < battles; {
		var teams [2]battle.Team
		for i := range t.size {
			ours := bew.Pick(dice, all)
			if i < t.chosen {
				ours = bew.Pick(dice, chosen)
			}
			for side, id := range [...]bew.ID{ours, bew.Pick(dice, byRank[ours.Rank()])} {
				teams[side].Bews = slices.Insert(teams[side].Bews, dice.Roll(i+1), battle.Fighter{ID: id})
			}
		}
		t.deal(&teams[0], dice)
		fought, err := battle.Fight(battle.Version, teams, dice.Uint64())
		if err != nil {
			return 0, err
		}
		if t.ifItActs && !slices.ContainsFunc(fought.Events, func(e battle.Event) bool { return e.Kind == battle.Play }) {
			continue
		}
		counted++
		switch fought.Outcome.Winner {
		case 0:
			points++
		case battle.Draw:
			points += 0.5
		}
	}
	return 100 * points / float64(battles), nil
}

func (t trial) deal(team *battle.Team, dice *bew.Dice) {
	switch t.card.Kind() {
	case battle.Map:
		team.Map = t.card
	case battle.Response:
		team.Responses = []battle.Card{t.card}
	case battle.Item:
		team.Bews[dice.Roll(t.size)].Item = t.card
	}
}
