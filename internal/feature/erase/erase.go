// Package erase deletes an account or a community.
package erase

import (
	"context"

	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/billing"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/casual"
	"github.com/placar/placar/internal/feature/collection"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/duel"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/market"
	"github.com/placar/placar/internal/feature/merge"
	"github.com/placar/placar/internal/feature/notice"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/feature/progress"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/feature/webhook"
	"github.com/placar/placar/internal/platform/db"
)

// Deletions holds the erasure of accounts.
type Deletions struct {
	db       *db.DB
	accounts *account.Accounts
}

// NewDeletions makes the service.
func NewDeletions(d *db.DB, accounts *account.Accounts) *Deletions {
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
			board.TouchAll, player.Erase, account.Erase, community.Erase, merge.EraseClaims, progress.Erase, notice.Erase,
			market.Erase, collection.Erase, duel.Erase, casual.Erase, billing.Erase, webhook.Erase,
			shop.RecheckBids,
		} {
			if err := erase(tx, by.Player); err != nil {
				return err
			}
		}
		return nil
	})
}
