package result

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// Expiry is how long a report waits on a board that approves none by itself.
const Expiry = 7 * 24 * time.Hour

// DeadlineJob approves or expires a report that nobody has answered.
const DeadlineJob jobs.Kind = "result.deadline"

// Deadline is when the result will approve itself or expire. It is zero unless
// the result is pending and undisputed: a dispute waits for the moderators.
func (r Result) Deadline(b board.Board) time.Time {
	switch {
	case r.Status != Pending || r.Remark == Disputed:
		return time.Time{}
	case b.Settings.AutoApproveHours > 0 && !r.ByDevice:
		return r.ReportedAt.Add(time.Duration(b.Settings.AutoApproveHours) * time.Hour)
	default:
		return r.ReportedAt.Add(Expiry)
	}
}

// ApprovesItself reports whether the deadline settles the result, which otherwise expires.
// One that an opponent has approved and none has disputed is not lost for the others' silence.
func (r Result) ApprovesItself(b board.Board) bool {
	return b.Settings.AutoApproveHours > 0 && !r.ByDevice || r.approvedByOpponent() && !r.waitsForModerator(b)
}

// queueDeadline looks again within the hour, since the board's setting may change.
func queueDeadline(tx *db.Tx, b board.Board, r *Result) error {
	if deadline := r.Deadline(b); !deadline.IsZero() {
		return jobs.Queue(tx, DeadlineJob, int64(r.ID),
			slices.MinFunc([]time.Time{deadline, tx.Now().Add(time.Hour)}, time.Time.Compare))
	}
	return nil
}

// HandleDeadline handles DeadlineJob. A report that can no longer be approved, on
// a board since archived for one, expires.
func (s *Service) HandleDeadline(ctx context.Context, result int64) error {
	err := s.handleDeadline(ctx, id.Result(result), true)
	if refusal, ok := apperr.From(err); ok && refusal.Kind != apperr.KindUnavailable {
		err = s.handleDeadline(ctx, id.Result(result), false)
	}
	if errors.Is(err, ErrUnknown) {
		return nil // deleted
	}
	return err
}

func (s *Service) handleDeadline(ctx context.Context, result id.Result, approvable bool) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		b, r, err := lock(tx, actor.Timer(), result)
		if err != nil {
			return err
		}
		switch deadline := r.Deadline(b.Board); {
		case approvable && r.hasQuorum(b.Board): // the board has come to ask for fewer sides
			err = s.approveLate(tx, b, r)
		case deadline.IsZero() || deadline.After(tx.Now()):
			return queueDeadline(tx, b.Board, r)
		case approvable && r.ApprovesItself(b.Board):
			err = s.approveLate(tx, b, r)
		default:
			err = setStatus(tx, b, r, Rejected, Expired, "", "result_expired")
		}
		if err != nil {
			return err
		}
		return s.followFixture(tx, b, r.Seats, r, fixture.Keep)
	})
}

func (s *Service) approveLate(tx *db.Tx, b *board.Locked, r *Result) error {
	if err := s.approve(tx, b, r); err != nil {
		return err
	}
	return notifyReplayed(tx, b, r)
}
