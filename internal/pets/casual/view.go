package casual

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/period"
)

// A Phase is how far a table has come.
type Phase string

// The phases.
const (
	Waiting Phase = "waiting"
	Playing Phase = "playing"
	Over    Phase = "over"
)

// A View is a table as one actor may see it: without the seed, the other shops,
// or what the others have done in this turn.
type View struct {
	Code  string
	Mode  casualgame.Mode
	Phase Phase
	// Version rises with whatever all can see. A move takes the one in Hand.
	Version int64
	Round   int
	// Deadline is zero when there is no timer.
	Deadline time.Time
	Seats    []Seat
	// Hand is nil for someone who only watches.
	Hand *Hand
	// Result is zero until the end, and for a table that ended with everyone away.
	Result id.Result
	// Day and Twist are those of a daily run. Expired says that its day ended before it did.
	Day     period.UTCDay
	Twist   casualgame.Twist
	Expired bool
}

// A Seat is what everyone knows of one.
type Seat struct {
	// Number is from one.
	Number int
	// Person is zero for a seat that only its Regular plays.
	Person, Regular Person
	// Lender is the player whose team the regular fields, or zero.
	Lender   Person
	Strength casualgame.Strength
	// Away says that the regular has taken over from the person, who can still come back.
	Away bool
	// ClickedThrough says that the table, now over, was no real match of the person's.
	ClickedThrough bool
	// Deciding says that the round waits for the seat.
	Deciding bool
	casualgame.Side
	casualgame.Finish
	// Team is the one of its last battle.
	Team   casualgame.Team
	Record []match.Outcome
	Points int
}

// Bot reports whether the regular plays the seat.
func (s Seat) Bot() bool { return s.Person.ID == 0 || s.Away }

// Nickname is that of whoever plays the seat.
func (s Seat) Nickname() string {
	if s.Bot() {
		return s.Regular.Nickname
	}
	return s.Person.Nickname
}

// A Hand is what only a seat's own person sees.
type Hand struct {
	// Seat and Rival are from one.
	Seat, Rival int
	// RivalIsCopy says that the rival has nothing at stake.
	RivalIsCopy bool
	Version     int
	Gold        int
	Shop        casualgame.Shop
	Team        casualgame.Team
	Ready       bool
	// Bout is the seat's last battle, if it has had one. Its seats are from zero.
	Bout *casualgame.RoundBattle
	// First says that the player has never finished a table.
	First bool
}

// Own is the seat of a view that has a hand.
func (v View) Own() Seat { return v.Seats[v.Hand.Seat-1] }

// Host is the nickname of the person in the first seat that has one.
func (v View) Host() string {
	for _, seat := range v.Seats {
		if seat.Person.ID != 0 {
			return seat.Person.Nickname
		}
	}
	return ""
}

// Get shows a table to a player, with their hand if they have a seat. To a visitor it is Spectate.
func (s *Service) Get(ctx context.Context, by actor.Actor, code string) (View, error) {
	if err := by.RequirePlayer(actor.Rewbs); err != nil && !by.Anonymous() {
		return View{}, err
	}
	return s.show(ctx, code, by.Player)
}

// Spectate shows anyone who has a table's code what all of its seats can see.
func (s *Service) Spectate(ctx context.Context, code string) (View, error) {
	return s.show(ctx, code, 0)
}

func (s *Service) show(ctx context.Context, code string, viewer id.Player) (View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (View, error) {
		if err := wallet.RequireOn(tx); err != nil {
			return View{}, err
		}
		r, err := find(tx, code)
		if err != nil {
			return View{}, err
		}
		if r.mode == casualgame.Daily && r.seatOf(viewer) < 0 {
			return View{}, apperr.Forbidden("daily_run_private")
		}
		return r.view(tx, viewer)
	})
}

