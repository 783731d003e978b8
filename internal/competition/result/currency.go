package result

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/payout"
)

// game is the result as the economy sees it.
func (r Result) game(b board.View) currency.Game {
	return currency.Game{
		Access: b.Access, Board: b.ID, Versus: b.Type.Versus(), Result: r.ID, Revision: r.Revision, ApprovedAt: r.ApprovedAt,
		Players: r.players(), Finishes: r.finishes(), Earlier: r.Payouts,
	}
}

func (r Result) finishes() []match.Finish {
	finishes := make([]match.Finish, len(r.Seats))
	for i, seat := range r.Seats {
		finishes[i] = seat.Finish
	}
	return finishes
}

// VersusPerformance is what a seat of a settled result on a versus board did.
func (r Result) VersusPerformance(b board.Board, seat int) payout.Performance {
	expected := 0.5
	if b.Type.Rated() {
		expected = r.Settlement().Seats[seat].Expected
	}
	return payout.VersusPerformance(r.finishes(), seat, expected)
}

func (s *Service) performance(tx *db.Tx, b board.View, r *Result, seat int) (performance payout.Performance, err error) {
	if b.Type.Versus() {
		return r.VersusPerformance(b.Board, seat), nil
	}
	performance.Position, performance.Players, err = s.boards.Position(tx, b, r.At, r.Seats[seat].Player.ID)
	return performance, err
}

// write is db.Write for an operation that may settle. A payout by position
// takes it from the board's index, which only a reader may bring up to date; so
// one follows, or on a board that nobody looks at each would have more to catch up.
func (s *Service) write(ctx context.Context, work func(*db.Tx) (Receipt, error)) (Receipt, error) {
	receipt, err := db.Write(ctx, s.db, work)
	if err == nil && len(receipt.Payouts) > 0 && !receipt.Board.Type.Versus() {
		s.boards.RefreshIndex(ctx, receipt.BoardID)
	}
	return receipt, err
}

// Payout is the latest that the result paid a player, whatever its status. It is
// nil if the player's seat has none.
func (r Result) Payout(player id.Player) *currency.Payout {
	for i, p := range slices.Backward(r.Payouts) {
		if p.CurrentPlayer == player && p.Revision == r.Payouts[len(r.Payouts)-1].Revision {
			return &r.Payouts[i]
		}
	}
	return nil
}
