// Package lifecycle merges two players into one, and deletes accounts and communities.
// Each of these calls every package that stores something about them.
package lifecycle

import (
	"context"
	"fmt"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
)

// MaxPairs is how many guests can be merged at once.
const MaxPairs = 1000

// Merges holds the operations that merge players.
type Merges struct {
	db       *db.DB
	accounts *auth.Accounts
}

// NewMerges makes the service.
func NewMerges(d *db.DB, accounts *auth.Accounts) *Merges {
	return &Merges{db: d, accounts: accounts}
}

// A Pair is a guest and who they really are: a player, or another guest.
type Pair struct {
	Guest id.Player
	Into  community.Who
}

// Guests merges all of the pairs or none, and gives each survivor.
func (s *Merges) Guests(ctx context.Context, by actor.Actor, slug string, pairs ...Pair) ([]community.Member, error) {
	if err := apperr.CheckRange("merges", len(pairs), 1, MaxPairs); err != nil {
		return nil, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) ([]community.Member, error) {
		a, err := community.Authorize(tx, by, slug, community.Admit)
		if err != nil {
			return nil, err
		}
		boards, err := board.LockAll(tx, a)
		if err != nil {
			return nil, err
		}
		survivors := make([]community.Member, len(pairs))
		for i, pair := range pairs {
			if survivors[i], err = guest(tx, a, boards, pair); err != nil {
				return nil, apperr.At(fmt.Sprintf("merges[%d]", i), err)
			}
		}
		return survivors, nil
	})
}

func guest(tx *db.Tx, a community.Access, boards []*board.Locked, pair Pair) (into community.Member, err error) {
	from, err := unmerged(tx, a, pair.Guest)
	if err != nil {
		return into, err
	}
	if pair.Into.Name != "" {
		into, err = a.Find(tx, pair.Into) // a misspelt name must not become yet another guest
	} else {
		into, err = a.FindOrAdd(tx, pair.Into)
	}
	if err != nil {
		return into, err
	}
	if into.ID == from.ID || into.Regular || into.Status == community.Erased {
		return into, apperr.Invalid("merge_needs_another").With("Name", from.Name)
	}
	if err := moveWithin(tx, a, boards, from, into.ID); err != nil {
		return into, err
	}
	if err := moveAcross(tx, from.ID, into.ID); err != nil {
		return into, err
	}
	event := notification.Event{Kind: notification.ClaimGranted, Community: a.ID, Detail: from.Name}
	if err := notification.Send(tx, event, a.Actor.Player, into.ID); err != nil {
		return into, err
	}
	return into, a.Log(tx, community.Event{Action: "guest_merged", Player: into.ID, Detail: from.Name})
}

func unmerged(tx *db.Tx, a community.Access, guest id.Player) (community.Member, error) {
	m, err := community.MemberByID(tx, a.ID, guest)
	if err == nil && (m.ID != guest || !m.Guest) {
		err = apperr.Conflict("merge_needs_guest").With("Name", m.Name)
	}
	return m, err
}

// moveWithin has each feature give the survivor what it keeps of a member in one community.
func moveWithin(tx *db.Tx, a community.Access, boards []*board.Locked, from community.Member, into id.Player) error {
	for _, b := range boards {
		if err := duel.DetachMutualDuels(tx, b, from.ID, into); err != nil {
			return err
		}
		if err := b.MarkChanged(tx, into); err != nil {
			return err
		}
	}
	if err := result.Merge(tx, a, boards, from.ID, into); err != nil {
		return err
	}
	if err := community.Merge(tx, a.ID, from); err != nil {
		return err
	}

	book := ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}
	if err := currency.Merge(book, from.ID, into); err != nil {
		return err
	}
	if err := shop.Merge(book, from.Person, into); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM claims WHERE community_id = $1 AND $2 IN (guest_id, player_id)`, a.ID, from.ID)
}

// moveAcross is moveWithin for what a player has across the whole site.
func moveAcross(tx *db.Tx, from, into id.Player) error {
	for _, move := range []func(tx *db.Tx, from, into id.Player) error{
		referral.Merge, xp.Merge, wallet.Merge, market.Merge, collection.Merge, duel.Merge, casual.Merge,
		billing.Merge, community.MergeRequests, notification.Merge, grant.Merge, auth.Merge, player.Merge,
	} {
		if err := move(tx, from, into); err != nil {
			return err
		}
	}
	return nil
}
