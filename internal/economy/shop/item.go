package shop

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/cosmetic"
	"github.com/placar/placar/internal/rules/money"
)

// An ItemStatus is whether a member still has an item.
type ItemStatus string

// The statuses.
const (
	Owned    ItemStatus = "owned"
	Expired  ItemStatus = "expired"
	Revoked  ItemStatus = "revoked"
	Refunded ItemStatus = "refunded"
)

// Name gives the name of the status.
func (s ItemStatus) Name() i18n.Message { return i18n.M("item." + string(s)) }

// An Item is a product that a member has bought or won.
type Item struct {
	ID      id.Item
	Owner   id.Player
	Product Product
	Status  ItemStatus
	// Purchases counts renewals too, and Paid adds them up.
	Purchases int
	Paid      money.Amount
	Worn      bool
	// Granted reports whether Discord has given the role, and Unanswered whether a request for it went unanswered.
	// On an item that has ended, both together mean that the staff were told that the role cannot be taken back.
	Granted, Unanswered bool
	ObtainedAt          time.Time
	// EndsAt is a rental's one deadline, and zero for what is owned for good.
	EndsAt time.Time
}

const (
	itemColumns = `player_id, product_id, status, purchases, paid, worn, granted, asked, obtained_at, ends_at`
	selectItem  = `SELECT ` + itemColumns + `, i.id, ` + productColumns +
		` FROM items i JOIN products p ON p.id = product_id WHERE i.community_id = $1 `
)

func (i *Item) fields() []any {
	return []any{&i.Owner, &i.Product.ID, &i.Status, &i.Purchases, &i.Paid, &i.Worn, &i.Granted, &i.Unanswered, &i.ObtainedAt, &i.EndsAt}
}

func (i *Item) allFields() []any { return append(append(i.fields(), &i.ID), i.Product.fields()...) }

// itemsOf gives all that a member has or had, the latest first.
func itemsOf(tx *db.Tx, c id.Community, owner id.Player) ([]Item, error) {
	return db.All(tx, (*Item).allFields, selectItem+`AND player_id = $2 ORDER BY i.id DESC`, c, owner)
}

func (co *Checkout) item(item id.Item) (Item, error) {
	i, err := db.One(co.Tx, (*Item).allFields, selectItem+`AND i.id = $2`, co.Access.ID, item)
	return i, db.Missing(err, errNoItem)
}

var errNoItem = apperr.NotFound("item_unknown")

// Items reads all that a member has or had, the latest first; see currency.WalletOwner.
func (s *Service) Items(ctx context.Context, by actor.Actor, slug string, who community.Who) ([]Item, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Item, error) {
		a, holder, err := currency.AuthorizeWallet(tx, by, slug, who)
		if err != nil {
			return nil, err
		}
		return itemsOf(tx, a.ID, holder.ID)
	})
}

// owned is the item of a product that a member has now, or else the zero Item.
func owned(items []Item, p Product) Item {
	if i := slices.IndexFunc(items, func(i Item) bool { return i.Product.ID == p.ID && i.Status == Owned }); i >= 0 {
		return items[i]
	}
	return Item{}
}

// give makes a member the owner of a product, or extends their rental of it, and has them wear it.
func (co *Checkout) give(owner id.Player, p Product, paid money.Amount, purchases int) (Item, error) {
	items, err := itemsOf(co.Tx, co.Access.ID, owner)
	if err != nil {
		return Item{}, err
	}
	now := co.Tx.Now()
	i := cmp.Or(owned(items, p), Item{Owner: owner, Status: Owned, ObtainedAt: now})
	i.Product, i.Paid, i.Purchases, i.Worn = p, i.Paid+paid, i.Purchases+purchases, p.Kind.Wearable()
	if i.EndsAt.Before(now) {
		i.EndsAt = now
	}
	if i.EndsAt = i.EndsAt.AddDate(0, 0, p.RentalDays); p.RentalDays == 0 {
		i.EndsAt = time.Time{}
	}
	if i.ID == 0 {
		err = co.Tx.Row(`INSERT INTO items (`+itemColumns+
			`, community_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id`,
			append(i.fields(), co.Access.ID)...).Scan(&i.ID)
	}
	if err != nil {
		return i, err
	}
	return i, co.save(i)
}

