package admin

import (
	"context"
	"strconv"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// SeasonJob warns of the end of a community's currency season, and ends it.
const SeasonJob jobs.Kind = "treasury.season"

// daysAhead is how long before a season's end each step is due: two warnings,
// and the end itself.
func daysAhead(step int) int { return [...]int{7, 1, 0}[step] }

const lastStep = 2

func dueAt(e currency.Economy, step int) time.Time {
	return e.SeasonEnd.AddDate(0, 0, -daysAhead(step))
}

// startSeason sets the end of a season that starts at a time, if one should run.
func startSeason(e *currency.Economy, at time.Time) {
	e.SeasonEnd, e.Warnings = time.Time{}, 0
	if e.Enabled && e.SeasonDays > 0 {
		e.SeasonEnd = at.AddDate(0, 0, e.SeasonDays)
		for daysAhead(e.Warnings) >= e.SeasonDays {
			e.Warnings++
		}
	}
}

// store writes the economy, and queues the next step of its season.
func store(co *shop.Checkout) error {
	if err := currency.Store(co.Tx, co.Access.ID, co.Economy); err != nil || co.Economy.SeasonEnd.IsZero() {
		return err
	}
	return jobs.Queue(co.Tx, SeasonJob, int64(co.Access.ID), dueAt(co.Economy, co.Economy.Warnings))
}

// AdvanceSeason handles SeasonJob. After downtime every missed season ends, and
// no warning is sent that a later step has overtaken.
func (s *Economies) AdvanceSeason(ctx context.Context, c int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		co, err := shop.OpenForJob(tx, id.Community(c))
		if err != nil {
			return err
		}
		switch e := &co.Economy; {
		case e.SeasonEnd.IsZero() || tx.Now().Before(dueAt(*e, e.Warnings)):
		case e.Warnings == lastStep:
			err = endSeason(co)
		default:
			if e.Warnings++; tx.Now().Before(dueAt(*e, e.Warnings)) {
				err = warn(co, daysAhead(e.Warnings-1))
			}
		}
		if err != nil {
			return err
		}
		return store(co)
	})
}

func warn(co *shop.Checkout, days int) error {
	warning := &allWallets{Notice: notification.SeasonEnding, Detail: strconv.Itoa(days)}
	if co.Economy.Halving {
		warning.Notice = notification.HalvingComing
	}
	return WalletsTask.Start(co.Tx, co.Access, warning)
}

func endSeason(co *shop.Checkout) error {
	e := &co.Economy
	if e.Halving {
		err := WalletsTask.Start(co.Tx, co.Access, &allWallets{
			Notice: notification.BalanceHalved, Detail: strconv.Itoa(e.Season),
			Cause: ledger.Cause("halving", int64(co.Access.ID), int64(e.Season)),
		})
		if err != nil {
			return err
		}
		if err := co.HalveBids(); err != nil {
			return err
		}
	}
	e.Season++
	startSeason(e, e.SeasonEnd)
	return co.Log("currency_season", 0, strconv.Itoa(e.Season))
}
