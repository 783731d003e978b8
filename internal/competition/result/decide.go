package result

import (
	"cmp"
	"context"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// A Decision names the result that is being decided.
type Decision struct {
	Result id.Result
	// Revision, unless zero, is the one that the actor saw. The decision is
	// refused if the result has been edited since.
	Revision int
	// Reason goes with a dispute, a rejection or a cancellation.
	Reason string
	// Later goes with an edit or a cancellation of a tournament's result.
	Later fixture.Later
}

// A resultChange is the work of one action on a result whose board is locked.
type resultChange = func(*db.Tx, *board.Locked, *Result) error

// decide runs one action on a result, and has its fixture follow.
func (s *Service) decide(ctx context.Context, by actor.Actor, d Decision, work resultChange) (Receipt, error) {
	receipt, err := db.Write(ctx, s.db, func(tx *db.Tx) (Receipt, error) {
		return decideInTx(tx, by, d, func(tx *db.Tx, b *board.Locked, r *Result) error {
			before := r.Seats
			if err := work(tx, b, r); err != nil {
				return err
			}
			return s.followFixture(tx, b, before, r, d.Later)
		})
	})
	s.refreshIndex(ctx, receipt)
	return receipt, err
}

func decideInTx(tx *db.Tx, by actor.Actor, d Decision, work resultChange) (Receipt, error) {
	b, r, err := lock(tx, by, d.Result)
	if err := cmp.Or(err, d.Later.Check()); err != nil {
		return Receipt{}, err
	}
	if d.Revision != 0 && d.Revision != r.Revision {
		return Receipt{}, apperr.Conflict("result_changed")
	}
	if err := work(tx, b, r); err != nil {
		return Receipt{}, err
	}
	if err := notifyReplayed(tx, b, r); err != nil {
		return Receipt{}, err
	}
	return receiptOf(tx, b.View, r)
}

// lock reads a result after locking its board, and so as it is, whoever raced for it.
func lock(tx *db.Tx, by actor.Actor, result id.Result) (*board.Locked, *Result, error) {
	boardID, err := boardOf(tx, result)
	if err != nil {
		return nil, nil, err
	}
	b, err := board.LockByID(tx, by, boardID, community.Play)
	if err != nil {
		return nil, nil, err
	}
	r, err := loadUndeleted(tx, b.Board, result)
	return b, r, err
}

// Approve settles a pending result, or counts an opponent's side toward those that
// it needs. Approving again changes nothing and gives the receipt, so that a race
// or a retry is no error.
func (s *Service) Approve(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.decide(ctx, by, d, s.approval)
}

func (s *Service) approval(tx *db.Tx, b *board.Locked, r *Result) error {
	if r.Status == Approved {
		return r.authorize(b.View, Approve)
	}
	switch err := r.allow(b.View, Approve); {
	case errors.Is(err, errSideApproved):
		return nil
	case err != nil:
		return err
	case b.Access.May(community.ApproveAny):
		return s.approve(tx, b, r)
	default:
		return s.approveSide(tx, b, r)
	}
}

func (s *Service) approve(tx *db.Tx, b *board.Locked, r *Result) error {
	if err := b.RequireOpen(); err != nil {
		return err
	}
	r.ApprovedAt = tx.Now()
	if err := setStatus(tx, b, r, Approved, "", "", ownIfSeated(b, r, "result_approved")); err != nil {
		return err
	}
	return s.settle(tx, &settling{Result: r, board: b})
}

// Reject turns down a pending result.
func (s *Service) Reject(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.changePending(ctx, by, d, Reject, Rejected, "", "result_rejected")
}

// Dispute sends a pending result to the moderators.
func (s *Service) Dispute(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.changePending(ctx, by, d, Dispute, Pending, Disputed, "result_disputed")
}

// Withdraw takes back the actor's own pending report.
func (s *Service) Withdraw(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.changePending(ctx, by, d, Withdraw, Rejected, Withdrawn, "result_withdrawn")
}

// changePending is an action that changes nothing but a pending result's status.
func (s *Service) changePending(ctx context.Context, by actor.Actor, d Decision, action Action,
	status Status, remark Remark, logged community.Action) (Receipt, error) {
	return s.decide(ctx, by, d, func(tx *db.Tx, b *board.Locked, r *Result) error {
		if err := r.allow(b.View, action); err != nil {
			return err
		}
		return setStatus(tx, b, r, status, remark, d.Reason, logged)
	})
}

// setStatus stores and logs a change of status.
func setStatus(tx *db.Tx, b *board.Locked, r *Result, status Status, remark Remark, reason string, logged community.Action) (err error) {
	edited := r.Status == status && r.Remark == remark
	r.Status, r.Remark = status, remark
	if r.Reason, err = text.Paragraphs("reason", reason, MaxReason); err != nil {
		return err
	}
	if err := r.save(tx); err != nil {
		return err
	}
	if err := notify(tx, b, r, edited); err != nil {
		return err
	}
	if err := refreshPosts(tx, b, r); err != nil {
		return err
	}
	return log(tx, b, r, logged)
}
