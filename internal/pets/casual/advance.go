package casual

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/casualgame"
)

// Job ends a turn whose time is up, and clears a table away when its own is.
const Job jobs.Kind = "casual_table"

const outage = 10 * time.Second

func (r *storedTable) schedule(tx *db.Tx) error {
	return jobs.Queue(tx, Job, r.id, cmp.Or(r.deadline, r.lastActivity.Add(Lifetime)))
}

// HandleDeadline is the handler of Job.
func (s *Service) HandleDeadline(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		r, err := load(tx, `id = $1`, key)
		switch {
		case errors.Is(err, ErrUnknown):
			return nil
		case err != nil:
			return err
		case r.deadline.IsZero() && !tx.Now().Before(r.lastActivity.Add(Lifetime)):
			return r.clear(tx)
		case r.deadline.IsZero() && !r.empty() && !r.due():
			return r.schedule(tx)
		case !r.deadline.IsZero() && !tx.Now().Before(r.deadline):
			if err := r.expire(tx); err != nil {
				return err
			}
		}
		return s.advance(tx, r)
	})
}

// expire ends a turn without those who are late.
func (r *storedTable) expire(tx *db.Tx) error {
	// A job this late means that the servers were down. Nobody could move, so the turn starts afresh.
	if tx.Now().Sub(r.deadline) > outage {
		r.deadline = time.Time{}
		return nil
	}
	for seat := range r.seats {
		if r.awaits(seat) {
			r.seats[seat].missed++
		}
	}
	return r.resolve(tx)
}

// awaits reports whether the round is held for a seat.
func (r *storedTable) awaits(seat int) bool {
	return r.seats[seat].present() && r.game.Alive(seat) && !r.game.Seats[seat].Ready
}

func (r *storedTable) running() bool { return r.game != nil && !r.game.Over }

func (r *storedTable) empty() bool {
	return r.result == 0 && !slices.ContainsFunc(r.seats, func(c storedSeat) bool { return c.person.ID != 0 })
}

func (r *storedTable) peoplePresent() (people int) {
	for _, c := range r.seats {
		if c.present() {
			people++
		}
	}
	return people
}

// due reports whether the round can be fought. With everyone away it cannot: the
// table waits for one of them to come back.
func (r *storedTable) due() bool {
	for seat := range r.seats {
		if !r.running() || r.awaits(seat) {
			return false
		}
	}
	return r.peoplePresent() > 0
}

// advance fights every round that waits for nobody, sets the timer, settles at the end, and stores the table.
func (s *Service) advance(tx *db.Tx, r *storedTable) error {
	if r.empty() {
		return r.clear(tx)
	}
	for r.due() {
		if err := r.resolve(tx); err != nil {
			return err
		}
	}
	switch {
	case !r.running() || r.peoplePresent() < 2:
		r.deadline = time.Time{}
	case r.deadline.IsZero():
		r.deadline = tx.Now().Add(TurnTime)
	}
	if r.game != nil && r.game.Over && r.result == 0 && r.peoplePresent() > 0 {
		if err := s.settle(tx, r); err != nil {
			return err
		}
	}
	return r.save(tx)
}

// resolve fights a round, and keeps each person's battle for them to watch.
func (r *storedTable) resolve(tx *db.Tx) error {
	r.deadline, r.visibleToOthers = time.Time{}, true
	lent, err := r.lentTeams(tx)
	if err != nil {
		return err
	}
	bouts, err := r.game.ResolveWith(lent)
	if err != nil {
		return err
	}
	for _, bout := range bouts {
		for _, seat := range bout.Stakers() {
			if r.seats[seat].person.ID == 0 {
				continue
			}
			if err := r.keep(tx, seat, bout); err != nil {
				return err
			}
		}
	}
	return r.findLenders(tx)
}

// keep stores a person's battle, and what others may later see of it.
func (r *storedTable) keep(tx *db.Tx, seat int, bout casualgame.RoundBattle) error {
	if err := tx.Exec(`UPDATE casual_seats SET bout = $3 WHERE table_id = $1 AND seat = $2`, r.id, seat, db.JSON(&bout)); err != nil {
		return err
	}
	if r.mode == casualgame.Daily {
		return tx.Exec(`INSERT INTO daily_battles (table_id, round, bout) VALUES ($1, $2, $3)`, r.id, bout.Round, db.JSON(&bout))
	}
	return r.lend(tx, seat, bout.Round)
}

// settle records the end as an ordinary result, in the transaction of the last
// battle, and so once. A seat whose person is gone counts for its regular.
func (s *Service) settle(tx *db.Tx, r *storedTable) error {
	draft := result.Draft{Mode: result.Mode(r.mode), Neutral: true, Seats: make([]result.DraftSeat, len(r.seats))}
	if r.mode == casualgame.Daily {
		draft.Mode, draft.Seats[0].DailyRun = result.Short, true
	}
	for seat, c := range r.seats {
		finish, drafted := r.game.Finish(seat), &draft.Seats[seat]
		drafted.Nickname, drafted.Place = c.occupant().Nickname, finish.Place
		drafted.Monopolies, drafted.Eliminated = finish.Monopolies, finish.Eliminated
		drafted.ClickedThrough = c.clickedThrough()
		// Someone who fell earlier among other people may have left the page since.
		drafted.Told = r.peoplePresent() == 1 || !finish.Eliminated || r.game.Side(seat).Fell == r.game.Round
		if r.mode == casualgame.Teams {
			drafted.Team = PairName(r.mode.SideOf(seat))
		}
	}
	if _, err := setup.Lock(tx, Board().Board, board.Details{Name: "Casual"}); err != nil {
		return err
	}
	receipt, err := s.results.ReportInTx(tx, actor.Game(), Board(), draft, nil)
	if r.result = receipt.ID; err != nil || r.mode != casualgame.Daily {
		return err
	}
	return r.finishRun(tx)
}

// PairName is the letter of a side in teams.
func PairName(side int) string { return "ABCD"[side : side+1] }
