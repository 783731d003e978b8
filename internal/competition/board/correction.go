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

// NewCorrection checks a rating that is to be set, and finds its player.
func (l *Locked) NewCorrection(tx *db.Tx, who community.Who, value float64, at time.Time) (c Correction, err error) {
	if !l.Type.Rated() {
		return c, l.ErrWrongType()
	}
	if !(math.Abs(value) <= rating.MaxRating) {
		return c, apperr.OutOfRange("rating", -rating.MaxRating, rating.MaxRating)
	}
	at, err = PastDate("at", at, tx.Now())
	if err := cmp.Or(err, l.RequireOpen()); err != nil {
		return c, err
	}
	m, err := l.Access.FindOrAdd(tx, who)
	return Correction{Moment: standing.Moment{At: at}, Player: m.Person, Rating: value}, err
}

// AddCorrections puts corrections into history. It sorts them, and gives each its arrival.
func (l *Locked) AddCorrections(tx *db.Tx, corrections []Correction) error {
	slices.SortStableFunc(corrections, func(a, b Correction) int { return a.At.Compare(b.At) })
	first, err := l.ReserveArrivals(tx, len(corrections))
	if err != nil {
		return err
	}
	entries := make([]Entry, len(corrections))
	for i := range corrections {
		c := &corrections[i]
		c.Arrival = first + int64(i)
		entries[i] = Entry{
			Game:    standing.Game{Moment: c.Moment, Seats: []standing.Seat{{SetRating: &c.Rating}}},
			Players: []id.Player{c.Player.ID},
		}
	}
	return l.RecordEach(tx, len(entries), func(i int) (Entry, error) { return entries[i], nil }, nil)
}

// RemoveCorrections takes out of history what is left of a run of corrections.
func (l *Locked) RemoveCorrections(tx *db.Tx, firstArrival int64, count int) error {
	var moments []standing.Moment
	err := db.Each(tx, (*Correction).fields, func(c Correction) { moments = append(moments, c.Moment) },
		selectCorrection+`AND arrival >= $2 AND arrival < $3`, l.ID, firstArrival, firstArrival+int64(count))
	if err != nil {
		return err
	}
	return l.Erase(tx, moments...)
}

// HasCorrection reports whether history has the same correction already.
func (b Board) HasCorrection(tx *db.Tx, c Correction) (bool, error) {
	return tx.Row(selectCorrection+`AND entrant_id = $2 AND played_at = $3 AND set_rating = $4`,
		b.ID, c.Player.ID, c.At, c.Rating).Find(c.fields()...)
}

// SetRating sets a player's rating at a point in time, the zero time being now.
func (s *Service) SetRating(ctx context.Context, by actor.Actor, ref Ref,
	who community.Who, value float64, at time.Time) (Correction, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Correction, error) {
		l, err := Lock(tx, by, ref, community.Moderate)
		if err != nil {
			return Correction{}, err
		}
		set := make([]Correction, 1)
		if set[0], err = l.NewCorrection(tx, who, value, at); err != nil {
			return Correction{}, err
		}
		if err := l.AddCorrections(tx, set); err != nil {
			return Correction{}, err
		}
		if err := l.notifyRatingSet(tx, set[0]); err != nil {
			return Correction{}, err
		}
		return set[0], l.Log(tx,
			community.Event{Action: "rating_set", Player: set[0].Player.ID, Detail: strconv.FormatFloat(value, 'f', -1, 64)})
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

const selectCorrection = `SELECT played_at, arrival, player_id, set_rating FROM history WHERE board_id = $1 AND set_rating IS NOT NULL `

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
		found, err := db.All(tx, (*Correction).fields, selectCorrection+`ORDER BY played_at DESC, arrival DESC LIMIT $2 OFFSET $3`,
			v.ID, request.Limit+1, request.Offset)
		if err != nil {
			return none, err
		}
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
		c, err := db.One(tx, (*Correction).fields, selectCorrection+`AND arrival = $2`, l.ID, arrival)
		if err != nil {
			return db.Missing(err, apperr.NotFound("correction_unknown"))
		}
		if err := l.Erase(tx, c.Moment); err != nil {
			return err
		}
		if err := l.NotifyRatingChanges(tx, i18n.M("rating.cause.unset")); err != nil {
			return err
		}
		return l.Log(tx, community.Event{Action: "rating_unset", Player: c.Player.ID})
	})
}
