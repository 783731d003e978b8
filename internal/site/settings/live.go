package settings

import (
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// A restored or copied database holds the live one's queued mail, its webhooks and its Discord
// servers. So whatever leaves the site is held until the operator says that this is the live one.

// setLiveLocation stores an expression, in which $1 is a location.
func setLiveLocation(tx *db.Tx, expression, location string) error {
	return tx.Exec(`INSERT INTO site (one, live_location, settings) VALUES (1, $1, $2)
		ON CONFLICT (one) DO UPDATE SET live_location = `+expression, location, db.JSON(new(defaultSettings())))
}

// RequireLive refuses an operation that would itself call another service, while that is held.
func RequireLive(tx *db.Tx) error {
	held, err := OutgoingHeld(tx)
	if held {
		return apperr.Conflict("outgoing_held")
	}
	return err
}

// HoldOutgoing is the last step of a restore.
func HoldOutgoing(tx *db.Tx) error { return setLiveLocation(tx, `$1`, "") }

// RecordFirstStart takes a database that has never been served or restored for the live one.
func (s *Service) RecordFirstStart(ctx context.Context) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		return setLiveLocation(tx, `COALESCE(site.live_location, $1)`, tx.Location())
	})
}

// ConfirmLive lets out whatever was held.
func (s *Service) ConfirmLive(ctx context.Context, by actor.Actor) error {
	if err := by.RequireOperator(actor.Communities); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error { return setLiveLocation(tx, `$1`, tx.Location()) })
}

// OutgoingHeld reports whether the database may be a copy.
func OutgoingHeld(tx *db.Tx) (bool, error) {
	return tx.Row(`SELECT one FROM site WHERE live_location <> $1`, tx.Location()).Find(new(int))
}

// OutgoingHeld reports whether the database may be a copy.
func (s *Service) OutgoingHeld(ctx context.Context) (bool, error) {
	return db.Read(ctx, s.db, OutgoingHeld)
}

// WaitUntilLive reports true once nothing is held, and false if ctx ends first.
func (s *Service) WaitUntilLive(ctx context.Context) bool {
	for {
		if held, err := s.OutgoingHeld(ctx); err == nil && !held {
			return true
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(time.Second):
		}
	}
}
