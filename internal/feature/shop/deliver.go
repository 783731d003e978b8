package shop

import (
	"context"
	"errors"

	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/notice"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// ItemJob does whatever is due for an item: ends its rental, and has Discord
// give or take its role.
const ItemJob jobs.Kind = "shop.item"

// Roles is Discord, as far as the shop needs it.
type Roles interface {
	// Set gives a role or takes it away, and is safe to repeat. An error that is
	// not ErrRoleRefused is taken to be passing, and Set is tried again.
	Set(ctx context.Context, server, user, role string, held bool) error
}

// ErrRoleRefused is how Roles says that trying again is no use.
var ErrRoleRefused = errors.New("the role was refused for good")

// UseRoles lets communities with a Discord server sell roles. It comes before any other call.
func (s *Service) UseRoles(roles Roles) { s.roles = roles }

// awaitsDiscord reports whether Discord has yet to give or take the item's role.
func (i Item) awaitsDiscord() bool { return i.Product.Kind == Role && i.Granted != (i.Status == Owned) }

// Tend handles ItemJob. It calls Discord between two writes, never inside one.
func (s *Service) Tend(ctx context.Context, item int64) error {
	var due Item
	var server, user string
	err := s.withItem(ctx, id.Item(item), func(t *Till, i Item) error {
		owner, err := player.ByID(t.Tx, i.Owner)
		if err == nil && i.Status == Owned && !i.EndsAt.IsZero() && !i.EndsAt.After(t.Tx.Now()) {
			err = t.lapse(&i)
		}
		due, server, user = i, t.Access.DiscordServer, owner.DiscordID
		return err
	})
	if err != nil || !due.awaitsDiscord() {
		return err
	}
	if s.roles == nil {
		return errors.New("this server has no Discord bot to set roles")
	}
	held := due.Status == Owned
	outcome := s.roles.Set(ctx, server, user, due.Product.Value, held)
	if outcome != nil && !errors.Is(outcome, ErrRoleRefused) {
		return outcome
	}
	return s.withItem(ctx, due.ID, func(t *Till, i Item) error {
		if outcome != nil && held && i.Status == Owned {
			return t.end(&i, Refunded, notice.RoleRefused)
		}
		i.Granted = held && outcome == nil
		return t.save(i)
	})
}

// lapse ends a rental, and refunds a role that never arrived in all that time.
func (t *Till) lapse(i *Item) error {
	if i.awaitsDiscord() {
		return t.end(i, Refunded, notice.RoleRefused)
	}
	return t.end(i, Expired, notice.RentalEnded)
}

func (s *Service) withItem(ctx context.Context, item id.Item, work func(*Till, Item) error) error {
	return s.timed(ctx, `SELECT community_id FROM items WHERE id = $1`, int64(item), func(t *Till) error {
		i, err := t.item(item)
		if err != nil {
			return err
		}
		return work(t, i)
	})
}

// timed is a job's operation on the till of the community that a query names.
func (s *Service) timed(ctx context.Context, query string, key int64, work func(*Till) error) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		var c id.Community
		if err := tx.Row(query, key).Scan(&c); err != nil {
			return err
		}
		t, err := OpenForTimer(tx, c)
		if err != nil {
			return err
		}
		return work(t)
	})
}
