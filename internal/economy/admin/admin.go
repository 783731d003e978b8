// Package admin is how admins run a community's economy: launching and pausing it, its settings,
// adjustments, seasons and health, and forecasts that replay real results under other payout rates.
package admin

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// Economies holds the operations that run an economy.
type Economies struct{ db *db.DB }

// NewEconomies makes the service.
func NewEconomies(d *db.DB) *Economies { return &Economies{db: d} }

// A Change is to an economy.
type Change struct {
	// Enabled, unless nil, launches, pauses or resumes it.
	Enabled *bool
	// AcceptBeta is needed for the launch.
	AcceptBeta bool
	// Settings, unless nil, changes them. It may run twice.
	Settings func(*currency.Settings) error
}

// Configure changes an economy. A pause keeps balances, calls off the auctions
// and stops the season, which starts afresh on resuming.
func (s *Economies) Configure(ctx context.Context, by actor.Actor, slug string, change Change) (currency.Economy, error) {
	return shop.Run(ctx, s.db, by, slug, community.ManageEconomy, func(co *shop.Checkout) (_ currency.Economy, err error) {
		e, before := &co.Economy, co.Economy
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
		action, err := switchOnOrOff(co, before, change.AcceptBeta)
		if err != nil {
			return before, err
		}
		if e.Enabled != before.Enabled || e.SeasonDays != before.SeasonDays {
			startSeason(e, co.Tx.Now())
		}
		if err := store(co); err != nil {
			return before, err
		}
		return *e, logSettings(co, action, before.Settings)
	})
}

// switchOnOrOff does what switching an economy on or off entails, and names the change.
func switchOnOrOff(co *shop.Checkout, before currency.Economy, acceptBeta bool) (community.Action, error) {
	switch e := &co.Economy; {
	case e.Enabled == before.Enabled:
		return settingsChanged, nil
	case !e.Enabled:
		running, err := co.Running()
		if err != nil {
			return "", err
		}
		for i := range running {
			if err := co.Cancel(&running[i]); err != nil {
				return "", err
			}
		}
		return "economy_paused", nil
	case !e.LaunchedAt.IsZero():
		return "economy_resumed", nil
	case !acceptBeta:
		return "", apperr.Invalid("beta_not_accepted").At("accept_beta")
	default:
		e.LaunchedAt = co.Tx.Now()
		return "economy_launched", nil
	}
}
