package result

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
)

// An Action is something that can be done to a result.
type Action string

// The actions.
const (
	Approve  Action = "approve"
	Reject   Action = "reject"
	Dispute  Action = "dispute"
	Withdraw Action = "withdraw"
	Edit     Action = "edit"
	Cancel   Action = "cancel"
	Delete   Action = "delete"
	Vote     Action = "vote"
	Appeal   Action = "appeal"
	Dismiss  Action = "dismiss"
)

// May reports whether the receipt's reader could do something to it now.
func (r Receipt) May(action Action) bool { return r.Allow(action) == nil }

// Allow is May with the reason why not.
func (r Receipt) Allow(action Action) error {
	if err := r.allow(r.Board, action); err != nil || action != Appeal {
		return err
	}
	return r.requireAppealable(r.ReadAt)
}

// allow refuses an action that the actor or the result's status does not allow.
func (r Result) allow(b board.View, action Action) error {
	if err := r.authorize(b, action); err != nil {
		return err
	}
	var fits bool
	switch action {
	case Approve, Reject, Withdraw:
		fits = r.Status == Pending
	case Dispute:
		fits = r.Status == Pending && r.Remark != Disputed
	case Edit:
		fits = r.Status == Pending || r.Status == Approved
	case Cancel, Vote, Appeal, Dismiss:
		fits = r.Status == Approved
	case Delete:
		fits = true
	}
	if !fits {
		return apperr.Conflict("result_state").Nest("State", r.State())
	}
	switch who := b.Access.Actor.Player; {
	case action == Approve && !b.Access.May(community.ApproveAny) && !r.awaits(who):
		return errSideApproved
	case action == Approve:
		return b.RequireOpen()
	case action == Appeal && r.Seats[r.SeatOf(who)].Appeal.State != "":
		return errAppealed
	case action == Dismiss && len(r.Appellants()) == 0:
		return errNoAppeal
	}
	return nil
}

// authorize refuses an actor who has no say in the result.
func (r Result) authorize(b board.View, action Action) error {
	if err := b.Access.Require(community.Play); err != nil {
		return err
	}
	who, moderating := b.Access.Actor.Player, b.Access.Require(community.Moderate)
	reporter := who != 0 && who == r.Reporter
	switch action {
	case Approve, Reject:
		switch {
		case action == Approve && b.Access.May(community.ApproveAny):
			return nil
		case moderating == nil || r.waitsForModerator(b.Board) || r.Remark == Disputed:
		case r.opposes(who):
			return nil
		default:
			return errNotOpponent
		}
	case Dispute:
		if !r.opposes(who) {
			return errNotOpponent
		}
		return nil
	case Withdraw:
		if !reporter {
			return apperr.Forbidden("reporter_only")
		}
		return nil
	case Edit:
		if b.Access.IsGameCommunity() {
			return community.ErrGameCommunity
		}
		if reporter && r.Status == Pending {
			return nil
		}
	case Vote:
		return r.authorizeVoter(b)
	case Appeal:
		if b.Access.IsGameCommunity() {
			return community.ErrGameCommunity
		}
		if r.SeatOf(who) < 0 {
			return apperr.Forbidden("seated_only")
		}
		return nil
	case Cancel, Delete, Dismiss:
	}
	return moderating
}

var (
	errNotOpponent  = apperr.Forbidden("opponent_only")
	errSideApproved = apperr.Conflict("side_approved")
)

// opposes reports whether a player sat on another side than the reporter.
func (r Result) opposes(player id.Player) bool {
	own, reporter := r.SeatOf(player), r.SeatOf(r.Reporter)
	return own >= 0 && (reporter < 0 || r.Seats[own].Side != r.Seats[reporter].Side)
}

func (r Result) authorizeVoter(b board.View) error {
	switch voter := b.Access.Actor.Player; {
	case !b.Type.Gallery():
		return b.ErrWrongType()
	case voter == 0:
		return actor.ErrNotAPlayer
	case r.SeatOf(voter) >= 0:
		return apperr.Forbidden("own_picture")
	case len(b.SeasonEnds) > 0 && r.At.Before(b.SeasonEnds[len(b.SeasonEnds)-1]):
		return apperr.Conflict("season_over")
	default:
		return b.RequireOpen()
	}
}
