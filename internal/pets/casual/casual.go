// Package casual runs Casual tables: who sits where, how long a turn lasts, and
// the result at the end. A table is wholly in the database, so any server carries it on.
package casual

import (
	"context"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/casualgame"
)

// The limits of a table.
const (
	// TurnTime includes watching the last battle. Someone who plays alone has no timer.
	TurnTime = 90 * time.Second
	// MaxMissed is after how many missed turns in a row a regular takes the seat over.
	MaxMissed = 2
	// MaxOpen is at how many unfinished tables a player can sit. One more takes them from the stalest.
	MaxOpen = 5
	// Lifetime is how long a table is kept, finished or not, after the last thing that happened at it.
	Lifetime = 7 * 24 * time.Hour
)

// codeLength gives a link 60 bits, since whoever has it may sit down.
const codeLength = 12

// The refusals of someone at the wrong table, or at the wrong time.
var (
	ErrUnknown   = apperr.NotFound("table_unknown")
	ErrNotSeated = apperr.Forbidden("table_not_seated")
	ErrStarted   = apperr.Conflict("table_started")
)

// Service holds the operations on tables.
type Service struct {
	db      *db.DB
	results *result.Service
}

// New makes the service.
func New(d *db.DB, results *result.Service) *Service { return &Service{db: d, results: results} }

// Board names the one on which tables settle.
func Board() board.Ref { return setup.Ref("casual") }

// Options are a new table's. The zero ones are a standard table of casualgame.DefaultSeats.
type Options struct {
	Mode  casualgame.Mode
	Seats int
}

// Play starts a table at once, with regulars in every seat but the actor's. In the mode casualgame.Daily it starts
// today's run, or gives the one that the actor has started.
func (s *Service) Play(ctx context.Context, by actor.Actor, options Options) (View, error) {
	if options.Mode == casualgame.Daily {
		return s.playDaily(ctx, by, options)
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		r, err := create(tx, by, options)
		if err != nil {
			return View{}, err
		}
		if err := r.start(tx); err != nil {
			return View{}, err
		}
		return s.advanceAndSave(tx, by, r)
	})
}

// Open seats the actor at a table that waits for friends. Its link holds View.Code.
func (s *Service) Open(ctx context.Context, by actor.Actor, options Options) (View, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		r, err := create(tx, by, options)
		if err != nil {
			return View{}, err
		}
		return s.advanceAndSave(tx, by, r)
	})
}

// Join seats the actor at a table that has not started, or moves them to another
// seat: the given one, from one, or with zero the first that is free. At one that
// has started, it gives them back the seat that a regular took over.
func (s *Service) Join(ctx context.Context, by actor.Actor, code string, seat int) (View, error) {
	return s.change(ctx, by, code, func(tx *db.Tx, r *storedTable, own int) error {
		switch {
		case r.game == nil:
			return r.seat(tx, by.Player, own, seat)
		case own < 0:
			return ErrStarted
		case r.game.Over:
			return casualgame.ErrOver
		case !r.game.Alive(own):
			return casualgame.ErrOut
		default:
			r.seats[own].missed = 0
			return nil
		}
	})
}

// Start has regulars fill the empty seats, and deals. Anyone seated may, so that
// no table waits for a host who has gone.
func (s *Service) Start(ctx context.Context, by actor.Actor, code string) (View, error) {
	return s.change(ctx, by, code, func(tx *db.Tx, r *storedTable, own int) error {
		switch {
		case own < 0:
			return ErrNotSeated
		case r.game != nil:
			return ErrStarted
		default:
			return r.start(tx)
		}
	})
}

// Move makes a move for the actor's seat, which it names, from one. The last seat
// to be ready sets off the battles.
func (s *Service) Move(ctx context.Context, by actor.Actor, code string, seat int, m casualgame.Move) (View, error) {
	return s.change(ctx, by, code, func(tx *db.Tx, r *storedTable, own int) error {
		switch {
		case own < 0:
			return ErrNotSeated
		case r.expired(tx.Now()):
			return ErrRunExpired
		case seat != own+1:
			return apperr.Forbidden("table_not_your_seat").Int("Seat", own+1).At("seat")
		case r.game == nil:
			return apperr.Conflict("table_not_started")
		default:
			r.seats[own].missed = 0
			r.visibleToOthers = m.Action == casualgame.Ready
			if m.Action == casualgame.Buy || m.Action == casualgame.Sell || m.Action == casualgame.Merge {
				r.seats[own].shopped |= 1 << r.game.Round
			}
			return r.game.Play(own, m)
		}
	})
}

// Leave gives the actor's seat to its regular for good, and the table pays them
// nothing. Someone who is out of lives has played to their end, and keeps their seat.
func (s *Service) Leave(ctx context.Context, by actor.Actor, code string) (View, error) {
	return s.change(ctx, by, code, func(_ *db.Tx, r *storedTable, own int) error {
		switch {
		case own < 0:
			return ErrNotSeated
		case r.game != nil && r.game.Over:
			return casualgame.ErrOver
		case r.mode == casualgame.Daily:
			return apperr.Conflict("daily_run_stays")
		case r.game != nil && !r.game.Alive(own):
			return casualgame.ErrOut
		default:
			r.seats[own].person = Person{}
			return nil
		}
	})
}

// change is the way into a table: it gives work the table, locked, and the actor's seat or -1.
func (s *Service) change(ctx context.Context, by actor.Actor, code string,
	work func(tx *db.Tx, r *storedTable, own int) error) (View, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return View{}, err
		}
		r, err := find(tx, code)
		if err != nil {
			return View{}, err
		}
		if err := work(tx, r, r.seatOf(by.Player)); err != nil {
			return View{}, err
		}
		return s.advanceAndSave(tx, by, r)
	})
}

// advanceAndSave ends an operation: the table moves on as far as it can, and is stored and shown.
func (s *Service) advanceAndSave(tx *db.Tx, by actor.Actor, r *storedTable) (View, error) {
	if err := s.advance(tx, r); err != nil {
		return View{}, err
	}
	return r.view(tx, by.Player)
}
