package simulation

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	. "github.com/placar/placar/test/apptest"
)

const prestigeMinimum, rent, seasonDays = 150, 40, 5

// A shopModel is the model of the community's shop.
type shopModel struct {
	rental     shop.Product
	seasonEnds time.Time

	auction shop.Auction
	closes  time.Time
	leader  *person
	// returning is what the leader would get back, which a season's end halves.
	leading, returning int
}

func (w *world) openShop() {
	w.Launch(slug, func(e *currency.Settings) {
		e.Rates.Base, e.Rates.Pool, e.Rates.DailyCap = base, pool, dailyCap
		e.PrestigeMinimum, e.SeasonDays, e.Halving = prestigeMinimum, seasonDays, true
	})
	w.seasonEnds = w.Clock.Now().Add(seasonDays * day)
	w.rental = w.Product(slug, shop.Emoji, "🔥", shop.Offer{Price: rent, RentalDays: 2})
	w.startAuction()
}

func (w *world) startAuction() {
	w.closes = w.Clock.Now().Add(70 * time.Hour)
	w.auction = Must(w.Shop.StartAuction(w.ctx, w.Operator, slug,
		shop.AuctionDraft{Product: w.rental.ID, Opening: 5, LeastRaise: 5, EndsAt: w.closes}))(w.t)
	w.leader, w.leading, w.returning = nil, 0, 0
}

func (w *world) buy() {
	p := pick(w, w.members)
	expected := refusals{"leading_for_product": p == w.leader, "balance_too_low": p.coins < rent}
	if took(w, expected, func(ctx context.Context) (shop.Purchase, error) {
		return w.Shop.Buy(ctx, w.actors[p], slug, community.Who{}, w.rental.ID, rent, "")
	}) {
		p.coins -= rent
	}
}

func (w *world) bid() {
	p, auction, amount := pick(w, w.members), w.auction.ID, w.leading+4+w.IntN(10)
	charge := amount
	if p == w.leader {
		charge -= w.leading
	}
	if !took(w, refusals{"balance_too_low": p.coins < charge, "bid_too_low": amount < w.leading+5},
		func(ctx context.Context) (shop.Auction, error) {
			return w.Shop.Bid(ctx, w.actors[p], slug, community.Who{}, auction, money.Amount(amount), "")
		}) {
		return
	}
	if p != w.leader && w.leader != nil {
		w.leader.coins += w.returning
		w.returning = 0
	}
	p.coins -= charge
	w.leader, w.leading, w.returning = p, amount, w.returning+charge
	if least := w.Clock.Now().Add(2 * time.Minute); w.closes.Before(least) {
		w.closes = least
	}
}

func (w *world) prestige() {
	p := pick(w, w.members)
	foreseen := refusals{"prestige_while_leading": p == w.leader, "balance_too_low": p.coins < prestigeMinimum}
	if took(w, foreseen, func(ctx context.Context) (currency.Wallet, error) {
		return w.Shop.Prestige(ctx, w.actors[p], slug, community.Who{}, 0)
	}) {
		p.coins = 0
	}
}

func (w *world) resetBalance() {
	p := pick(w, w.players())
	if took(w, nil, func(ctx context.Context) (currency.Wallet, error) {
		return w.EconomyAdmin.Reset(ctx, w.Operator, slug, p.who(), "Because")
	}) {
		if w.reset(p); p == w.leader {
			w.leader, w.leading, w.returning = nil, 0, 0
		}
	}
}

func (w *world) runShop() {
	for ; !w.Clock.Now().Before(w.seasonEnds); w.seasonEnds = w.seasonEnds.Add(seasonDays * day) {
		for _, p := range w.people {
			p.coins = min(p.coins, p.coins/2)
		}
		w.returning /= 2
		w.counts["halvings"]++
	}
	if !w.Clock.Now().Before(w.closes) {
		closed := Must(w.Shop.Auction(w.ctx, w.Operator, slug, w.auction.ID))(w.t)
		agree(w, "whether the auction sold", closed.Status == shop.Sold, w.leader != nil)
		w.startAuction()
	}
}

func (w *world) compareWallets(server *Site) {
	stored := map[string]int{}
	for _, h := range Must(server.EconomyAdmin.Holdings(w.ctx, w.Operator, slug, pagination.Request{Limit: pagination.MaxLimit}))(w.t).
		Items {
		stored[h.Player.Name] = int(h.Balance)
	}
	for _, p := range w.people {
		if p.mergedInto == nil {
			agree(w, p.name+"'s coins", stored[p.name], p.coins)
			delete(stored, p.name)
		}
	}
	agree(w, "the wallets of merged guests", len(stored), 0)
}
