package result

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/payout"
)

// game gives the fields that package currency needs. It is there, and in rules/payout, that a payout is computed.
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

func loadEconomies(tx *db.Tx, all []*settling) error {
	communities := make([]community.Community, len(all))
	for i, r := range all {
		communities[i] = r.board.Access.Community
	}
	economies, err := currency.LoadEach(tx, communities...)
	for _, r := range all {
		r.economy = economies[r.board.Community]
	}
	return err
}

// allowsCurrency reports whether a settlement with this reason, or with none, may pay the community's currency.
func (u Unpaid) allowsCurrency() bool {
	return u != Imported && u != InGallery && u != Forfeit && u != OfDevice
}

// paysCurrency is asked once the result is recorded.
func (r *settling) paysCurrency() bool {
	return r.Settlement().Unpaid.allowsCurrency() && r.economy.Pays(len(r.Settlements) > 1, r.Payouts)
}

// noteOutcomes notes the performances in a result on a versus board.
func (r *settling) noteOutcomes() {
	if !r.paysCurrency() {
		return
	}
	for seat := range r.Seats {
		r.performances = append(r.performances, r.VersusPerformance(r.board.Board, seat))
	}
}

// notePositions notes the performances in a result on any other board.
func (s *Service) notePositions(tx *db.Tx, r *settling) error {
	if !r.paysCurrency() {
		return nil
	}
	for _, seat := range r.Seats {
		position, players, err := s.boards.Position(tx, r.board.View, r.At, seat.Player.ID)
		if err != nil {
			return err
		}
		r.performances = append(r.performances, payout.Performance{Position: position, Players: players})
	}
	return nil
}

// pay pays each community's currency.
func pay(tx *db.Tx, all []*settling) error {
	paying := slices.DeleteFunc(slices.Clone(all), func(r *settling) bool { return r.performances == nil })
	if len(paying) == 0 {
		return nil
	}
	claims := make([]currency.Claim, len(paying))
	for i, r := range paying {
		claims[i] = currency.Claim{Game: r.game(r.board.View), Economy: r.economy, Performances: r.performances}
	}
	payouts, err := currency.Pay(tx, claims...)
	if err != nil {
		return err
	}
	for i, r := range paying {
		r.Payouts = append(r.Payouts, payouts[i]...)
	}
	return nil
}

// refreshIndex updates a board's index after a payout by position, so that the next payout has little to catch up.
// A write cannot update the index itself, since it may be rolled back.
func (s *Service) refreshIndex(ctx context.Context, receipt Receipt) {
	if len(receipt.Payouts) > 0 && !receipt.Board.Type.Versus() {
		s.boards.RefreshIndex(ctx, receipt.BoardID)
	}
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
