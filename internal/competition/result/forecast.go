package result

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
)

// Forecast gives what reversing the player's approved results would take.
func (t *cancelAll) Forecast(tx *db.Tx, a community.Access, log *effect.Log) error {
	var reversal xp.Reversal
	for cursor, done := t.playerCursor, false; !done; {
		var err error
		done, err = cursor.eachResult(tx, a, func(b board.View, s seated) error {
			if s.status != Approved || !s.standsOrWaits(b.Board) {
				return nil
			}
			return forecastReverse(tx, b, s.id, &reversal, log)
		})
		if err != nil {
			return err
		}
	}
	if err := reversal.Log(tx, log); err != nil {
		return err
	}
	return referral.ForecastReversal(tx, &reversal, log)
}

func forecastReverse(tx *db.Tx, b board.View, result id.Result, reversal *xp.Reversal, log *effect.Log) error {
	r, err := loadOne(tx, result)
	if err != nil {
		return err
	}
	for _, award := range r.currentAwards() {
		holder, err := player.ByID(tx, award.Player)
		if err != nil {
			return err
		}
		reversal.Add(holder.ID, award)
	}
	return currency.ForecastReverse(tx, r.game(b), log)
}
