package simulation

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
	. "github.com/placar/placar/test/apptest"
)

// A concurrentMarket has what the simulation lacks, races: a few players deal, breed, release
// and neglect their bews all at once. Its books count only what the answers said,
// and must match what is stored.
type concurrentMarket struct {
	*Site
	t       *testing.T
	players []actor.Actor
	names   []string

	mu    sync.Mutex
	alive map[bew.ID]int
	cards collection.Hand
	rewbs money.Amount
	done  map[string]int
}

func TestNoBewCardOrRewbAppearsOrVanishes(t *testing.T) {
	for seed := range (*seeds + 3) / 4 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				b := openConcurrentMarket(t, s)
				for round := range uint64(8) {
					var traders sync.WaitGroup
					for i := range b.players {
						traders.Go(func() { b.randomTrade(i, rand.New(rand.NewPCG(seed, 10*round+uint64(i)))) })
					}
					if round%2 == 1 { // bews flee while they are being dealt in
						s.Wait(11 * 24 * time.Hour)
					}
					traders.Wait()
					b.balance()
				}
				for _, kind := range []string{"swap", "buy", "breed", "release", "flee"} {
					if b.done[kind] == 0 {
						t.Errorf("the run had no %s: %v", kind, b.done)
					}
				}
			})
		})
	}
}

func openConcurrentMarket(t *testing.T, s *Site) *concurrentMarket {
	t.Helper()
	b := &concurrentMarket{
		Site: s, t: t, names: []string{"Ana", "Bia", "Caio", "Davi"},
		alive: map[bew.ID]int{}, cards: collection.Hand{}, done: map[string]int{},
	}
	b.players = s.Traders(b.names...)
	for _, who := range b.players {
		s.Grant(who, 200_000)
		for range 5 {
			b.alive[s.Summon(who)]++
			for _, card := range s.Pack(who) {
				b.cards[card]++
			}
		}
		b.rewbs += s.Collection(who).Balance
	}
	return b
}

// book records a step that went through. Any may be refused, since the others are moving too.
func (b *concurrentMarket) book(kind string, err error, rewbs money.Amount, born *collection.Bew, gone ...bew.ID) {
	if err != nil {
		if apperr.Code(err) == "" {
			b.t.Error(kind, err)
		}
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done[kind]++
	b.rewbs += rewbs
	if born != nil {
		b.alive[born.ID]++
	}
	for _, which := range gone {
		b.alive[which]--
	}
}

func (b *concurrentMarket) randomTrade(seat int, random *rand.Rand) {
	ctx, me := b.t.Context(), b.players[seat]
	lotOf := func(c collection.Collection) market.Offer {
		cards := c.Cards.Copies()
		lot := market.Offer{Cards: cards[:random.IntN(min(len(cards), 2)+1)], Rewbs: money.Amount(random.IntN(50))}
		if len(c.Bews) > 0 {
			lot.Bews = []bew.ID{c.Bews[random.IntN(len(c.Bews))].ID}
		}
		return lot
	}
	for range 14 {
		other := (seat + 1 + random.IntN(3)) % len(b.players)
		own, _ := b.Collections.Own(ctx, me)
		theirs, _ := b.Collections.Own(ctx, b.players[other])
		move, mine := random.IntN(8), lotOf(own)
		switch {
		case move == 0 || len(own.Bews) < 4:
			got, err := b.Collections.Summon(ctx, me, nil)
			b.book("summon", err, -got.Price, got.Bew)
		case move == 1:
			b.book("release", Err(b.Collections.Release(ctx, me, mine.Bews[0])), bew.ReleasePay, nil, mine.Bews[0])
		case move == 2:
			mate := max(0, slices.IndexFunc(own.Bews, func(m collection.Bew) bool {
				return bew.CheckPair(m.ID, mine.Bews[0]) == nil
			}))
			child, err := b.Collections.Breed(ctx, me, mine.Bews[0], own.Bews[mate].ID)
			b.book("breed", err, -bew.BreedPrice, &child, mine.Bews[0], own.Bews[mate].ID)
		case move == 3:
			b.book("list", Err(b.Market.List(ctx, me, mine.Bews[0], 40)), 0, nil)
		case move == 4:
			b.book("team", Err(b.Collections.SetTeam(ctx, me, equipped(own, mine.Bews[0]))), 0, nil)
		case move == 5:
			b.book("offer", Err(b.Market.Offer(ctx, me, b.names[other], market.Exchange{Give: mine, Get: lotOf(theirs)})), 0, nil)
		default:
			b.accept(me)
		}
	}
}

func equipped(c collection.Collection, which bew.ID) battle.Team {
	team := battle.TeamOf(which)
	for _, card := range c.Cards.Cards() {
		switch card.Kind() {
		case battle.Item:
			team.Bews[0].Item = card
		case battle.Map:
			team.Map = card
		case battle.Response:
			team.Responses = []battle.Card{card}
		}
	}
	return team
}

// accept takes the latest trade and the latest listing.
func (b *concurrentMarket) accept(me actor.Actor) {
	ctx := b.t.Context()
	if open, _ := b.Market.Trades(ctx, me); len(open) > 0 {
		t, err := b.Market.Confirm(ctx, me, open[0].ID, open[0].Version)
		b.book(map[bool]string{false: "confirm", true: "swap"}[t.Done], err, 0, nil)
	}
	if listed, _ := b.Market.Browse(ctx, market.Filter{}); len(listed.Items) > 0 {
		b.book("buy", Err(b.Market.Buy(ctx, me, listed.Items[0].ID, 40)), 0, nil)
	}
}

// balance compares the books with the collections. A bew may be missing only for a notice that it fled.
func (b *concurrentMarket) balance() {
	missing, cards, rewbs, fled := maps.Clone(b.alive), collection.Hand{}, money.Amount(0), 0
	for _, who := range b.players {
		c := b.Collection(who)
		rewbs += c.Balance
		for _, card := range c.Cards.Copies() {
			cards[card]++
		}
		for _, owned := range c.Bews {
			missing[owned.ID]--
		}
		for _, n := range Must(b.Inbox.List(b.t.Context(), who, pagination.Request{Limit: pagination.MaxLimit}))(b.t).Items {
			if n.Kind == notification.BewFled {
				fled++
			}
		}
	}
	b.done["flee"] = fled
	for which, count := range missing {
		if fled -= count; count < 0 {
			b.t.Errorf("%s has an owner too many", which)
		}
	}
	Equal(b.t, fled, 0)
	Equal(b.t, cards, b.cards)
	Equal(b.t, rewbs, b.rewbs)
	b.RequireSound()
}
