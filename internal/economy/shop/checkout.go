// Package shop sells what shows on the boards, and Discord roles, for a
// community's currency: at a price, or by auction.
package shop

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/watch"
)

// Service holds the operations of the shop.
type Service struct {
	db              *db.DB
	servers         *guild.Servers
	auctionVersions *watch.Versions[id.Community]
}

// New makes the service.
func New(d *db.DB, servers *guild.Servers) *Service {
	return &Service{db: d, servers: servers, auctionVersions: watch.New(d, auctionsVersion)}
}

// A Checkout is a community's economy, locked for one operation, such as a purchase or a refund. The community's lock
// keeps out other checkouts. All but a member's own spending lock its boards too, which keeps out settlements.
type Checkout struct {
	ledger.Book
	Access  community.Access
	Economy currency.Economy
}

// Open locks a community's economy for an actor with a right in it.
func Open(tx *db.Tx, by actor.Actor, slug string, right community.Right) (*Checkout, error) {
	a, err := community.Authorize(tx, by, slug, right)
	if err != nil {
		return nil, err
	}
	if right == community.Spend {
		return lockForSpending(tx, a)
	}
	return lock(tx, a)
}

// OpenForJob is Open for a job.
func OpenForJob(tx *db.Tx, c id.Community) (*Checkout, error) {
	a, err := community.AuthorizeByID(tx, actor.Timer(), c, community.ManageEconomy)
	if err != nil {
		return nil, err
	}
	return lock(tx, a)
}

func lock(tx *db.Tx, a community.Access) (*Checkout, error) {
	if _, err := board.LockAll(tx, a); err != nil {
		return nil, err
	}
	return newCheckout(tx, a)
}

// lockForSpending lets results settle meanwhile. That is safe because a transfer changes and checks a balance in one statement.
func lockForSpending(tx *db.Tx, a community.Access) (*Checkout, error) {
	if err := community.Lock(tx, a.ID); err != nil {
		return nil, err
	}
	if err := community.RequireReady(tx, a.ID); err != nil {
		return nil, err
	}
	if err := board.RedrawAfterCommit(tx, a.ID); err != nil { // since they show what is worn
		return nil, err
	}
	return newCheckout(tx, a)
}

func newCheckout(tx *db.Tx, a community.Access) (*Checkout, error) {
	e, err := currency.Load(tx, a.Community)
	return &Checkout{ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}, a, e}, err
}

// Run is an operation on a Checkout.
func Run[T any](ctx context.Context, d *db.DB, by actor.Actor, slug string,
	right community.Right, work func(*Checkout) (T, error)) (T, error) {
	return db.Write(ctx, d, func(tx *db.Tx) (none T, err error) {
		co, err := Open(tx, by, slug, right)
		if err != nil {
			return none, err
		}
		return work(co)
	})
}

// Customer finds who is spending: the actor, or whomever an app names. Nobody
// spends another's money, not even an admin.
func (co *Checkout) Customer(who community.Who) (community.Member, error) {
	if who == (community.Who{}) {
		if who.ID = co.By.Player; who.ID == 0 {
			return community.Member{}, actor.ErrNotAPlayer
		}
	}
	m, err := co.Access.Find(co.Tx, who)
	switch {
	case err != nil:
		return m, err
	case co.By.Player != 0 && m.ID != co.By.Player:
		return m, apperr.Forbidden("wallet_not_yours")
	case m.Status != community.Active || m.Regular:
		return m, community.ErrNotAMember.With("Name", m.Name)
	default:
		return m, nil
	}
}

// Log records a change in the community's log.
func (co *Checkout) Log(action community.Action, player id.Player, detail string) error {
	return co.Access.Log(co.Tx, community.Event{Action: action, Player: player, Detail: detail})
}

// LogAndAnnounce is Log for what an admin does to a member's holdings, which also goes to the log channel.
func (co *Checkout) LogAndAnnounce(action community.Action, player id.Player, detail string) error {
	line := guild.Line{Event: community.Event{Action: action, Player: player, Detail: detail}}
	if err := co.Log(action, player, detail); err != nil {
		return err
	}
	return guild.Announce(co.Tx, co.Access, co.Economy.LogChannel, line)
}

// Notify sends players a notice of the community's.
func (co *Checkout) Notify(kind notification.Kind, detail string, to ...id.Player) error {
	return notification.Send(co.Tx, notification.Event{Kind: kind, Community: co.Access.ID, Detail: detail}, co.By.Player, to...)
}
