package shop

import (
	"cmp"
	"context"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/discordserver"
)

// The jobs of an item. RoleJob calls Discord, outside any transaction.
const (
	RentalJob jobs.Kind = "shop.rental"
	RoleJob   jobs.Kind = "shop.role"
)

// awaitsDiscord reports whether Discord has yet to give or take the item's role.
func (i Item) awaitsDiscord() bool {
	if i.Status == Owned {
		return i.Product.Kind.DeliveredInDiscord() && !i.Granted
	}
	return i.Granted || i.Unanswered
}

// EndRental handles RentalJob. A role that never arrived in all that time is refunded.
func (s *Service) EndRental(ctx context.Context, item int64) error {
	return s.withItem(ctx, id.Item(item), func(co *Checkout, i Item) error {
		switch {
		case i.Status != Owned || i.EndsAt.IsZero() || i.EndsAt.After(co.Tx.Now()):
			return nil
		case i.awaitsDiscord():
			return co.end(&i, Refunded, notification.RoleRefused)
		default:
			return co.end(&i, Expired, notification.RentalEnded)
		}
	})
}

// SyncRole handles RoleJob. If the item is owned, it has Discord give the role, even a second time.
// If the item has ended, it has Discord take the role away.
func (s *Service) SyncRole(ctx context.Context, item int64) error {
	var before Item
	var server, user string
	err := s.withItem(ctx, id.Item(item), func(co *Checkout, i Item) error {
		owner, err := player.ByID(co.Tx, i.Owner)
		before, server, user = i, co.Access.DiscordServer, owner.DiscordID
		if err != nil {
			return err
		}
		if i.Status != Owned {
			return co.Tx.Row(`SELECT COALESCE(NULLIF(role_holder, ''), $2) FROM items WHERE id = $1`, i.ID, user).Scan(&user)
		}
		return co.Tx.Exec(`
			UPDATE items SET asked = asked OR NOT granted, role_holder = COALESCE(NULLIF($2, ''), role_holder) WHERE id = $1`,
			i.ID, user)
	})
	if err != nil || !before.Product.Kind.DeliveredInDiscord() || before.Status != Owned && !before.awaitsDiscord() {
		return err
	}
	var discordErr error = guild.ErrNotInServer
	if user != "" {
		discordErr = s.requestDelivery(ctx, server, user, before)
	}
	if discordErr != nil && !guild.IsPermanent(discordErr) {
		return discordErr
	}
	var removeErr error
	err = s.withItem(context.WithoutCancel(ctx), before.ID, func(co *Checkout, i Item) error {
		removeErr = nil
		if errors.Is(discordErr, discordserver.ErrRoleGone) {
			i.Product.Listing = Retired
			if err := co.saveProduct(i.Product); err != nil {
				return err
			}
		}
		switch {
		case before.Status != Owned && errors.Is(discordErr, guild.ErrDenied):
			removeErr = discordErr
			return co.warnOnce(i)
		case before.Status != Owned:
			i.Granted, i.Unanswered = false, false
			if err := co.Tx.Exec(`UPDATE items SET role_holder = '' WHERE id = $1`, i.ID); err != nil {
				return err
			}
		case discordErr == nil:
			i.Granted, i.Unanswered = true, false
		case i.Status == Owned && !i.Granted:
			i.Unanswered = false
			return co.end(&i, Refunded, notification.RoleRefused)
		default:
			return nil // giving it again failed, which is no reason for a refund
		}
		return co.save(i)
	})
	return cmp.Or(err, removeErr)
}

// requestDelivery asks Discord to give or take the role. If Discord refuses to give it, and an earlier request
// went unanswered, it checks whether the member has the role after all.
func (s *Service) requestDelivery(ctx context.Context, server, user string, i Item) error {
	delivery := kinds[i.Product.Kind].discord
	discordErr := delivery.set(s.servers, ctx, server, user, i.Product.Value, i.Status == Owned)
	if i.Status != Owned || !i.Unanswered || !errors.Is(discordErr, guild.ErrDenied) {
		return discordErr
	}
	m, err := s.servers.Member(ctx, server, user)
	if err != nil || delivery.has(m, i.Product.Value) {
		return err
	}
	return discordErr
}

// warnOnce tells the staff of a role that cannot be taken back. Otherwise an item is never
// both granted and unanswered, so marking it as both records that they were told.
func (co *Checkout) warnOnce(i Item) error {
	first, err := co.Tx.Changed(`UPDATE items SET asked = TRUE, granted = TRUE WHERE id = $1 AND NOT (asked AND granted)`, i.ID)
	if err != nil || !first {
		return err
	}
	return guild.WarnStaff(co.Tx, co.Access, notification.RoleStuck,
		community.Event{Action: "role_stuck", Player: i.Owner, Detail: i.Product.Name})
}

// Restore has Discord give a member again the roles that they own and lack, as after leaving and returning.
func Restore(tx *db.Tx, c id.Community, owner id.Player, roles []string) error {
	items, err := itemsOf(tx, c, owner)
	if err != nil {
		return err
	}
	for _, i := range items {
		delivery := kinds[i.Product.Kind].discord
		if delivery != nil && i.Status == Owned && i.Granted && !delivery.has(discordserver.Member{Roles: roles}, i.Product.Value) {
			if err := jobs.Queue(tx, RoleJob, int64(i.ID), tx.Now()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) withItem(ctx context.Context, item id.Item, work func(*Checkout, Item) error) error {
	return s.runJob(ctx, `SELECT community_id FROM items WHERE id = $1`, int64(item), func(co *Checkout) error {
		i, err := co.item(item)
		if err != nil {
			return err
		}
		return work(co, i)
	})
}

// runJob is a job's operation on the Checkout of the community that a query names.
func (s *Service) runJob(ctx context.Context, query string, key int64, work func(*Checkout) error) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		var c id.Community
		if err := tx.Row(query, key).Scan(&c); err != nil {
			return err
		}
		co, err := OpenForJob(tx, c)
		if err != nil {
			return err
		}
		return work(co)
	})
}
