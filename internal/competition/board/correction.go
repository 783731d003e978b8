package board

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

// A Correction is a rating that a moderator set: an entry of history, like a result.
type Correction struct {
	// Moment's Arrival identifies it on its board.
	standing.Moment
	Player community.Person
	Rating float64
}

// StartingRatingDate is the date of a starting rating, which comes before all results.
func StartingRatingDate() time.Time { return time.Date(FirstYear, 1, 1, 0, 0, 0, 0, time.UTC) }

// CheckCorrection checks a rating that is to be set, and gives its time as that is stored.
func (b Board) CheckCorrection(value float64, at, now time.Time) (time.Time, error) {
	if !b.Type.Rated() {
		return at, b.ErrWrongType()
	}
	if !(math.Abs(value) <= rating.MaxRating) {
		return at, apperr.OutOfRange("rating", -rating.MaxRating, rating.MaxRating)
	}
	at, err := PastDate("at", at, now)
	return at, cmp.Or(err, b.RequireOpen())
}

// Entry is the correction as history holds it.
func (c Correction) Entry() Entry {
	return Entry{Game: standing.Game{Moment: c.Moment, Seats: []standing.Seat{{SetRating: &c.Rating}}}, Players: []id.Player{c.Player.ID}}
}

// HasCorrection reports whether history has the same correction already.
func (b Board) HasCorrection(tx *db.Tx, c Correction) (bool, error) {
	return tx.Row(`SELECT 1 FROM history WHERE board_id = $1 AND edition = $2 AND entrant_id = $3 AND played_at = $4 AND set_rating = $5`,
		b.ID, b.editionAt(c.At), c.Player.ID, c.At, c.Rating).Find(new(int))
}

// SetRating sets a player's rating at a point in time, the zero time being now.
func (s *Service) SetRating(ctx context.Context, by actor.Actor, ref Ref,
	who community.Who, value float64, at time.Time) (Correction, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Correction, error) {
		l, err := Lock(tx, by, ref, community.Moderate)
		if err != nil {
			return Correction{}, err
		}
		playedAt, err := l.CheckCorrection(value, at, tx.Now())
		if err != nil {
			return Correction{}, err
		}
		m, err := l.Access.FindOrAdd(tx, who)
		if err != nil {
			return Correction{}, err
		}
		c := Correction{Moment: standing.Moment{At: playedAt, Arrival: l.NewArrival(tx)}, Player: m.Person, Rating: value}
		if err := Record(tx, Addition{Board: l, Entries: []Entry{c.Entry()}}); err != nil {
			return Correction{}, err
		}
		if err := l.notifyRatingSet(tx, c); err != nil {
			return Correction{}, err
		}
		return c, l.Log(tx, community.Event{Action: "rating_set", Player: m.ID, Detail: strconv.FormatFloat(value, 'f', -1, 64)})
	})
}

func (l *Locked) notifyRatingSet(tx *db.Tx, c Correction) error {
	event := notification.Event{Kind: notification.RatingSet, Community: l.Community, Detail: l.Name}.
		Nest("Rating", l.RatingMessage(c.Rating))
	if err := notification.Send(tx, event, l.Access.Actor.Player, c.Player.ID); err != nil {
		return err
	}
	return l.NotifyRatingChanges(tx, i18n.M("rating.cause.set"), c.Player.ID)
}

// corrections asks each span, the latest first, for those that meet a condition on $4.
func (b Board) corrections(tx *db.Tx, condition string, arg int64) (found []Correction, err error) {
	for _, s := range slices.Backward(b.spans(beginning)) {
		db.Queue(tx, (*Correction).fields, func(c Correction) { found = append(found, c) },
			`SELECT played_at, arrival, player_id, set_rating`+inSpan+`AND set_rating IS NOT NULL `+condition,
			b.ID, s.edition, s.until.At, arg)
	}
	err = tx.Flush()
	return found, err
}

func (c *Correction) fields() []any { return []any{&c.At, &c.Arrival, &c.Player.ID, &c.Rating} }

// Corrections lists the ratings that were set, the latest first.
func (s *Service) Corrections(ctx context.Context, by actor.Actor, ref Ref,
	request pagination.Request) (pagination.Of[Correction], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Correction], err error) {
		v, err := Open(tx, by, ref, community.See)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		through := request.Offset + request.Limit + 1
		found, err := v.corrections(tx, `ORDER BY played_at DESC, arrival DESC LIMIT $4`, int64(through))
		if err != nil {
			return none, err
		}
		found = found[min(len(found), request.Offset):min(len(found), through)]
		return pagination.Cut(request, found), community.Name(tx, v.Community, found, func(c *Correction) *community.Person {
			return &c.Player
		})
	})
}

// UnsetRating takes a correction out of history.
func (s *Service) UnsetRating(ctx context.Context, by actor.Actor, ref Ref, arrival int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		l, err := Lock(tx, by, ref, community.Moderate)
		if err != nil {
			return err
		}
		found, err := l.corrections(tx, `AND arrival = $4`, arrival)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return apperr.NotFound("correction_unknown")
		}
		c := found[0]
		if err := l.Erase(tx, c.Entry()); err != nil {
			return err
		}
		if err := l.NotifyRatingChanges(tx, i18n.M("rating.cause.unset")); err != nil {
			return err
		}
		return l.Log(tx, community.Event{Action: "rating_unset", Player: c.Player.ID})
	})
}
