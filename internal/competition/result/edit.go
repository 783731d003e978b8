package result

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/upload"
)

// Edit replaces a result. For an approved one that is a reversal and a new
// settlement; a pending one starts waiting again.
func (s *Service) Edit(ctx context.Context, by actor.Actor, d Decision, draft Draft) (Receipt, error) {
	picture, err := s.cleanPicture(ctx, draft.Picture, func(tx *db.Tx) (board.View, error) {
		return openBoardOf(tx, by, d.Result, community.Play)
	})
	if err != nil {
		return Receipt{}, err
	}
	return s.decide(ctx, by, d, s.editing(draft, picture))
}

func (s *Service) editing(draft Draft, picture *upload.Picture) resultChange {
	return func(tx *db.Tx, b *board.Locked, r *Result) (err error) {
		if err := r.allow(b.View, Edit); err != nil {
			return err
		}
		before, logged := *r, ownIfSeated(b, r, "result_edited")
		r.Revision++
		if err := applyDraft(tx, b, r, draft, picture); err != nil {
			return err
		}
		if err := r.saveSeats(tx); err != nil {
			return err
		}
		if err := r.saveTags(tx); err != nil {
			return err
		}
		if r.Status == Pending {
			r.ReportedAt = tx.Now()
			err = queueDeadline(tx, b.Board, r)
		} else {
			err = s.resettle(tx, b, before, r)
		}
		if err != nil {
			return err
		}
		return setStatus(tx, b, r, r.Status, r.Remark, r.Reason, logged)
	}
}

// Cancel reverses an approved result. Cancelling a cancelled one changes nothing
// and gives its receipt.
func (s *Service) Cancel(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.decide(ctx, by, d, func(tx *db.Tx, b *board.Locked, r *Result) error {
		if r.Status == Cancelled {
			return r.authorize(b.View, Cancel)
		}
		if err := r.allow(b.View, Cancel); err != nil {
			return err
		}
		return cancelOrReject(tx, b, "", d.Reason, "result_cancelled", r)
	})
}

// Delete cancels or rejects a result, hides it, and destroys its picture.
func (s *Service) Delete(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.decide(ctx, by, d, func(tx *db.Tx, b *board.Locked, r *Result) error {
		if err := r.allow(b.View, Delete); err != nil {
			return err
		}
		if err := r.detach(tx); err != nil {
			return err
		}
		return cancelOrReject(tx, b, Deleted, d.Reason, "result_deleted", r)
	})
}

// cancelOrReject cancels the results that are approved, and rejects those that are pending.
func cancelOrReject(tx *db.Tx, b *board.Locked, remark Remark, reason string, logged community.Action, results ...*Result) error {
	settled := slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return r.Status != Approved })
	if err := removeFromStandings(tx, b, settled...); err != nil {
		return err
	}
	for _, r := range results {
		if err := end(tx, b, r, remark, reason, logged); err != nil {
			return err
		}
	}
	return nil
}

// end is cancelOrReject for a result that is out of the standings already.
func end(tx *db.Tx, b *board.Locked, r *Result, remark Remark, reason string, logged community.Action) error {
	status, settled := r.Status, r.Status == Approved
	switch status {
	case Approved:
		status = Cancelled
	case Pending:
		status = Rejected
	case Rejected, Cancelled:
	}
	if err := setStatus(tx, b, r, status, remark, reason, ownIfSeated(b, r, logged)); err != nil || !settled {
		return err
	}
	return reverse(tx, b, r)
}

// CancelByID ends those of a board's results that stand or wait, for a caller who may moderate it.
func CancelByID(tx *db.Tx, b *board.Locked, ids []id.Result) error {
	results, err := load(tx, ids)
	if err != nil {
		return err
	}
	results = slices.DeleteFunc(results, func(r *Result) bool { return r.Status != Approved && r.Status != Pending })
	if err := cancelOrReject(tx, b, "", "", "result_cancelled", results...); err != nil {
		return err
	}
	return notifyReplayed(tx, b, results...)
}