// save stores an item, updates its owner's look, and queues the jobs that give its role and end its rental.
func (co *Checkout) save(i Item) error {
	if i.Worn {
		err := co.Tx.Exec(`UPDATE items SET worn = FALSE WHERE community_id = $1 AND player_id = $2 AND (SELECT kind
			FROM products WHERE id = product_id) = $3`,
			co.Access.ID, i.Owner, i.Product.Kind)
		if err != nil {
			return err
		}
	}
	err := co.Tx.Exec(`UPDATE items SET (`+itemColumns+`) = ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) WHERE id = $11`,
		append(i.fields(), i.ID)...)
	if err != nil {
		return err
	}
	if i.awaitsDiscord() {
		if err := jobs.Queue(co.Tx, RoleJob, int64(i.ID), co.Tx.Now()); err != nil {
			return err
		}
	}
	if i.Status == Owned && !i.EndsAt.IsZero() {
		if err := jobs.Queue(co.Tx, RentalJob, int64(i.ID), i.EndsAt); err != nil {
			return err
		}
	}
	return co.updateLook(i.Owner)
}

// updateLook works out a member's look from what they wear.
func (co *Checkout) updateLook(owner id.Player) error {
	items, err := itemsOf(co.Tx, co.Access.ID, owner)
	if err != nil {
		return err
	}
	return community.SetLook(co.Tx, co.Access.ID, owner, lookOf(items))
}

func lookOf(items []Item) (l cosmetic.Look) {
	for _, i := range items {
		if i.Worn {
			l = i.Product.ApplyTo(l)
		}
	}
	return l
}

// Wear puts on one of a member's emojis or colours, in place of the other, or
// takes it off; see Checkout.Customer.
func (s *Service) Wear(ctx context.Context, by actor.Actor, slug string, who community.Who, item id.Item, worn bool) (Item, error) {
	return Run(ctx, s.db, by, slug, community.Spend, func(co *Checkout) (Item, error) {
		m, err := co.Customer(who)
		if err != nil {
			return Item{}, err
		}
		i, err := co.item(item)
		if err != nil || i.Owner != m.ID || i.Status != Owned || !i.Product.Kind.Wearable() {
			return Item{}, cmp.Or(err, error(errNoItem))
		}
		i.Worn = worn
		return i, co.save(i)
	})
}

// Revoke takes an item from its owner and, if asked, gives back all that they paid.
func (s *Service) Revoke(ctx context.Context, by actor.Actor, slug string, item id.Item, refund bool) (Item, error) {
	return Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *Checkout) (Item, error) {
		i, err := co.item(item)
		if err != nil || i.Status != Owned {
			return i, cmp.Or(err, error(errNoItem))
		}
		status, kind := Revoked, notification.ItemRevoked
		if refund {
			status, kind = Refunded, notification.ItemRefunded
		}
		if err := co.end(&i, status, kind); err != nil {
			return i, err
		}
		return i, co.LogAndAnnounce("item_"+community.Action(status), i.Owner, i.Product.Name)
	})
}

// end takes an item away and tells its owner. A refund also puts it back in stock.
func (co *Checkout) end(i *Item, status ItemStatus, told notification.Kind) error {
	i.Status, i.Worn = status, false
	if status == Refunded {
		_, err := co.Post(ledger.Transfer{
			Source: ledger.Sink, Destination: ledger.Wallet(i.Owner), Amount: i.Paid,
			Reason: ledger.Refund, Cause: ledger.Cause("refund", int64(i.ID)), Note: i.Product.Name,
		})
		if err != nil {
			return err
		}
		if err := co.Tx.Exec(`UPDATE products SET stock = stock + $2 WHERE id = $1`, i.Product.ID, i.Purchases); err != nil {
			return err
		}
	}
	if err := co.save(*i); err != nil {
		return err
	}
	return co.Notify(told, i.Product.Name, i.Owner)
}
