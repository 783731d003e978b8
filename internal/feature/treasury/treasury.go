// Package treasury is how admins run an economy: launching and pausing it, its
// settings and seasons, and changing balances by hand.
package treasury

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
)

// Treasury holds the operations that run an economy.
type Treasury struct{ db *db.DB }

// NewTreasury makes the service.
func NewTreasury(d *db.DB) *Treasury { return &Treasury{db: d} }

// A Change is to an economy.
type Change struct {
	// Enabled, unless nil, launches, pauses or resumes it.
	Enabled *bool
	// AcceptBeta is needed for the launch.
	AcceptBeta bool
	// Settings, unless nil, changes them. It may run twice.
	Settings func(*economy.Settings) error
}

// Configure changes an economy. A pause keeps balances, calls off the auctions
// and stops the season, which starts afresh on resuming.
func (s *Treasury) Configure(ctx context.Context, by actor.Actor, slug string, change Change) (economy.Economy, error) {
	return shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(t *shop.Checkout) (_ economy.Economy, err error) {
		e, before := &t.Economy, t.Economy
		// The change may write into the lists, which the log compares.
		e.RequiredRoles, e.ExcludedRoles = slices.Clone(e.RequiredRoles), slices.Clone(e.ExcludedRoles)
		e.ExcludedMembers, e.ExcludedBoards = slices.Clone(e.ExcludedMembers), slices.Clone(e.ExcludedBoards)
		if change.Settings != nil {
			if err := change.Settings(&e.Settings); err != nil {
				return before, err
			}
		}
		if e.Settings, err = e.Check(); err != nil {
			return before, err
		}
		e.Enabled = *cmp.Or(change.Enabled, &e.Enabled)
		action, err := turn(t, before, change.AcceptBeta)
		if err != nil {
			return before, err
		}
		if e.Enabled != before.Enabled || e.SeasonDays != before.SeasonDays {
			startSeason(e, t.Tx.Now())
		}
		if err := store(t); err != nil {
			return before, err
		}
		return *e, logSettings(t, action, before.Settings)
	})
}

// turn does what switching an economy on or off entails, and names the change.
func turn(t *shop.Checkout, before economy.Economy, acceptBeta bool) (community.Action, error) {
	switch e := &t.Economy; {
	case e.Enabled == before.Enabled:
		return settingsChanged, nil
	case !e.Enabled:
		running, err := t.Running()
		for i := range running {
			err = cmp.Or(err, t.Cancel(&running[i]))
		}
		return "economy_paused", err
	case !e.LaunchedAt.IsZero():
		return "economy_resumed", nil
	case !acceptBeta:
		return "", fault.Invalid("beta_not_accepted").At("accept_beta")
	default:
		e.LaunchedAt = t.Tx.Now()
		return "economy_launched", nil
	}
}
