package result

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/upload"
	"github.com/placar/placar/internal/rules/match"
)

// MaxPending is how many of one member's reports may wait on a board.
const MaxPending = 50

// Report takes a result. That of a referee, a moderator or an app is approved at once,
// and a member's as the board asks.
func (s *Service) Report(ctx context.Context, by actor.Actor, ref board.Ref, draft Draft) (Receipt, error) {
	picture, err := s.cleanPicture(ctx, draft.Picture, func(tx *db.Tx) (board.View, error) {
		return board.Open(tx, by, ref, community.Play)
	})
	if err != nil {
		return Receipt{}, err
	}
	alone := func(tx *db.Tx) (Receipt, error) { return s.ReportInTx(tx, by, ref, draft, picture) }
	var receipt Receipt
	if picture == nil && len(draft.Seats) <= maxBatchedSeats {
		receipt, err = s.reports.Write(ctx, ref.Community, report{board.Request{By: by, Ref: ref}, draft}, alone)
	} else {
		receipt, err = db.Write(ctx, s.db, alone)
	}
	s.refreshIndex(ctx, receipt)
	return receipt, err
}

// ReportInTx is Report inside a larger operation, with any picture cleaned already.
func (s *Service) ReportInTx(tx *db.Tx, by actor.Actor, ref board.Ref, draft Draft, picture *upload.Picture) (Receipt, error) {
	b, err := board.Lock(tx, by, ref, community.Report)
	if err != nil {
		return Receipt{}, err
	}
	if by.IsDevice() {
		return s.reportByDevice(tx, b, draft)
	}
	if first, sentBefore, err := firstReceipt(tx, b.View, draft); sentBefore || err != nil {
		return first, err
	}
	r := newResult(tx, b)
	if err := applyDraft(tx, b, r, draft, picture); err != nil {
		return Receipt{}, err
	}
	if approvesAtOnce(b) {
		err = s.insertApproved(tx, &settling{Result: r, board: b})
	} else {
		err = insertPending(tx, b, r, draft.Channel)
	}
	if err != nil {
		return Receipt{}, err
	}
	return receiptOf(tx, b.View, r)
}

func newResult(tx *db.Tx, b *board.Locked) *Result {
	r := &Result{BoardID: b.ID, Status: Pending, Revision: 1, Reporter: b.Access.Actor.Player, ReportedAt: tx.Now()}
	r.Arrival = b.NewArrival(tx)
	return r
}

func approvesAtOnce(b *board.Locked) bool {
	return b.Access.May(community.ApproveAny) || b.Settings.Approval == board.AtOnce
}

// applyDraft puts a draft into a new or edited result, finding or adding its players and
// storing its picture.
func applyDraft(tx *db.Tx, b *board.Locked, r *Result, draft Draft, picture *upload.Picture) error {
	findOrAdd := func(who community.Who) (community.Member, error) { return b.Access.FindOrAdd(tx, who) }
	if err := checkDraft(b.View, r, draft, tx.Now(), findOrAdd); err != nil {
		return err
	}
	switch err := tag.Resolve(tx, b.Community, r.TagSets()...); {
	case err != nil:
		return err
	case picture != nil:
		return r.attach(tx, picture)
	case b.Type.Gallery() && r.Picture == 0:
		return apperr.Invalid("picture_missing").At("picture")
	default:
		return nil
	}
}

// checkDraft puts a draft into a result, and refuses one that the actor may not report.
func checkDraft(b board.View, r *Result, draft Draft, now time.Time, find memberFinder) error {
	before := r.Seats
	switch err := draft.fill(r, b.Board, now, find); {
	case err != nil:
		return err
	case b.Access.IsGameCommunity() && !b.Access.Actor.Automatic():
		return community.ErrGameCommunity
	case draft.ExternalID != "" && !b.Access.May(community.ApproveAny):
		return errExternalIDForApps
	case !b.Access.May(community.ApproveAny) && r.SeatOf(b.Access.Actor.Player) < 0:
		return apperr.Forbidden("reporter_not_seated").At("seats")
	// An app's places stand whatever its scores, which may measure something else, and so do an import's.
	case b.Access.Actor.Player != 0 && b.Type.Placed() && !sameSeats(before, r.Seats) &&
		match.Contradicted(r.Seats, b.LowestWins()):
		return errContradicted(b.Board)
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

// insertApproved stores new results as approved, and settles them.
func (s *Service) insertApproved(tx *db.Tx, all ...*settling) error {
	results := make([]*Result, len(all))
	for i, r := range all {
		r.Status, r.ApprovedAt = Approved, tx.Now()
		results[i] = r.Result
	}
	if err := insert(tx, results...); err != nil {
		return err
	}
	if err := s.settle(tx, all...); err != nil {
		return err
	}
	if err := notifyRecorded(tx, all); err != nil {
		return err
	}
	entries := make([]community.LogEntry, len(all))
	for i, r := range all {
		if err := notifyReplayed(tx, r.board, r.Result); err != nil {
			return err
		}
		entries[i] = logEntry(r.board, r.Result, ownIfSeated(r.board, r.Result, "result_recorded"))
	}
	return community.LogAll(tx, entries...)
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
	if err := insert(tx, r); err != nil {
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
	return community.LogAll(tx, logEntry(b, r, action))
}

func logEntry(b *board.Locked, r *Result, action community.Action) community.LogEntry {
	return b.Access.LogEntry(community.Event{Action: action, Board: b.ID, Result: r.ID, Detail: r.Reason})
}

// ownIfSeated marks what a referee or a moderator does to a result in which they played.
func ownIfSeated(b *board.Locked, r *Result, action community.Action) community.Action {
	if r.SeatOf(b.Access.Actor.Player) >= 0 && b.Access.May(community.ApproveAny) {
		return action + "_own"
	}
	return action
}
