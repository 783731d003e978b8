package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

const (
	dailyCap, prestigeMinimum, price = 120, 150, 40
	seasonLength, week               = 5 * 24 * time.Hour, 7 * 24 * time.Hour
)

// A bank is the model of an economy on a league board, where every side is
// expected to score a half. It prices each result by reading all the earlier ones.
type bank struct {
	*Site
	*rand.Rand
	t        *testing.T
	ref      board.Ref
	names    []string
	members  []actor.Actor
	rental   shop.Product
	balances []int
	matches  []*duel
	ends     time.Time // of the season

	auction                shop.Auction
	leader, bid, returning int
}

type duel struct {
	id             id.Result
	at             time.Time
	players, goals [2]int
	paid           [2]int
	waived         [2]bool
	cancelled      bool
}

func TestBalancesEqualTheModelsAfterAnyMixOfOperations(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				b := newBank(t, s, seed)
				operations := []func(){b.play, b.play, b.play, b.play, b.play, b.play, b.edit, b.cancel, b.buy, b.raise, b.raise, b.prestige, b.reset, b.wait, b.wait}
				for step := range steps {
					operations[b.IntN(len(operations))]()
					for i, balance := range s.Balances("club", b.names...) {
						if int(balance) != b.balances[i] {
							t.Fatalf("after step %d %s has %d, and in the model %d", step, b.names[i], balance, b.balances[i])
						}
					}
				}
			})
		})
	}
}

func newBank(t *testing.T, s *Site, seed uint64) *bank {
	t.Helper()
	b := &bank{
		Site: s, Rand: rand.New(rand.NewPCG(seed, 1)), t: t, ref: s.Board("club/league", standing.League, board.Settings{}),
		names: []string{"Ana", "Bia", "Caio", "Dora"}, balances: make([]int, 4), ends: s.Clock.Now().Add(seasonLength),
	}
	for _, name := range b.names {
		b.members = append(b.members, s.Member("club", name, community.Ordinary))
	}
	s.Launch("club", func(e *economy.Settings) {
		e.Terms.DailyCap, e.PrestigeMinimum, e.SeasonDays, e.Halving = dailyCap, prestigeMinimum, 5, true
	})
	b.rental = s.Product("club", shop.Emoji, "🔥", shop.Offer{Price: price, RentalDays: 2})
	b.startAuction()
	return b
}

func (b *bank) startAuction() {
	lot := shop.Lot{Product: b.rental.ID, Opening: 5, LeastRaise: 5, EndsAt: b.Clock.Now().Add(70*time.Hour + 30*time.Minute)}
	b.auction, b.leader, b.bid, b.returning = Must(b.Shop.StartAuction(b.t.Context(), b.Operator, "club", lot))(b.t), -1, 0, 0
}

func (b *bank) invent(d *duel) result.Draft {
	order := b.Perm(len(b.names))
	// Ana tends to win, so that there are runs.
	d.players, d.goals = [2]int{min(order[0], order[1]), max(order[0], order[1])}, [2]int{b.IntN(5), b.IntN(2)}
	return Game(fmt.Sprintf("%s %d, %s %d", b.names[d.players[0]], d.goals[0], b.names[d.players[1]], d.goals[1]))
}

func (b *bank) play() {
	d := &duel{at: b.Clock.Now()}
	d.id = Must(b.Results.Report(b.t.Context(), b.Operator, b.ref, b.invent(d)))(b.t).ID
	b.matches = append(b.matches, d)
	b.pay(d)
}

func (b *bank) pay(d *duel) {
	for seat, who := range d.players {
		run, meetings, earned := 0, 1, 0
		for _, other := range b.matches {
			own := slices.Index(other.players[:], who)
			if own < 0 || other.cancelled || other == d {
				continue
			}
			if other.at.YearDay() == d.at.YearDay() {
				earned += other.paid[own]
			}
			if other.id > d.id {
				continue
			}
			if run++; other.goals[own] <= other.goals[1-own] {
				run = 0
			}
			if other.players == d.players && d.at.Sub(other.at) < week {
				meetings++
			}
		}
		amount := 5
		switch {
		case d.goals[seat] > d.goals[1-seat]:
			amount = 35 + 35*min(2*(run+1), 20)/100
		case d.goals[seat] == d.goals[1-seat]:
			amount = 15
		}
		factor := 10_000
		for ; meetings > 2; meetings-- {
			factor = factor * 3 / 4
		}
		d.paid[seat] = max(0, min(amount*factor/10_000, dailyCap-earned))
		b.balances[who] += d.paid[seat]
	}
}

