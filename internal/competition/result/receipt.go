package result

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// A Receipt is a result with all that it takes to show it to one reader.
type Receipt struct {
	Result
	Board board.View
	// ReadAt is the time as of which it says what the reader may do.
	ReadAt time.Time
	// People names the reporter, and the players of every settlement and award.
	People map[id.Player]community.Person
	// Now is each seat's change of rating as history stands, which differs from
	// the settlement's after an earlier result or a setting has changed. Only Get
	// fills it in, for an approved result on a board with ratings.
	Now []board.Change
	// Votes is set on an image board, but not by List.
	Votes *Votes
}

// ErrUnknown says that a result does not exist, or was deleted.
var ErrUnknown = apperr.NotFound("result_unknown")

func errUnknown(result id.Result) error {
	return ErrUnknown.With("ID", strconv.FormatInt(int64(result), 10))
}

func boardOf(tx *db.Tx, result id.Result) (b id.Board, err error) {
	err = tx.Row(`
		SELECT b.id FROM results r JOIN boards b ON b.id = r.board_id JOIN communities c ON c.id = b.community_id
		WHERE r.id = $1 AND r.arrival NOT BETWEEN b.hidden_first AND b.hidden_last AND NOT c.hidden`, result).Scan(&b)
	return b, db.Missing(err, errUnknown(result))
}

// openBoardOf finds a result's board, and refuses an actor who lacks a right there.
func openBoardOf(tx *db.Tx, by actor.Actor, result id.Result, right community.Right) (board.View, error) {
	b, err := boardOf(tx, result)
	if err != nil {
		return board.View{}, err
	}
	return board.OpenByID(tx, by, b, right)
}

func loadUndeleted(tx *db.Tx, b board.Board, result id.Result) (*Result, error) {
	r, err := loadOne(tx, result)
	if err == nil && (r.Remark == Deleted || b.Hidden.Contains(r.Arrival)) {
		return nil, errUnknown(result)
	}
	return r, err
}

// loadForReader reads a result for its reader. What was never approved is for members alone.
func loadForReader(tx *db.Tx, by actor.Actor, result id.Result) (board.View, *Result, error) {
	b, err := openBoardOf(tx, by, result, community.See)
	if err != nil {
		return b, nil, err
	}
	r, err := loadUndeleted(tx, b.Board, result)
	if err != nil {
		return b, nil, err
	}
	if ownReport := by.IsDevice() && r.ByDevice && r.Reporter == by.Player; r.ApprovedAt.IsZero() && !ownReport {
		err = b.Access.Require(community.SeeInside)
	}
	return b, r, err
}

// Get reads a receipt.
func (s *Service) Get(ctx context.Context, by actor.Actor, result id.Result) (Receipt, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Receipt, error) {
		b, r, err := loadForReader(tx, by, result)
		if err != nil {
			return Receipt{}, err
		}
		receipt, err := receiptOf(tx, b, r)
		if err != nil {
			return Receipt{}, err
		}
		if r.Status != Approved {
			return receipt, nil
		}
		if receipt.Elsewhere, err = b.OutcomesElsewhere(tx, r.entry()); err == nil && b.Type.Rated() {
			receipt.Now, err = b.Changes(tx, r.Moment)
		}
		return receipt, err
	})
}

// receiptOf names the people in a result, as far as they are not named already.
func receiptOf(tx *db.Tx, b board.View, r *Result) (receipt Receipt, err error) {
	receipt = Receipt{Result: *r, Board: b, ReadAt: tx.Now(), People: map[id.Player]community.Person{}}
	for _, seat := range r.Seats {
		if seat.Player.Name != "" {
			receipt.People[seat.Player.ID] = seat.Player
		}
	}
	if slices.ContainsFunc(r.playersNamed(), func(p id.Player) bool { return p != 0 && receipt.People[p].ID == 0 }) {
		if receipt.People, err = community.People(tx, b.Community, r.playersNamed()); err != nil {
			return receipt, err
		}
	}
	receipt.fillNames()
	if b.Type.Gallery() {
		receipt.Votes, err = votesOf(tx, r.ID, b.Access.Actor.Player)
	}
	return receipt, err
}

func (r Result) playersNamed() []id.Player {
	players := append(r.players(), r.Reporter)
	for _, s := range r.Settlements {
		players = append(players, s.Settled.By.Player, s.Reversed.By.Player)
		for _, seat := range s.Seats {
			players = append(players, seat.Player)
		}
	}
	for _, award := range r.Awards {
		players = append(players, award.Player)
	}
	return players
}

func (r *Receipt) fillNames() {
	for i, seat := range r.Seats {
		r.Seats[i].Player = r.People[seat.Player.ID]
	}
	for i := range r.Settlements {
		s := &r.Settlements[i]
		s.Settled.By.Name, s.Reversed.By.Name = r.People[s.Settled.By.Player].Name, r.People[s.Reversed.By.Player].Name
	}
}
