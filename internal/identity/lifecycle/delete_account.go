package lifecycle

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/journey"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
)

// Deletions holds the deletion of accounts.
type Deletions struct {
	db       *db.DB
	accounts *auth.Accounts
}

// NewDeletions makes the service.
func NewDeletions(d *db.DB, accounts *auth.Accounts) *Deletions {
	return &Deletions{db: d, accounts: accounts}
}

// Account deletes the actor's own account, for good. Its results stay, under
// no name, so that nobody else's rating moves.
func (s *Deletions) Account(ctx context.Context, by actor.Actor, password string) error {
	if err := s.accounts.Confirm(ctx, by, password); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		for _, erase := range []func(*db.Tx, id.Player) error{
			matchmaking.Erase, board.MarkChangedEverywhere, tournament.Erase,
			player.Erase, auth.Erase, community.Erase, eraseClaims, xp.Erase, notification.Erase,
			market.Erase, collection.Erase, duel.Erase, casual.Erase, journey.Erase, cup.Erase, billing.Erase, webhook.Erase,
			shop.RecheckBids,
		} {
			if err := erase(tx, by.Player); err != nil {
				return err
			}
		}
		return nil
	})
}
