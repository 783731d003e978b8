package board

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// The limits of deductions.
const (
	MaxDeductions      = 1000 // on one board
	MaxDeductionReason = 200
)

// A Deduction is points that a moderator took off a player: an entry of history, like a result.
type Deduction struct {
	// Moment's Arrival identifies it on its board.
	standing.Moment
	Player community.Person
	// Points is above zero.
	Points score.Score
	Reason string
}

func (d Deduction) entry() Entry {
	seat := standing.Seat{Finish: match.Finish{Score: &d.Points}, DeductedFor: d.Reason}
	return Entry{Game: standing.Game{Moment: d.Moment, Seats: []standing.Seat{seat}}, Players: []id.Player{d.Player.ID}}
}

// check takes points of either sign, since people write a deduction both ways.
func (d Deduction) check(b Board, now time.Time) (_ Deduction, err error) {
	if !b.Type.AwardsPoints() {
		return d, b.ErrWrongType()
	}
	if d.Points = max(d.Points, -d.Points); d.Points <= 0 || d.Points > MaxTablePoints*score.One {
		return d, apperr.Invalid("deduction_out_of_range").Int("Limit", MaxTablePoints).At("points")
	}
	if d.Reason, err = text.Line("reason", d.Reason, MaxDeductionReason); err != nil {
		return d, err
	}
	if d.At, err = PastDate("at", d.At, now); err != nil {
		return d, err
	}
	return d, b.RequireOpen()
}

// Deduct takes points off a member at a point in time, the zero time being now.
func (s *Service) Deduct(ctx context.Context, by actor.Actor, ref Ref,
	who community.Who, points score.Score, reason string, at time.Time) (Deduction, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (d Deduction, err error) {
		l, err := Lock(tx, by, ref, community.Moderate)
		if err != nil {
			return d, err
		}
		if d, err = (Deduction{Moment: standing.Moment{At: at}, Points: points, Reason: reason}).check(l.Board, tx.Now()); err != nil {
			return d, err
		}
		m, err := l.Access.Find(tx, who)
		if err != nil {
			return d, err
		}
		switch earlier, err := l.deductions(tx); {
		case err != nil:
			return d, err
		case len(earlier) >= MaxDeductions:
			return d, apperr.Conflict("too_many_deductions").Int("Limit", MaxDeductions)
		}
		d.Player, d.Arrival = m.Person, l.NewArrival(tx)
		if err := Record(tx, Addition{Board: l, Entries: []Entry{d.entry()}}); err != nil {
			return d, err
		}
		return d, l.Log(tx, community.Event{Action: "points_deducted", Player: m.ID, Detail: d.Points.String() + ": " + d.Reason})
	})
}

// RemoveDeduction takes one out of history.
func (s *Service) RemoveDeduction(ctx context.Context, by actor.Actor, ref Ref, arrival int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		l, err := Lock(tx, by, ref, community.Moderate)
		if err != nil {
			return err
		}
		all, err := l.deductions(tx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(all, func(d Deduction) bool { return d.Arrival == arrival })
		if i < 0 {
			return apperr.NotFound("deduction_unknown")
		}
		if err := l.Erase(tx, all[i].entry()); err != nil {
			return err
		}
		return l.Log(tx, community.Event{Action: "deduction_removed", Player: all[i].Player.ID})
	})
}

// Deductions lists all of a board's, the earliest first.
func (s *Service) Deductions(ctx context.Context, by actor.Actor, ref Ref) ([]Deduction, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Deduction, error) {
		v, err := Open(tx, by, ref, community.See)
		if err != nil {
			return nil, err
		}
		all, err := v.deductions(tx)
		if err != nil {
			return nil, err
		}
		return all, community.Name(tx, v.Community, all, func(d *Deduction) *community.Person { return &d.Player })
	})
}

// deductions names their players by id alone.
func (b Board) deductions(tx *db.Tx) (all []Deduction, err error) {
	for _, s := range b.spans(beginning) {
		db.Queue(tx, func(d *Deduction) []any { return []any{&d.At, &d.Arrival, &d.Player.ID, &d.Points, &d.Reason} },
			func(d Deduction) { all = append(all, d) },
			`SELECT played_at, arrival, player_id, score, deducted_for`+inSpan+`AND deducted_for IS NOT NULL ORDER BY played_at, arrival`,
			b.ID, s.edition, s.until.At)
	}
	err = tx.Flush()
	return all, err
}

// addDeductions gives each row those that are part of its value.
func (sv seasonView) addDeductions(tx *db.Tx, rows []Standing) error {
	if !sv.Type.AwardsPoints() {
		return nil
	}
	all, err := sv.deductions(tx)
	from, until := sv.bounds()
	for _, d := range all {
		i := slices.IndexFunc(rows, func(s Standing) bool { return s.Player.ID == d.Player.ID })
		if i >= 0 && !d.At.Before(from) && d.At.Before(until) {
			d.Player = rows[i].Player
			rows[i].Deductions = append(rows[i].Deductions, d)
		}
	}
	return err
}

// Deducted is the sum of a standing's deductions.
func (s Standing) Deducted() (sum score.Score) {
	for _, d := range s.Deductions {
		sum += d.Points
	}
	return sum
}
