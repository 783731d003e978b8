package result

import (
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/payout"
)

// A settling is an approved result on its way through settle.
type settling struct {
	*Result
	board   *board.Locked
	economy currency.Economy
	// performances are what its seats are paid currency for. They are nil if it pays none.
	performances []payout.Performance
}

// settle gives the present revision of approved results all their effects, in order and in the
// caller's transaction. The settlement's key refuses a second time.
//
// Each step loads what all the results need, computes them one after the other, and stores them
// together. Several results are all first approvals, and on each board in the order of play.
func (s *Service) settle(tx *db.Tx, all ...*settling) error {
	if err := loadEconomies(tx, all); err != nil {
		return err
	}
	if err := s.addToStandings(tx, all...); err != nil {
		return err
	}
	if err := awardXP(tx, all); err != nil {
		return err
	}
	return pay(tx, all)
}

// reverse undoes the rest of what a result's latest settlement did, once removeFromStandings has undone its first step.
func reverse(tx *db.Tx, b *board.Locked, r *Result) error {
	if err := storeReversal(tx, b, r); err != nil {
		return err
	}
	if err := reverseXP(tx, r); err != nil {
		return err
	}
	return currency.Reverse(tx, r.game(b.View))
}

// resettle is an edit: a reversal and a new settlement, which move no XP or currency if the
// seats are as they were.
func (s *Service) resettle(tx *db.Tx, b *board.Locked, before Result, r *Result) error {
	if err := removeFromStandings(tx, b, &before); err != nil {
		return err
	}
	if sameSeats(before.Seats, r.Seats) {
		if err := storeReversal(tx, b, &before); err != nil {
			return err
		}
		return record(tx, &settling{Result: r, board: b})
	}
	if err := reverse(tx, b, &before); err != nil {
		return err
	}
	if err := notifyRemoved(tx, b, before, r); err != nil {
		return err
	}
	r.Awards = before.Awards
	return s.settle(tx, &settling{Result: r, board: b})
}
