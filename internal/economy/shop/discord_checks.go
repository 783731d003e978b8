package shop

import (
	"cmp"
	"context"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/discordserver"
)

// An order is a product on its way to a member, as read before the write.
type order struct {
	access  community.Access
	product Product
	buyer   id.Player
}

// checkRole asks Discord, before any money moves, whether a role could be given to
// whoever orders it. All else is left for the write to refuse.
func (s *Service) checkRole(ctx context.Context, read func(*db.Tx) (order, error)) error {
	var user string
	var renewal bool
	o, err := db.Read(ctx, s.db, func(tx *db.Tx) (order, error) {
		o, err := read(tx)
		if err != nil || o.product.Kind != Role {
			return o, err
		}
		ids, unknown := player.DiscordIDs(tx, []id.Player{o.buyer})
		items, err := itemsOf(tx, o.access.ID, o.buyer)
		user, renewal = ids[o.buyer], owned(items, o.product).ID != 0
		return o, cmp.Or(unknown, err)
	})
	if err != nil || user == "" || o.access.DiscordServer == "" {
		return err
	}
	in, err := s.servers.Server(ctx, o.access.DiscordServer)
	if err := cmp.Or(err, in.Assignable(o.product.Value)); err != nil {
		return err
	}
	m, err := s.servers.Member(ctx, in.ID, user)
	if err == nil && m.Has(o.product.Value) && !renewal {
		return apperr.Conflict("role_held_already")
	}
	return err
}

// checkCustomerRole is checkRole for the actor, or whomever an app names; see Checkout.Customer.
func (s *Service) checkCustomerRole(ctx context.Context, by actor.Actor, slug string,
	who community.Who, wanted func(*Checkout) (Product, error)) error {
	if !s.servers.Connected() {
		return nil
	}
	return s.checkRole(ctx, func(tx *db.Tx) (o order, err error) {
		if o.access, err = community.Authorize(tx, by, slug, community.Spend); err != nil {
			return o, err
		}
		co := unlocked(tx, o.access)
		m, err := co.Customer(who)
		if o.buyer = m.ID; err == nil {
			o.product, err = wanted(co)
		}
		return o, err
	})
}

// checkWinnerRole is checkRole for the leader of an auction.
func (s *Service) checkWinnerRole(ctx context.Context, auction id.Auction) error {
	return s.checkRole(ctx, func(tx *db.Tx) (o order, err error) {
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

// checkListing asks Discord whether the actor may list a role, or an emoji of the server's.
func (s *Service) checkListing(ctx context.Context, by actor.Actor, slug string, p Product) error {
	if emoji, ofServer := discordserver.ParseEmoji(strings.TrimSpace(p.Value)); ofServer && p.Kind == Emoji {
		return apperr.At("value", s.servers.StoreEmoji(ctx, by, slug, emoji))
	}
	if p.Kind == Role {
		return apperr.At("value", s.servers.ValidateRoles(ctx, by, slug, p.Value))
	}
	return nil
}
