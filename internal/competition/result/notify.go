package result

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// notify tells those whom it concerns that a result has come to be as it is, in
// place of whatever they were asked about it before.
func notify(tx *db.Tx, b *board.Locked, r *Result, edited bool) error {
	if err := notification.StopAsking(tx, r.ID); err != nil {
		return err
	}
	event, sender := notification.Event{Community: b.Community, Result: r.ID}, b.Access.Actor.Player
	switch {
	case r.Remark == Deleted && r.Status != Cancelled:
		return nil
	case r.Remark == Disputed:
		event.Kind = notification.ResultDisputed
		if err := community.NotifyModerators(tx, event, sender); err != nil {
			return err
		}
		return notification.Send(tx, event, sender, r.Reporter)
	case r.Status == Pending:
		return notifyApprovers(tx, b, r, event)
	case edited:
		event.Kind = notification.ResultEdited
	case r.Status == Approved:
		event.Kind = notification.ResultApproved
	case r.Status == Rejected:
		event.Kind = notification.ResultRejected
	default:
		event.Kind = notification.ResultCancelled
	}
	return notification.Send(tx, event, sender, r.players()...)
}

// notifyApprovers tells those who are asked to approve a report.
func notifyApprovers(tx *db.Tx, b *board.Locked, r *Result, event notification.Event) error {
	event.Kind, event.Other = notification.ResultAwaits, r.Reporter
	if r.waitsForModerator(b.Board) {
		return community.NotifyReferees(tx, event, b.Access.Actor.Player)
	}
	return notification.Send(tx, event, b.Access.Actor.Player, r.yetToApprove()...)
}

// notifyReplayed is for the players of later results, whose ratings were replayed.
func notifyReplayed(tx *db.Tx, b *board.Locked, results ...*Result) error {
	var told []id.Player
	for _, r := range results {
		told = append(told, r.players()...)
	}
	return b.NotifyRatingChanges(tx, i18n.M("rating.cause.result"), told...)
}

// notifyRecorded tells the players of results that were settled with nobody's approval.
// A duel has notices of its own.
func notifyRecorded(tx *db.Tx, all []*settling) error {
	outbox := notification.NewOutbox(tx)
	for _, r := range all {
		onlyGuests := !slices.ContainsFunc(r.Seats, func(seat Seat) bool { return seat.Player.Nickname != "" })
		if r.Settlement().Unpaid != Staked && !onlyGuests {
			event := notification.Event{Kind: notification.ResultRecorded, Community: r.board.Community, Result: r.ID}
			untold := slices.DeleteFunc(r.players(), func(p id.Player) bool { return r.Seats[r.SeatOf(p)].told })
			outbox.Add(event, r.board.Access.Actor.Player, untold...)
		}
	}
	return outbox.Send()
}

// notifyRemoved tells the players whom an edit took out of a settled result.
func notifyRemoved(tx *db.Tx, b *board.Locked, before Result, r *Result) error {
	removed := slices.DeleteFunc(before.players(), func(p id.Player) bool { return r.SeatOf(p) >= 0 })
	event := notification.Event{Kind: notification.ResultLeftOut, Community: b.Community, Result: r.ID}
	return notification.Send(tx, event, b.Access.Actor.Player, removed...)
}

// Approvers are the players who are asked to approve a report. There are none where that is for the moderators.
func (r Receipt) Approvers() []id.Player {
	if r.waitsForModerator(r.Board.Board) || r.Remark == Disputed || r.Status != Pending {
		return nil
	}
	return r.yetToApprove()
}
