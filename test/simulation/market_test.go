package simulation

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/money"
	. "github.com/placar/placar/test/apptest"
)

// An offer is the one trade that is open.
type offer struct {
	market.Trade
	auctions [2]auctionModel
	expires  time.Time
	// lapsed says that one of its bews has left.
	lapsed bool
}

type auctionModel struct {
	owner *person
	bews  []*pet
	cards []string
	rewbs int
}

func (w *world) twoMembers() (a, b *person) {
	order := w.Perm(len(w.members))
	return w.members[order[0]], w.members[order[1]]
}

// withdraw takes a bew off the market, and out of the offer.
func (w *world) withdraw(b *pet) {
	if b.price = 0; w.offer != nil && slices.Contains(slices.Concat(w.offer.auctions[0].bews, w.offer.auctions[1].bews), b) {
		w.offer.lapsed = true
	}
}

func (w *world) send() {
	from, to := w.twoMembers()
	amount := 1 + w.IntN(2000)
	foreseen := refusals{"trading_locked": !w.mayTrade(from), "too_few_rewbs": w.lacks(from, amount)}
	if took(w, foreseen, func(ctx context.Context) (money.Amount, error) {
		return w.Market.Send(ctx, w.actors[from], to.name, money.Amount(amount))
	}) {
		from.rewbs, to.rewbs = from.rewbs-amount, to.rewbs+amount
	}
}

func (w *world) list() {
	if len(w.alive) == 0 {
		return
	}
	b, price := pick(w, w.alive), 1+w.IntN(900)
	seller := b.owner
	if took(w, refusals{"trading_locked": !w.mayTrade(seller)}, func(ctx context.Context) (collection.Bew, error) {
		return w.Market.List(ctx, w.actors[seller], b.id, money.Amount(price))
	}) {
		w.withdraw(b)
		b.price = price
	}
}

func (w *world) buyBew() {
	p := pick(w, w.members)
	listed := where(w.alive, func(b *pet) bool { return b.price > 0 && b.owner != p })
	if len(listed) == 0 {
		return
	}
	b := pick(w, listed)
	price := b.price
	if took(w, refusals{"trading_locked": !w.mayTrade(p), "too_few_rewbs": w.lacks(p, price)},
		func(ctx context.Context) (collection.Bew, error) {
			return w.Market.Buy(ctx, w.actors[p], b.id, money.Amount(price))
		}) {
		w.withdraw(b)
		p.rewbs, b.owner.rewbs = p.rewbs-price, b.owner.rewbs+price
		b.owner, p.everOwned = p, append(p.everOwned, b.id)
	}
}

func (w *world) auctionOf(p *person) (l auctionModel, offered market.Offer) {
	l = auctionModel{owner: p, rewbs: 1 + w.IntN(300)}
	offered.Rewbs = money.Amount(l.rewbs)
	for _, b := range w.petsOf(p) {
		if b.price == 0 && w.oneIn(3) {
			l.bews, offered.Bews = append(l.bews, b), append(offered.Bews, b.id)
		}
	}
	for _, card := range slices.Sorted(maps.Keys(p.cards)) {
		if p.cards[card] > 0 && w.oneIn(6) {
			l.cards, offered.Cards = append(l.cards, card), append(offered.Cards, battle.Card(card))
		}
	}
	return l, offered
}

func (w *world) obstacles(o *offer) refusals {
	foreseen := refusals{}
	for _, l := range o.auctions {
		foreseen["trading_locked"] = foreseen["trading_locked"] || !w.mayTrade(l.owner)
		foreseen["trade_lacks_rewbs"] = foreseen["trade_lacks_rewbs"] || w.lacks(l.owner, l.rewbs)
	}
	return foreseen
}

// trade makes an offer, or answers the one that is open.
func (w *world) trade() {
	if w.offer != nil {
		w.confirm(w.offer)
		return
	}
	from, to := w.twoMembers()
	o, terms := &offer{expires: w.Clock.Now().Add(2 * day)}, market.Exchange{}
	o.auctions[0], terms.Give = w.auctionOf(from)
	o.auctions[1], terms.Get = w.auctionOf(to)
	var ok bool
	if o.Trade, ok = call(w, w.obstacles(o), func(ctx context.Context) (market.Trade, error) {
		return w.Market.Offer(ctx, w.actors[from], to.name, terms)
	}); ok {
		w.offer = o
	}
}

func (w *world) confirm(o *offer) {
	w.offer = nil
	by, foreseen := w.actors[o.auctions[1].owner], w.obstacles(o)
	foreseen["trade_unknown"] = o.lapsed || !w.Clock.Now().Before(o.expires)
	if !took(w, foreseen, func(ctx context.Context) (market.Trade, error) { return w.Market.Confirm(ctx, by, o.ID, o.Version) }) {
		if !foreseen["trade_unknown"] {
			Check(w.t, w.Market.Cancel(w.ctx, by, o.ID))
		}
		return
	}
	w.counts["swaps"]++
	for i, l := range o.auctions {
		to := o.auctions[1-i].owner
		l.owner.rewbs, to.rewbs = l.owner.rewbs-l.rewbs, to.rewbs+l.rewbs
		for _, b := range l.bews {
			b.owner, to.everOwned = to, append(to.everOwned, b.id)
		}
		for _, card := range l.cards {
			l.owner.cards[card]--
			to.cards[card]++
		}
	}
}
