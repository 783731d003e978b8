package demo

import (
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// rewbsPlayers is how many of each club's members play Rewbs.
const rewbsPlayers = 5

// planRewbs has some members take up the game in the last week, and leaves Player
// a challenge and a trade to answer.
func (s *Site) planRewbs(ctx context.Context) []event {
	each := func(do func(context.Context, actor.Actor) error) func() error {
		return func() (err error) {
			for _, c := range s.clubs {
				for _, p := range c.people[:rewbsPlayers] {
					if err := do(ctx, p.actor); err != nil {
						return err
					}
				}
			}
			return nil
		}
	}
	events := []event{{7 * day, each(s.collect)}, {time.Hour, func() error { return s.deal(ctx) }}}
	for days := range 4 {
		events = append(events, event{time.Duration(days)*day + 22*time.Hour, each(s.playPracticeDuels)})
	}
	return events
}

// collect spends a player's level prizes on bews, cards and a hat, and makes a team of them.
func (s *Site) collect(ctx context.Context, by actor.Actor) error {
	hat := pick(s.random, bew.Hat.Cosmetics()[:4])
	if _, err := s.Collections.BuyCosmetic(ctx, by, string(hat), terms.Unseen); err != nil {
		return err
	}
	for range 2 {
		if _, err := s.Collections.OpenPack(ctx, by, nil); err != nil {
			return err
		}
	}
	own, err := s.Collections.Own(ctx, by)
	if err != nil {
		return err
	}
	for len(own.Bews) < battle.MaxBews && own.Balance >= own.SummonPrice {
		if _, err := s.Collections.Summon(ctx, by, nil); err != nil {
			return err
		}
		if own, err = s.Collections.Own(ctx, by); err != nil {
			return err
		}
	}
	if _, err := s.Collections.SetTeam(ctx, by, equip(own.Team, own.Cards.Cards())); err != nil {
		return err
	}
	_, err = s.Collections.Dress(ctx, by, own.Team.Bews[0].ID, bew.Outfit{Hat: hat})
	return err
}

func equip(team battle.Team, cards []battle.Card) battle.Team {
	for i, card := range cards {
		switch {
		case card.Kind() == battle.Map:
			team.Map = card
		case card.Kind() == battle.Item:
			team.Bews[i%len(team.Bews)].Item = card
		case len(team.Responses) < battle.MaxResponses:
			team.Responses = append(team.Responses, card)
		}
	}
	return team
}

func (s *Site) playPracticeDuels(ctx context.Context, by actor.Actor) error {
	if _, err := s.Wallets.Daily(ctx, by); err != nil {
		return err
	}
	_, err := s.Duels.Arena(ctx, by)
	return err
}

func (s *Site) deal(ctx context.Context) error {
	suitor := s.clubs[0].moderator()
	if _, err := s.Duels.Challenge(ctx, suitor, Player, true); err != nil {
		return err
	}
	theirs, err := s.Collections.Own(ctx, suitor)
	if err != nil {
		return err
	}
	_, err = s.Market.Offer(ctx, suitor, Player, market.Exchange{
		Give: market.Offer{Bews: []bew.ID{theirs.Bews[0].ID}, Cards: theirs.Cards.Cards()[:1]}, Get: market.Offer{Rewbs: 300},
	})
	if err != nil {
		return err
	}
	for _, seller := range s.clubs[1].people[:rewbsPlayers] {
		own, err := s.Collections.Own(ctx, seller.actor)
		if err != nil {
			return err
		}

		spare := own.Bews[len(own.Bews)-1].ID
		if _, err := s.Market.List(ctx, seller.actor, spare, money.Amount(100+60*spare.Rank())); err != nil {
			return err
		}
	}
	return nil
}
