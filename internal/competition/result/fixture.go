package result

import (
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/match"
)

// A FixtureFollower is told, in the same transaction, that a game of a tournament's fixture has changed. It may refuse that.
type FixtureFollower func(*db.Tx, *board.Locked, fixture.Fixture, fixture.Later) error

// AsGame is the result as a fixture holds it. Order is that of a fixture.Outcome, or nil for the result's own.
// Named is the fixture's side, from one, that goes through if it is a draw with no shoot-out.
func (r Result) AsGame(order []int, named int) fixture.Game {
	g := fixture.Game{Result: r.ID, Approved: r.Status == Approved, Outcome: fixture.Outcome{Order: order}}
	g.Finishes = make([]bracket.Finish, match.Sides(r.Seats))
	for side := len(order); side < len(g.Finishes); side++ {
		g.Order = append(g.Order, side)
	}
	for _, seat := range r.Seats {
		side := g.Order[seat.Side]
		if g.Finishes[side] = (bracket.Finish{Place: seat.Place, Score: seat.Score, Forfeited: seat.Forfeited}); r.GoesThrough(seat) {
			named = side + 1
		}
	}
	if g.Drawn() {
		g.Through = named
	}
	return g
}

// Order gives, for each of the result's sides, the one of some others that has a player of it. It reports
// false unless they pair off. So a side is still the same after a substitution, as long as one player stays.
func (r Result) Order(others [][]id.Player) (order []int, ok bool) {
	order = slices.Repeat([]int{-1}, match.Sides(r.Seats))
	for _, seat := range r.Seats {
		if order[seat.Side] < 0 {
			order[seat.Side] = slices.IndexFunc(others, func(side []id.Player) bool { return slices.Contains(side, seat.Player.ID) })
		}
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(order)))
	return order, len(order) == len(others) && len(distinct) == len(others) && distinct[0] == 0
}

// followFixture completes or reopens the fixture of which a result is a game, once the result has changed.
func (s *Service) followFixture(tx *db.Tx, b *board.Locked, before []Seat, r *Result, later fixture.Later) error {
	f, found, err := fixture.OfResult(tx, r.ID)
	if !found {
		return err
	}
	if r.Status == Approved || r.Status == Pending {
		was := f.GameOf(r.ID)
		sides := make([][]id.Player, len(was.Order))
		for _, seat := range before {
			sides[was.Order[seat.Side]] = append(sides[was.Order[seat.Side]], seat.Player.ID)
		}
		order, same := r.Order(sides)
		if !same {
			return apperr.Conflict("fixture_sides_differ").At("seats")
		}
		err = f.Attach(tx, r.AsGame(order, was.Through))
	} else {
		err = fixture.Detach(tx, r.ID)
	}
	if err != nil || f.Tournament == 0 {
		return err
	}
	return s.follower(tx, b, f, later)
}

// LoadInTx reads one of a board's results, with players by id alone.
func LoadInTx(tx *db.Tx, b board.Board, result id.Result) (Result, error) {
	r, err := loadUndeleted(tx, b, result)
	if err != nil {
		return Result{}, err
	}
	if r.BoardID != b.ID {
		return Result{}, errUnknown(result)
	}
	return *r, nil
}

// ApproveInTx is Approve for the owner of the result's fixture, which sees to that fixture itself.
func (s *Service) ApproveInTx(tx *db.Tx, by actor.Actor, d Decision) (Receipt, error) {
	return decideInTx(tx, by, d, s.approval)
}

// EditInTx is as ApproveInTx.
func (s *Service) EditInTx(tx *db.Tx, by actor.Actor, d Decision, draft Draft) (Receipt, error) {
	return decideInTx(tx, by, d, s.editing(draft, nil))
}

// CancelInTx is as ApproveInTx. It rejects a result that is pending.
func CancelInTx(tx *db.Tx, by actor.Actor, d Decision) (Receipt, error) {
	return decideInTx(tx, by, d, func(tx *db.Tx, b *board.Locked, r *Result) error {
		if err := r.authorize(b.View, Cancel); err != nil {
			return err
		}
		if r.Status == Pending {
			return cancelOrReject(tx, b, "", d.Reason, "result_rejected", r)
		}
		return cancelOrReject(tx, b, "", d.Reason, "result_cancelled", r)
	})
}
