// Package lifecycle merges two players into one, and deletes accounts and communities.
// Each of these calls every package that stores something about them.
package lifecycle

import (
	"context"
	"fmt"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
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
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/journey"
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
		merges := newGuestMerges(a, boards)
		survivors := make([]community.Member, len(pairs))
		for i, pair := range pairs {
			if survivors[i], err = merges.add(tx, pair); err != nil {
				return nil, apperr.At(fmt.Sprintf("merges[%d]", i), err)
			}
		}
		return survivors, merges.apply(tx)
	})
}

// guestMerges checks pairs as if each were made before the next, and then makes them together.
type guestMerges struct {
	community.Access
	boards  []*board.Locked
	results *result.Merges
}

func newGuestMerges(a community.Access, boards []*board.Locked) guestMerges {
	return guestMerges{a, boards, result.NewMerges()}
}

// add gives the survivor.
func (m guestMerges) add(tx *db.Tx, pair Pair) (into community.Member, err error) {
	from, err := unmerged(tx, m.Access, pair.Guest)
	if err != nil {
		return into, err
	}
	if m.results.Survivor(from.ID) != from.ID {
		return into, errNoGuest(from)
	}
	if pair.Into.Name != "" {
		into, err = m.Find(tx, pair.Into) // a misspelt name must not become yet another guest
	} else {
		into, err = m.FindOrAdd(tx, pair.Into)
	}
	if survivor := m.results.Survivor(into.ID); err == nil && survivor != into.ID {
		into, err = community.MemberByID(tx, m.ID, survivor)
	}
	if err != nil {
		return into, err
	}
	if into.ID == from.ID || into.Regular || into.Status == community.Erased {
		return into, apperr.Invalid("merge_needs_another").With("Name", from.Name)
	}
	return into, m.results.Add(tx, m.boards, from.ID, into.ID)
}

func (m guestMerges) apply(tx *db.Tx) error {
	pairs := m.results.Pairs()
	if err := (ledger.Book{Tx: tx, Currency: m.ID}).RequireMergeable(pairs); err != nil {
		return err
	}
	if err := m.results.Apply(tx, m.Access, m.boards); err != nil {
		return err
	}
	return GuestsTask.Start(tx, m.Access, &mergeGuests{pairs})
}

func unmerged(tx *db.Tx, a community.Access, guest id.Player) (community.Member, error) {
	m, err := community.MemberByID(tx, a.ID, guest)
	if err == nil && (m.ID != guest || !m.Guest) {
		err = errNoGuest(m)
	}
	return m, err
}

func errNoGuest(m community.Member) error {
	return apperr.Conflict("merge_needs_guest").With("Name", m.Name)
}

// GuestsTask gives survivors all that their guests had besides results.
var GuestsTask = task.NewKind[mergeGuests]("lifecycle.merge")

type mergeGuests struct {
	// Pairs are those that are left.
	Pairs []player.MergedPair
}

func (t *mergeGuests) Step(tx *db.Tx, a community.Access) (bool, error) {
	into := t.Pairs[0].Into
	from, err := community.MemberByID(tx, a.ID, t.Pairs[0].From)
	if err != nil {
		return false, err
	}
	t.Pairs = t.Pairs[1:]
	if err := moveWithin(tx, a, from, into); err != nil {
		return false, err
	}
	if err := moveAcross(tx, from.ID, into); err != nil {
		return false, err
	}
	event := notification.Event{Kind: notification.ClaimGranted, Community: a.ID, Detail: from.Name}
	if err := notification.Send(tx, event, a.Actor.Player, into); err != nil {
		return false, err
	}
	return len(t.Pairs) == 0, a.Log(tx, community.Event{Action: "guest_merged", Player: into, Detail: from.Name})
}

// moveWithin has each feature give the survivor what it keeps of a member in one community, besides results.
func moveWithin(tx *db.Tx, a community.Access, from community.Member, into id.Player) error {
	if err := community.Merge(tx, a.ID, from); err != nil {
		return err
	}

	if err := a.MergeExternalID(tx, from, into); err != nil {
		return err
	}
	book := ledger.Book{Tx: tx, Currency: a.ID, By: a.Actor}
	if err := currency.Merge(book, from.ID, into); err != nil {
		return err
	}
	if err := shop.Merge(book, from.Person, into); err != nil {
		return err
	}
	if err := matchmaking.Merge(tx, a, from.ID, into); err != nil {
		return err
	}
	if err := tournament.Merge(tx, a, from.ID, into); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM claims WHERE community_id = $1 AND $2 IN (guest_id, player_id)`, a.ID, from.ID)
}

// moveAcross is moveWithin for what a player has across the whole site.
func moveAcross(tx *db.Tx, from, into id.Player) error {
	for _, move := range []func(tx *db.Tx, from, into id.Player) error{
		referral.Merge, xp.Merge, wallet.Merge, market.Merge, collection.Merge, duel.Merge, casual.Merge, journey.Merge, cup.Merge,
		billing.Merge, community.MergeRequests, notification.Merge, grant.Merge, auth.Merge, player.Merge,
	} {
		if err := move(tx, from, into); err != nil {
			return err
		}
	}
	return nil
}
