package result

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/upload"
	"github.com/placar/placar/internal/rules/match"
)

// MaxPending is how many of one member's reports may wait on a board.
const MaxPending = 50

// Report takes a result. A moderator's or an app's is approved at once, and a
// member's as the board asks.
func (s *Service) Report(ctx context.Context, by actor.Actor, ref board.Ref, draft Draft) (Receipt, error) {
	picture, err := s.cleanPicture(ctx, draft.Picture, func(tx *db.Tx) (board.View, error) {
		return board.Open(tx, by, ref, community.Play)
	})
	if err != nil {
		return Receipt{}, err
	}
	return s.write(ctx, func(tx *db.Tx) (Receipt, error) { return s.ReportInTx(tx, by, ref, draft, picture) })
}

// ReportInTx is Report inside a larger operation, with any picture cleaned already.
func (s *Service) ReportInTx(tx *db.Tx, by actor.Actor, ref board.Ref, draft Draft, picture *upload.Picture) (Receipt, error) {
	b, err := board.Lock(tx, by, ref, community.Play)
	if err != nil {
		return Receipt{}, err
	}
	r := &Result{BoardID: b.ID, Status: Pending, Revision: 1, Reporter: by.Player, ReportedAt: tx.Now()}
	r.Arrival = b.Version
	if err := applyDraft(tx, b, r, draft, picture); err != nil {
		return Receipt{}, err
	}
	if b.Access.May(community.Moderate) || b.Settings.Approval == board.AtOnce {
		err = s.insertApproved(tx, b, r)
	} else {
		err = insertPending(tx, b, r, draft.Channel)
	}
	if err != nil {
		return Receipt{}, err
	}
	return receiptOf(tx, b.View, r)
}

// applyDraft puts a draft into a new or edited result, finding its players and
// storing its picture.
func applyDraft(tx *db.Tx, b *board.Locked, r *Result, draft Draft, picture *upload.Picture) error {
	before := r.Seats
	err := draft.fill(r, b.Board, tx.Now(), func(who community.Who) (community.Member, error) { return b.Access.FindOrAdd(tx, who) })
	switch {
	case err != nil:
		return err
	case b.Access.IsGameCommunity() && !b.Access.Actor.Automatic():
		return community.ErrGameCommunity
	case !b.Access.May(community.Moderate) && r.SeatOf(b.Access.Actor.Player) < 0:
		return apperr.Forbidden("reporter_not_seated").At("seats")
	// An app's places stand whatever its scores, which may measure something else, and so do an import's.
	case b.Access.Actor.Player != 0 && b.Type.Rated() && !sameSeats(before, r.Seats) &&
		match.Contradicted(r.Seats, b.LowestWins()):
		return errContradicted(b.Board)
	case picture != nil:
		return r.attach(tx, picture)
	case b.Type.Gallery() && r.Picture == 0:
		return apperr.Invalid("picture_missing").At("picture")
	default:
		return nil
	}
}

func errContradicted(b board.Board) error {
	rule := i18n.M("result.highest_wins")
	if b.LowestWins() {
		rule = i18n.M("result.lowest_wins")
	}
	return apperr.Invalid("outcome_contradicts_score").Nest("Rule", rule).At("seats")
}

// insertApproved stores a new result as approved.
func (s *Service) insertApproved(tx *db.Tx, b *board.Locked, r *Result) error {
	r.Status, r.ApprovedAt = Approved, tx.Now()
	if err := r.insert(tx); err != nil {
		return err
	}
	if err := s.settle(tx, b, r); err != nil {
		return err
	}
	if err := notifyRecorded(tx, b, r); err != nil {
		return err
	}
	if err := notifyReplayed(tx, b, r); err != nil {
		return err
	}
	return log(tx, b, r, ownIfSeated(b, r, "result_recorded"))
}

// insertPending stores a new result as pending.
func insertPending(tx *db.Tx, b *board.Locked, r *Result, channel string) error {
	var waiting int
	err := tx.Row(`SELECT COUNT(*) FROM results WHERE board_id = $1 AND status = 'pending' AND reporter_id = $2`,
		b.ID, r.Reporter).Scan(&waiting)
	if err != nil {
		return err
	}
	if waiting >= MaxPending {
		return apperr.Conflict("too_many_pending").Int("Limit", MaxPending)
	}
	if err := r.insert(tx); err != nil {
		return err
	}
	if err := queueDeadline(tx, b.Board, r); err != nil {
		return err
	}
	if err := notify(tx, b, r, false); err != nil {
		return err
	}
	if err := postReport(tx, b, r, channel); err != nil {
		return err
	}
	return log(tx, b, r, "result_reported")
}

func log(tx *db.Tx, b *board.Locked, r *Result, action community.Action) error {
	return b.Log(tx, community.Event{Action: action, Result: r.ID, Detail: r.Reason})
}

// ownIfSeated marks what a moderator does to a result in which they played.
func ownIfSeated(b *board.Locked, r *Result, action community.Action) community.Action {
	if r.SeatOf(b.Access.Actor.Player) >= 0 && b.Access.May(community.Moderate) {
		return action + "_own"
	}
	return action
}
