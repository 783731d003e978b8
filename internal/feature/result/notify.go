package result

import (
	"slices"

	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/notice"
	"github.com/placar/placar/internal/platform/db"
)

// notify tells those whom it concerns that a result has come to be as it is, in
// place of whatever they were asked about it before.
func notify(tx *db.Tx, b *board.Locked, r *Result, edited bool) error {
	if err := notice.StopAsking(tx, r.ID); err != nil {
		return err
	}
	news, doer := notice.News{Community: b.Community, Result: r.ID}, b.Access.Actor.Player
	switch {
	case r.Remark == Deleted && r.Status != Cancelled:
		return nil
	case r.Remark == Disputed:
		news.Kind = notice.ResultDisputed
		if err := notice.SendModerators(tx, news, doer); err != nil {
			return err
		}
		return notice.Send(tx, news, doer, r.Reporter)
	case r.Status == Pending:
		return notifyJudges(tx, b, r, news)
	case edited:
		news.Kind = notice.ResultEdited
	case r.Status == Approved:
		news.Kind = notice.ResultApproved
	case r.Status == Rejected:
		news.Kind = notice.ResultRejected
	default:
		news.Kind = notice.ResultCancelled
	}
	return notice.Send(tx, news, doer, r.players()...)
}

// notifyJudges tells those who are asked to approve a report.
func notifyJudges(tx *db.Tx, b *board.Locked, r *Result, news notice.News) error {
	news.Kind, news.Other = notice.ResultAwaits, r.Reporter
	if b.Settings.Approval == board.ByModerator {
		return notice.SendModerators(tx, news, b.Access.Actor.Player)
	}
	return notice.Send(tx, news, b.Access.Actor.Player, r.opponents()...)
}

func (r Result) opponents() []id.Player {
	return slices.DeleteFunc(r.players(), func(p id.Player) bool { return !r.opposes(p) })
}

// Judges are the players who are asked to approve a report. There are none where that is for the moderators.
func (r Receipt) Judges() []id.Player {
	if r.Board.Settings.Approval == board.ByModerator || r.Remark == Disputed {
		return nil
	}
	return r.opponents()
}