func (b *bank) takeBack(d *duel) {
	for seat, who := range d.players {
		if !d.waived[seat] {
			b.balances[who] -= d.paid[seat]
		}
	}
}

// standing picks a result that stands, if the one that it tries does.
func (b *bank) standing() *duel {
	if len(b.matches) > 0 {
		if d := b.matches[b.IntN(len(b.matches))]; !d.cancelled {
			return d
		}
	}
	return nil
}

func (b *bank) cancel() {
	if d := b.standing(); d != nil {
		Must(b.Results.Cancel(b.t.Context(), b.Operator, result.Decision{Result: d.id}))(b.t)
		b.takeBack(d)
		d.cancelled = true
	}
}

func (b *bank) edit() {
	d := b.standing()
	if d == nil || d.waived != [2]bool{} {
		return
	}
	before := *d
	Must(b.Results.Edit(b.t.Context(), b.Operator, result.Decision{Result: d.id}, b.invent(d)))(b.t)
	if *d != before {
		b.takeBack(&before)
		b.pay(d)
	}
}

// expect requires the refusal that the model foresees, and reports whether there was none.
func (b *bank) expect(err error, refused bool, code string) bool {
	if refused && fault.Code(err) != code || !refused && err != nil {
		b.t.Fatalf("got %v; the model says %s: %v", err, code, refused)
	}
	return !refused
}

func (b *bank) buy() {
	who := b.IntN(len(b.names))
	if b.expect(Err(b.Shop.Buy(b.t.Context(), b.members[who], "club", community.Who{}, b.rental.ID, price)), b.balances[who] < price, "balance_too_low") {
		b.balances[who] -= price
	}
}

func (b *bank) raise() {
	who, amount := b.IntN(len(b.names)), b.bid+5+b.IntN(10)
	charge := amount
	if who == b.leader {
		charge -= b.bid
	}
	err := Err(b.Shop.Bid(b.t.Context(), b.members[who], "club", community.Who{}, b.auction.ID, money.Amount(amount)))
	if b.expect(err, b.balances[who] < charge, "balance_too_low") {
		if who != b.leader && b.leader >= 0 {
			b.balances[b.leader] += b.returning
			b.returning = 0
		}
		b.balances[who] -= charge
		b.leader, b.bid, b.returning = who, amount, b.returning+charge
	}
}

func (b *bank) prestige() {
	who, code := b.IntN(len(b.names)), "balance_too_low"
	if who == b.leader {
		code = "prestige_while_leading"
	}
	if b.expect(Err(b.Shop.Prestige(b.t.Context(), b.members[who], "club", community.Who{}, 0)), who == b.leader || b.balances[who] < prestigeMinimum, code) {
		b.balances[who] = 0
	}
}

func (b *bank) reset() {
	who := b.IntN(3 * len(b.names))
	if who >= len(b.names) {
		return
	}
	Must(b.Treasury.Reset(b.t.Context(), b.Operator, "club", community.Who{Name: b.names[who]}, "Because"))(b.t)
	if b.balances[who] = 0; who == b.leader {
		b.leader, b.bid, b.returning = -1, 0, 0
	}
	for _, d := range b.matches {
		if seat := slices.Index(d.players[:], who); seat >= 0 {
			d.waived[seat] = true
		}
	}
}

func (b *bank) wait() {
	b.Wait(time.Duration(b.IntN(30)) * time.Hour)
	if !b.Clock.Now().Before(b.ends) {
		for who, balance := range b.balances {
			b.balances[who] = min(balance, balance/2)
		}
		b.ends, b.returning = b.ends.Add(seasonLength), b.returning/2
	}
	if b.Clock.Now().After(b.auction.EndsAt) {
		b.startAuction()
	}
}
