package result

import (
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/fault"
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
)

// May reports whether the receipt's reader could do something to it now.
func (r Receipt) May(action Action) bool { return r.Allow(action) == nil }

// Allow is May with the reason why not.
func (r Receipt) Allow(action Action) error { return r.allow(r.Board, action) }

// allow refuses an action that the actor or the result's status does not allow.
func (r Result) allow(b board.View, action Action) error {
	if err := r.entitles(b, action); err != nil {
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
	case Cancel, Vote:
		fits = r.Status == Approved
	case Delete:
		fits = true
	}
	if !fits {
		return fault.Conflict("result_state").Nest("State", r.State())
	}
	return nil
}

// entitles refuses an actor who has no say in the result.
func (r Result) entitles(b board.View, action Action) error {
	if err := b.Access.Require(community.Play); err != nil {
		return err
	}
	who, moderating := b.Access.Actor.Player, b.Access.Require(community.Moderate)
	reporter := who != 0 && who == r.Reporter
	switch action {
	case Approve, Reject:
		switch {
		case moderating == nil || b.Settings.Approval == board.ByModerator || r.Remark == Disputed:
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
			return fault.Forbidden("reporter_only")
		}
		return nil
	case Edit:
		if b.Access.IsHouse() {
			return community.ErrHouse
		}
		if reporter && r.Status == Pending {
			return nil
		}
	case Vote:
		return r.entitlesVoter(b)
	case Cancel, Delete:
	}
	return moderating
}

var errNotOpponent = fault.Forbidden("opponent_only")

// opposes reports whether a player sat on another side than the reporter.
func (r Result) opposes(player id.Player) bool {
	own, reporter := r.SeatOf(player), r.SeatOf(r.Reporter)
	return own >= 0 && (reporter < 0 || r.Seats[own].Side != r.Seats[reporter].Side)
}

func (r Result) entitlesVoter(b board.View) error {
	switch voter := b.Access.Actor.Player; {
	case !b.Type.Gallery():
		return b.ErrWrongType()
	case voter == 0:
		return actor.ErrNotAPlayer
	case r.SeatOf(voter) >= 0:
		return fault.Forbidden("own_picture")
	case len(b.SeasonEnds) > 0 && r.At.Before(b.SeasonEnds[len(b.SeasonEnds)-1]):
		return fault.Conflict("season_over")
	default:
		return b.RequireOpen()
	}
}
