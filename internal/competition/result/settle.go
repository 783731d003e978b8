package result

import (
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/rules/standing"
)

// settle gives the present revision of an approved result all its effects, in
// the caller's transaction. The settlement's key refuses a second time.
func (s *Service) settle(tx *db.Tx, b *board.Locked, r *Result) error {
	e, err := currency.Load(tx, b.Access.Community)
	if err != nil {
		return err
	}
	if err := addToStandings(tx, b, r, e.Paused()); err != nil {
		return err
	}
	if err := awardXP(tx, b, r); err != nil {
		return err
	}
	return s.pay(tx, b, r, e)
}

// reverse undoes what the latest settlements of results did. It takes several
// so that history is replayed once.
func reverse(tx *db.Tx, b *board.Locked, results ...*Result) error {
	if err := removeFromStandings(tx, b, results...); err != nil {
		return err
	}
	for _, r := range results {
		if err := reverseXP(tx, r); err != nil {
			return err
		}
		if err := currency.Reverse(tx, r.game(b.View)); err != nil {
			return err
		}
	}
	return nil
}

// resettle is an edit: a reversal and a new settlement, which move no XP or currency if the
// seats are as they were.
func (s *Service) resettle(tx *db.Tx, b *board.Locked, before Result, r *Result) error {
	if sameSeats(before.Seats, r.Seats) {
		if err := removeFromStandings(tx, b, &before); err != nil {
			return err
		}
		return addToStandings(tx, b, r, false)
	}
	if err := reverse(tx, b, &before); err != nil {
		return err
	}
	if err := notifyRemoved(tx, b, before, r); err != nil {
		return err
	}
	r.Awards = before.Awards
	return s.settle(tx, b, r)
}

// addToStandings puts a result into the standings, and stores the settlement. Whether the economy is
// paused counts only for the first settlement, since an edit pays only if that did.
func addToStandings(tx *db.Tx, b *board.Locked, r *Result, economyPaused bool) error {
	entry, err := entryOf(tx, b.Board, r)
	if err != nil {
		return err
	}
	s := Settlement{Revision: r.Revision, Settled: Attribution{tx.Now(), b.Access.Actor.Sign()}}
	err = b.Record(tx, []board.Entry{entry}, func(_ int, steps []standing.Step) error {
		s.Breakdown = breakdownOf(b.Board, r, steps)
		return nil
	})
	if err != nil {
		return err
	}
	s.Unpaid = whyUnpaid(b.View, r)
	s.EconomyPaused = economyPaused && s.Unpaid != Imported && s.Unpaid != InGallery
	if len(r.Settlements) > 0 {
		s.EconomyPaused = r.Settlements[0].EconomyPaused
	}
	r.Settlements = append(r.Settlements, s)
	if err := insertSettlements(tx, settlementRow{r.ID, s}); err != nil {
		return err
	}
	return sendSettlementWebhook(tx, b, r, webhook.ResultApproved)
}

// removeFromStandings takes results out of the standings, and stores the reversals.
func removeFromStandings(tx *db.Tx, b *board.Locked, results ...*Result) error {
	reversed := Attribution{tx.Now(), b.Access.Actor.Sign()}
	moments := make([]standing.Moment, len(results))
	for i, r := range results {
		s := r.Settlement()
		s.Reversed, moments[i] = reversed, r.Moment
		err := tx.Exec(`INSERT INTO reversals (result_id, revision, at, actor_id, actor_name) VALUES ($1, $2, $3, $4, $5)`,
			r.ID, s.Revision, reversed.At, db.Null(&reversed.By.Player), reversed.By.Through)
		if err != nil {
			return err
		}
		if err := sendSettlementWebhook(tx, b, r, webhook.ResultReversed); err != nil {
			return err
		}
	}
	return b.Erase(tx, moments...)
}

// pay pays the community's currency.
func (s *Service) pay(tx *db.Tx, b *board.Locked, r *Result, e currency.Economy) error {
	if why := r.Settlement().Unpaid; why == Imported || why == InGallery {
		return nil
	}
	payouts, err := currency.Pay(tx, e, r.game(b.View), len(r.Settlements) > 1, func(seat int) (payout.Performance, error) {
		return s.performance(tx, b.View, r, seat)
	})
	r.Payouts = append(r.Payouts, payouts...)
	return err
}
