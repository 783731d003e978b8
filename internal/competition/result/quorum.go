package result

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
)

// Agreement is how far a pending report is with the sides that must approve it.
type Agreement struct {
	// Agreed counts the reporter's side, and each that has approved.
	Agreed, Needed, Sides int
}

// Message describes the count.
func (a Agreement) Message() i18n.Message {
	return i18n.M("result.agreement").Int("Agreed", a.Agreed).Int("Needed", a.Needed).Int("Sides", a.Sides)
}

// Agreement is zero unless the result waits for opponents.
func (r Result) Agreement(b board.Board) (a Agreement) {
	if r.Status != Pending || r.Remark == Disputed || r.waitsForModerator(b) {
		return a
	}
	a.Sides = match.Sides(r.Seats)
	a.Needed = b.Settings.Quorum.Of(a.Sides)
	for side := range a.Sides {
		if r.agrees(side) {
			a.Agreed++
		}
	}
	// The reporter chooses the teams, and could put everyone who would object into one.
	if cmp.Or(b.Settings.Quorum, board.Majority) == board.Majority && 2*len(r.yetToApprove()) >= len(r.Seats) {
		a.Needed = max(a.Needed, a.Agreed+1)
	}
	return a
}

func (r Result) agrees(side int) bool {
	return slices.ContainsFunc(r.Seats, func(s Seat) bool {
		return s.Side == side && (s.Approved || s.Player.ID == r.Reporter)
	})
}

// approvedByOpponent reports whether any opponent has approved.
func (r Result) approvedByOpponent() bool {
	return slices.ContainsFunc(r.Seats, func(s Seat) bool { return s.Approved })
}

// hasQuorum never holds on the reporter's word alone.
func (r Result) hasQuorum(b board.Board) bool {
	a := r.Agreement(b)
	return r.approvedByOpponent() && a.Needed > 0 && a.Agreed >= a.Needed
}

// awaits reports whether a player's side has yet to approve.
func (r Result) awaits(player id.Player) bool {
	seat := r.SeatOf(player)
	return seat >= 0 && !r.agrees(r.Seats[seat].Side)
}

// approveSide gives an opponent's approval for their side, and settles the result if it is the last that was needed.
func (s *Service) approveSide(tx *db.Tx, b *board.Locked, r *Result) error {
	seat := r.SeatOf(b.Access.Actor.Player)
	r.Seats[seat].Approved = true
	if err := tx.Exec(`UPDATE seats SET approved = TRUE WHERE result_id = $1 AND seat = $2`, r.ID, seat); err != nil {
		return err
	}
	if r.hasQuorum(b.Board) {
		return s.approve(tx, b, r)
	}
	if err := notification.StopAskingAllBut(tx, r.ID, r.yetToApprove()); err != nil {
		return err
	}
	if err := refreshPosts(tx, b, r); err != nil {
		return err
	}
	return log(tx, b, r, "result_agreed")
}

// yetToApprove lists the players whose sides have yet to approve.
func (r Result) yetToApprove() []id.Player {
	return slices.DeleteFunc(r.players(), func(p id.Player) bool { return !r.awaits(p) })
}
