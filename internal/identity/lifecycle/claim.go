package lifecycle

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
)

// MaxClaims is how many claims of one member may wait in a community.
const MaxClaims = 5

// A Claim is a member's word that a guest is them. It waits for a moderator.
type Claim struct {
	Guest, Player community.Person
	At            time.Time
}

// Claim asks the moderators to merge a guest into the actor.
func (s *Merges) Claim(ctx context.Context, by actor.Actor, slug string, guest id.Player) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := community.Authorize(tx, by, slug, community.Play)
		if err := cmp.Or(err, by.RequirePlayerIn(a.ID, actor.Members)); err != nil {
			return err
		}
		if _, err := unmerged(tx, a, guest); err != nil {
			return err
		}
		fresh, err := tx.Changed(`INSERT INTO claims (community_id, guest_id, player_id, at) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`,
			a.ID, guest, by.Player, tx.Now())
		if err != nil || !fresh {
			return err
		}
		if own, err := claims(tx, a.ID, by.Player); err != nil || len(own) > MaxClaims {
			return cmp.Or(err, error(apperr.Conflict("too_many_requests").Int("Limit", MaxClaims)))
		}
		return community.NotifyModerators(tx,
			notification.Event{Kind: notification.ClaimMade, Community: a.ID, Other: by.Player}, by.Player)
	})
}

// Claims lists the oldest claims that wait: all for a moderator, and a member's own for them.
func (s *Merges) Claims(ctx context.Context, by actor.Actor, slug string) ([]Claim, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Claim, error) {
		a, err := community.Authorize(tx, by, slug, community.SeeInside)
		if err != nil {
			return nil, err
		}
		only := by.Player
		if a.May(community.SeeLog) {
			only = 0
		}
		found, err := claims(tx, a.ID, only)
		if err != nil {
			return found, err
		}
		if err := community.Name(tx, a.ID, found, func(c *Claim) *community.Person { return &c.Guest }); err != nil {
			return found, err
		}
		return found, community.Name(tx, a.ID, found, func(c *Claim) *community.Person { return &c.Player })
	})
}

func claims(tx *db.Tx, in id.Community, only id.Player) ([]Claim, error) {
	return db.All(tx, func(c *Claim) []any { return []any{&c.Guest.ID, &c.Player.ID, &c.At} }, `
		SELECT guest_id, player_id, at FROM claims WHERE community_id = $1 AND CAST($2 AS BIGINT) IN (0, player_id)
		ORDER BY at, guest_id LIMIT $3`, in, only, pagination.MaxLimit)
}

// Answer grants a claim, which merges the guest, or declines it.
func (s *Merges) Answer(ctx context.Context, by actor.Actor, slug string, claimed, claimant id.Player, grant bool) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := community.Authorize(tx, by, slug, community.Admit)
		if err != nil {
			return err
		}
		boards, err := board.LockAll(tx, a)
		if err != nil {
			return err
		}
		waited, err := tx.Changed(`DELETE FROM claims WHERE community_id = $1 AND guest_id = $2 AND player_id = $3`,
			a.ID, claimed, claimant)
		if err != nil || !waited {
			return cmp.Or(err, error(community.ErrAnswered))
		}
		if grant {
			merges := newGuestMerges(a, boards)
			if _, err := merges.add(tx, Pair{Guest: claimed, Into: community.Who{ID: claimant}}); err != nil {
				return err
			}
			return merges.apply(tx)
		}
		m, err := community.MemberByID(tx, a.ID, claimed)
		if err != nil {
			return err
		}
		event := notification.Event{Kind: notification.ClaimDeclined, Community: a.ID, Detail: m.Name}
		return notification.Send(tx, event, by.Player, claimant)
	})
}

// eraseClaims removes a player's claims.
func eraseClaims(tx *db.Tx, player id.Player) error {
	return tx.Exec(`DELETE FROM claims WHERE player_id = $1`, player)
}
