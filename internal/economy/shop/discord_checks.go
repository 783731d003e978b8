package shop

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// An order is a product on its way to a member, as read before the write.
type order struct {
	access  community.Access
	product Product
	buyer   id.Player
}

// checkDelivery asks Discord, before any money moves, whether a product could be given to
// whoever orders it. All else is left for the write to refuse.
func (s *Service) checkDelivery(ctx context.Context, read func(*db.Tx) (order, error)) error {
	var user string
	var renewal bool
	o, err := db.Read(ctx, s.db, func(tx *db.Tx) (order, error) {
		o, err := read(tx)
		if err != nil || !o.product.Kind.DeliveredInDiscord() {
			return o, err
		}
		ids, err := player.DiscordIDs(tx, []id.Player{o.buyer})
		if err != nil {
			return o, err
		}
		items, err := itemsOf(tx, o.access.ID, o.buyer)
		user, renewal = ids[o.buyer], owned(items, o.product).ID != 0
		return o, err
	})
	if err != nil || user == "" || o.access.DiscordServer == "" {
		return err
	}
	in, err := s.servers.Server(ctx, o.access.DiscordServer)
	if err != nil {
		return err
	}
	delivery := kinds[o.product.Kind].discord
	if err := delivery.check(in, o.product.Value); err != nil {
		return err
	}
	m, err := s.servers.Member(ctx, in.ID, user)
	if err == nil && delivery.has(m, o.product.Value) && !renewal {
		return apperr.Conflict("role_held_already")
	}
	return err
}

// checkCustomerDelivery is checkDelivery for the actor, or whomever an app names; see Checkout.Customer.
func (s *Service) checkCustomerDelivery(ctx context.Context, by actor.Actor, slug string,
	who community.Who, wanted func(*Checkout) (Product, error)) error {
	if !s.servers.Connected() {
		return nil
	}
	return s.checkDelivery(ctx, func(tx *db.Tx) (o order, err error) {
		if o.access, err = community.Authorize(tx, by, slug, community.Spend); err != nil {
			return o, err
		}
		co := unlocked(tx, o.access)
		m, err := co.Customer(who)
		if err != nil {
			return o, err
		}
		o.buyer = m.ID
		o.product, err = wanted(co)
		return o, err
	})
}

// checkWinnerDelivery is checkDelivery for the leader of an auction.
func (s *Service) checkWinnerDelivery(ctx context.Context, auction id.Auction) error {
	return s.checkDelivery(ctx, func(tx *db.Tx) (o order, err error) {
		var c id.Community
		if err := tx.Row(`SELECT community_id FROM auctions WHERE id = $1`, auction).Scan(&c); err != nil {
			return o, err
		}
		if o.access, err = community.AuthorizeByID(tx, actor.Timer(), c, community.ManageEconomy); err != nil {
			return o, err
		}
		a, err := unlocked(tx, o.access).auction(auction)
		o.product, o.buyer = a.Prize, a.Leader.ID
		return o, err
	})
}

// unlocked is a Checkout that can only be read.
func unlocked(tx *db.Tx, a community.Access) *Checkout {
	return &Checkout{Book: ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}, Access: a}
}

// prepareListing asks Discord whether the actor may list a product, if its kind needs that.
func (s *Service) prepareListing(ctx context.Context, by actor.Actor, slug string, p Product) error {
	if check := kinds[p.Kind].prepareListing; check != nil {
		return apperr.At("value", check(ctx, s.servers, by, slug, p.Value))
	}
	return nil
}
