package collection

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/period"
)

// happinessPointDuration is how long one point of happiness lasts. Only the time of fleeing is
// stored, so happiness falls without a write.
const happinessPointDuration = 24 * time.Hour / bew.HappinessPerDay

func happiness(flees, now time.Time) int {
	return max(0, int((flees.Sub(now)+happinessPointDuration-1)/happinessPointDuration))
}

// warnings are in the order in which an owner gets them.
var warnings = []struct {
	at   int
	kind notification.Kind
}{{bew.FirstWarningAt, notification.BewSad}, {bew.LastWarningAt, notification.BewMiserable}, {0, notification.BewFled}}

// HappinessJob warns a player of their unhappy bews, and lets those at zero flee.
const HappinessJob jobs.Kind = "collection.tend"

// CheckHappiness handles HappinessJob.
func (s *Service) CheckHappiness(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		owner := id.Player(key)
		if err := player.Lock(tx, []id.Player{owner}); err != nil {
			return err
		}
		err := wallet.RequireOn(tx)
		if errors.Is(err, wallet.ErrOff) {
			// Nobody can feed them while the game is off, so the site does.
			err = tx.Exec(`UPDATE bews SET flees_at = $2 WHERE owner_id = $1`, owner, tx.Now().Add(bew.MaxHappiness*happinessPointDuration))
		}
		if err != nil {
			return err
		}
		return checkHappiness(tx, owner)
	})
}

// checkHappiness acts on the happiness of a player's bews as it is now, and comes back
// when the next of them has fallen to a warning.
func checkHappiness(tx *db.Tx, owner id.Player) error {
	bews, err := Of(tx, owner)
	if err != nil {
		return err
	}
	var next time.Time
	for _, b := range bews {
		due := 0
		for due < len(warnings) && b.Happiness <= warnings[due].at {
			due++
		}
		if due > b.warned {
			if err := notification.Send(tx, notification.Event{Kind: warnings[due-1].kind, Detail: b.Name}, 0, owner); err != nil {
				return err
			}
		}
		if due == len(warnings) {
			if err := remove(tx, b, offer.Fled); err != nil {
				return err
			}
			continue
		}
		if due != b.warned {
			if err := tx.Exec(`UPDATE bews SET warned = $2 WHERE id = $1`, b.ID.String(), due); err != nil {
				return err
			}
		}
		if at := b.FleesAt.Add(-time.Duration(warnings[due].at) * happinessPointDuration); next.IsZero() || at.Before(next) {
			next = at
		}
	}
	if next.IsZero() {
		return nil
	}
	return jobs.Queue(tx, HappinessJob, int64(owner), next)
}

// AddHappiness changes the happiness of some of a player's bews. One that falls to zero flees.
func AddHappiness(tx *db.Tx, owner id.Player, points int, bews ...bew.ID) error {
	for _, which := range bews {
		err := tx.Exec(`
			UPDATE bews SET flees_at = CASE WHEN flees_at + $2 > $3 THEN $3 ELSE flees_at + $2 END WHERE id = $1`,
			which.String(), int64(points)*happinessPointDuration.Milliseconds(), tx.Now().Add(bew.MaxHappiness*happinessPointDuration))
		if err != nil {
			return err
		}
	}
	return checkHappiness(tx, owner)
}

// LoseDuel takes a staked loss off the happiness of a player's team, and gives the bews that fled for it.
func LoseDuel(tx *db.Tx, owner id.Player, team battle.Team) (fled []bew.ID, err error) {
	var stayed []bew.ID
	for _, fighter := range team.Bews {
		b, err := Find(tx, fighter.ID)
		if err != nil {
			return nil, err
		}
		if !b.FleesIfBeaten() {
			stayed = append(stayed, b.ID)
			continue
		}
		if err := notification.Send(tx,
			notification.Event{Kind: notification.BewFledAfterDuel, Detail: b.Name}, 0, owner); err != nil {
			return nil, err
		}
		if err := remove(tx, b, offer.Fled); err != nil {
			return nil, err
		}
		fled = append(fled, b.ID)
	}
	return fled, AddHappiness(tx, owner, -bew.HappinessPerLoss, stayed...)
}

// FleesIfBeaten reports whether a staked loss would take the last of the bew's happiness.
func (b Bew) FleesIfBeaten() bool { return b.Happiness <= bew.HappinessPerLoss }

// Gain is how much of some happiness the bew has room for.
func (b Bew) Gain(points int) int { return min(points, bew.MaxHappiness-b.Happiness) }

// Meals lists the foods worth giving the bew, the cheapest first: each adds more than the one before.
func (b Bew) Meals() (meals []bew.Food) {
	most := 0
	for _, food := range b.ID.Race.Diet().Foods() {
		if gain := b.Gain(food.Happiness); gain > most {
			meals, most = append(meals, food), gain
		}
	}
	return meals
}

// Feed buys a food, by its code, for one of the actor's bews.
func (s *Service) Feed(ctx context.Context, by actor.Actor, which bew.ID, code string) (Bew, error) {
	return s.change(ctx, by, which, func(tx *db.Tx, p wallet.Wallet, b Bew) error {
		food, err := bew.FindFood(code)
		if err := cmp.Or(err, food.CheckEater(which.Race)); err != nil {
			return err
		}
		if b.Happiness >= bew.MaxHappiness {
			return apperr.Conflict("bew_full").With("Name", b.Name)
		}
		if err := p.Spend(food.Price, ledger.Food, food.Code); err != nil {
			return err
		}
		if err := countCare(tx, which); err != nil {
			return err
		}
		return AddHappiness(tx, p.Player, food.Happiness, which)
	})
}

// countCare adds today to a bew's days of care, once.
func countCare(tx *db.Tx, which bew.ID) error {
	return tx.Exec(`UPDATE bews SET care_days = care_days + 1, cared_on = $2 WHERE id = $1 AND cared_on < $2`,
		which.String(), period.UTCDayOf(tx.Now()))
}
