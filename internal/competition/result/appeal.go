package result

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// AppealDays is how long after its latest settlement a result can be appealed.
const AppealDays = 14

// A SeatAppeal is a player's request that the moderators look at a settled result again.
// The result stays settled until they edit it, cancel it or dismiss the appeal.
type SeatAppeal struct {
	// State is empty if the player has not appealed.
	State  AppealState
	Reason string
}

// An AppealState says whether an appeal has been answered.
type AppealState string

// The states of an appeal.
const (
	AppealOpen      AppealState = "open"
	AppealDismissed AppealState = "dismissed"
)

var (
	errAppealed = apperr.Conflict("appealed_already")
	errNoAppeal = apperr.Conflict("appeal_unknown")
)

// Appellants gives the seats whose appeals wait for the moderators.
func (r Result) Appellants() []Seat {
	if r.Status != Approved {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Seats), func(s Seat) bool { return s.Appeal.State != AppealOpen })
}

// Appellants is for members, as disputes are.
func (r Receipt) Appellants() []Seat {
	if !r.Board.Access.May(community.SeeInside) {
		return nil
	}
	return r.Result.Appellants()
}

func (r Result) requireAppealable(now time.Time) error {
	if now.After(r.Settlement().Settled.At.AddDate(0, 0, AppealDays)) {
		return apperr.Conflict("appeal_too_late").Int("Days", AppealDays)
	}
	return nil
}

// Appeal asks the moderators to look at a settled result in which the actor played.
// Each player has one appeal for each revision, and repeating an open one changes nothing.
func (s *Service) Appeal(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.decide(ctx, by, d, func(tx *db.Tx, b *board.Locked, r *Result) error {
		seat := r.SeatOf(by.Player)
		err := r.allow(b.View, Appeal)
		if errors.Is(err, errAppealed) && r.Seats[seat].Appeal.State == AppealOpen {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.requireAppealable(tx.Now()); err != nil {
			return err
		}
		reason, err := text.Paragraphs("reason", d.Reason, MaxReason)
		if err != nil {
			return err
		}
		first := len(r.Appellants()) == 0
		r.Seats[seat].Appeal = SeatAppeal{AppealOpen, reason}
		err = tx.Exec(`UPDATE seats SET appeal = 'open', appeal_reason = $3 WHERE result_id = $1 AND seat = $2`,
			r.ID, seat, reason)
		if err != nil {
			return err
		}
		if first {
			event := notification.Event{Kind: notification.ResultAppealed, Community: b.Community, Result: r.ID, Other: by.Player}
			if err := community.NotifyModerators(tx, event, by.Player); err != nil {
				return err
			}
		}
		if err := refreshPosts(tx, b, r); err != nil {
			return err
		}
		return b.Log(tx, community.Event{Action: "result_appealed", Result: r.ID, Detail: reason})
	})
}

// Dismiss answers a result's open appeals by leaving it as it is. Doing so again changes nothing.
func (s *Service) Dismiss(ctx context.Context, by actor.Actor, d Decision) (Receipt, error) {
	return s.decide(ctx, by, d, func(tx *db.Tx, b *board.Locked, r *Result) error {
		err := r.allow(b.View, Dismiss)
		if errors.Is(err, errNoAppeal) {
			return nil
		}
		if err != nil {
			return err
		}
		reason, err := text.Paragraphs("reason", d.Reason, MaxReason)
		if err != nil {
			return err
		}
		appellants, err := db.Column[id.Player](tx, `
			UPDATE seats SET appeal = 'dismissed' WHERE result_id = $1 AND appeal = 'open' RETURNING player_id`, r.ID)
		if err != nil {
			return err
		}
		for _, player := range appellants {
			r.Seats[r.SeatOf(player)].Appeal.State = AppealDismissed
		}
		if err := notification.StopAsking(tx, r.ID); err != nil {
			return err
		}
		event := notification.Event{Kind: notification.AppealDismissed, Community: b.Community, Result: r.ID, Detail: reason}
		if err := notification.Send(tx, event, by.Player, appellants...); err != nil {
			return err
		}
		if err := refreshPosts(tx, b, r); err != nil {
			return err
		}
		return b.Log(tx, community.Event{Action: ownIfSeated(b, r, "appeal_dismissed"), Result: r.ID, Detail: reason})
	})
}
