package result

import (
	"slices"

	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/notice"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// notify tells those whom it concerns that a result has come to be as it is, in
// place of whatever they were asked about it before.
func notify(tx *db.Tx, b *board.Locked, r *Result, edited bool) error {
	if err := notice.StopAsking(tx, r.ID); err != nil {
		return err
	}
	event, doer := notice.Event{Community: b.Community, Result: r.ID}, b.Access.Actor.Player
	switch {
	case r.Remark == Deleted && r.Status != Cancelled:
		return nil
	case r.Remark == Disputed:
		event.Kind = notice.ResultDisputed
		if err := notice.SendModerators(tx, event, doer); err != nil {
			return err
		}
		return notice.Send(tx, event, doer, r.Reporter)
	case r.Status == Pending:
		return notifyJudges(tx, b, r, event)
	case edited:
		event.Kind = notice.ResultEdited
	case r.Status == Approved:
		event.Kind = notice.ResultApproved
	case r.Status == Rejected:
		event.Kind = notice.ResultRejected
	default:
		event.Kind = notice.ResultCancelled
	}
	return notice.Send(tx, event, doer, r.players()...)
}

// notifyJudges tells those who are asked to approve a report.
func notifyJudges(tx *db.Tx, b *board.Locked, r *Result, event notice.Event) error {
	event.Kind, event.Other = notice.ResultAwaits, r.Reporter
	if b.Settings.Approval == board.ByModerator {
		return notice.SendModerators(tx, event, b.Access.Actor.Player)
	}
	return notice.Send(tx, event, b.Access.Actor.Player, r.yetToApprove()...)
}

// tellOthers is for the players of later results, whose ratings were replayed.
func tellOthers(tx *db.Tx, b *board.Locked, results ...*Result) error {
	var told []id.Player
	for _, r := range results {
		told = append(told, r.players()...)
	}
	return b.TellMoved(tx, i18n.M("rating.cause.result"), told...)
}

// notifyRecorded tells the players of a result that was settled with nobody's approval.
// A duel has notices of its own.
func notifyRecorded(tx *db.Tx, b *board.Locked, r *Result) error {
	if r.Settlement().Unpaid == Staked {
		return nil
	}
	event := notice.Event{Kind: notice.ResultRecorded, Community: b.Community, Result: r.ID}
	return notice.Send(tx, event, b.Access.Actor.Player, r.players()...)
}

// notifyRemoved tells the players whom an edit took out of a settled result.
func notifyRemoved(tx *db.Tx, b *board.Locked, before Result, r *Result) error {
	removed := slices.DeleteFunc(before.players(), func(p id.Player) bool { return r.SeatOf(p) >= 0 })
	event := notice.Event{Kind: notice.ResultLeftOut, Community: b.Community, Result: r.ID}
	return notice.Send(tx, event, b.Access.Actor.Player, removed...)
}

// Judges are the players who are asked to approve a report. There are none where that is for the moderators.
func (r Receipt) Judges() []id.Player {
	if r.Board.Settings.Approval == board.ByModerator || r.Remark == Disputed || r.Status != Pending {
		return nil
	}
	return r.yetToApprove()
}