func (r *storedTable) view(tx *db.Tx, viewer id.Player) (v View, err error) {
	v = View{Code: r.code, Mode: r.mode, Phase: Waiting, Version: r.version, Deadline: r.deadline, Result: r.result}
	if r.game != nil {
		v.Day, v.Twist, v.Expired = r.game.Day, r.game.Twist, r.expired(tx.Now())
		if v.Phase, v.Round = Playing, r.game.Round; r.game.Over {
			v.Phase = Over
		}
	}
	for i, c := range r.seats {
		seat := Seat{
			Number: i + 1, Person: c.person, Regular: c.regular, Lender: c.lender,
			Strength: casualgame.StrengthAt(i), Away: c.person.ID != 0 && !c.present(),
		}
		if seat.Lives = r.mode.Lives(); r.game != nil {
			seat.Side, seat.Finish, seat.Deciding = *r.game.Side(i), r.game.Finish(i), r.running() && r.awaits(i)
			seat.Team, seat.Record, seat.Points = r.game.Seats[i].Fielded, r.game.Seats[i].Record, r.game.Seats[i].Points
			seat.ClickedThrough = r.game.Over && c.clickedThrough()
		}
		v.Seats = append(v.Seats, seat)
	}
	if own := r.seatOf(viewer); own >= 0 {
		v.Hand, err = r.hand(tx, own)
	}
	return v, err
}

func (r *storedTable) hand(tx *db.Tx, own int) (*Hand, error) {
	h := &Hand{Seat: own + 1}
	if r.game == nil {
		return h, nil
	}
	s := r.game.Seats[own]
	h.Rival, h.RivalIsCopy = s.Rival.Seat+1, s.Rival.Copy
	h.Version, h.Gold, h.Shop, h.Team, h.Ready = s.Version, s.Gold, s.Shop, s.Team, s.Ready
	err := tx.Row(`
		SELECT bout, NOT EXISTS (
			SELECT 1 FROM communities c JOIN boards b ON b.community_id = c.id JOIN standings s ON s.board_id = b.id
			WHERE c.slug = $3 AND b.slug = $4 AND s.season = 1 AND s.entrant_id = $5)
		FROM casual_seats WHERE table_id = $1 AND seat = $2`, r.id, own, Board().Community, Board().Board, r.seats[own].person.ID).
		Scan(db.JSON(&h.Bout), &h.First)
	if h.Bout != nil {
		r.name(h.Bout)
	}
	return h, err
}

// name calls a battle's teams as their seats are called.
func (r *storedTable) name(bout *casualgame.RoundBattle) {
	for side, seat := range bout.Seats {
		bout.Battle.Teams[side].Name = r.seats[seat].occupant().Nickname
	}
}

// A Summary is a table that a player can go back to.
type Summary struct {
	Code string
	Mode casualgame.Mode
	// Round is zero until it starts.
	Round int
}

// Unfinished lists the actor's tables, the liveliest first.
func (s *Service) Unfinished(ctx context.Context, by actor.Actor) ([]Summary, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (tables []Summary, err error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return nil, err
		}
		type row struct {
			Summary
			game casualgame.Table
		}
		err = db.Each(tx, func(r *row) []any { return []any{&r.Code, &r.Mode, db.JSON(&r.game)} }, func(r row) {
			if r.Round = r.game.Round; !r.game.Over {
				tables = append(tables, r.Summary)
			}
		}, `SELECT t.code, t.mode, t.game `+unfinished, by.Player)
		return tables, err
	})
}

// watchPoll is how often a watched table's version is read, which is what shows another server's writes.
const watchPoll = 400 * time.Millisecond

// Watch yields a table's version whenever it is later than the last one seen, until ctx ends or the table is gone.
func (s *Service) Watch(ctx context.Context, v View, seen int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for {
			version, err := db.Read(ctx, s.db, func(tx *db.Tx) (version int64, err error) {
				err = tx.Row(`SELECT version FROM casual_tables WHERE code = $1`, v.Code).Scan(&version)
				return version, err
			})
			// Any other failed reading is only a late update.
			if errors.Is(err, db.ErrNoRow) || version > seen && !yield(version) {
				return
			}
			seen = max(seen, version)
			select {
			case <-ctx.Done():
				return
			case <-time.After(watchPoll):
			}
		}
	}
}

// Advice is the move that a sharp regular would make with the hand.
func (h Hand) Advice() casualgame.Move { return h.seat().Advice(casualgame.Sharp) }

// Preview is the team that a move would leave, or its refusal.
func (h Hand) Preview(m casualgame.Move) (casualgame.Team, error) { return h.seat().Preview(m) }

func (h Hand) seat() casualgame.Seat {
	return casualgame.Seat{Version: h.Version, Gold: h.Gold, Shop: h.Shop, Team: h.Team}
}
