package casual

import (
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/casualgame"
)

// A storedTable is a table with those who sit at it.
type storedTable struct {
	id           int64
	code         string
	mode         casualgame.Mode
	version      int64
	game         *casualgame.Table // nil until it starts
	deadline     time.Time
	lastActivity time.Time
	result       id.Result
	seats        []storedSeat

	stored []storedSeat // as they were read
	// visibleToOthers is false after a move that only its own seat can see, which must wake nobody else's page.
	visibleToOthers bool
}

// A storedSeat is a seat, as far as who plays it goes.
type storedSeat struct {
	person, regular Person
	// lender is the player whose team the regular fields in this round, if any.
	lender Person
	missed int
	// shopped has a bit for each round in which the person bought, sold or merged a bew.
	shopped int
}

// MinRoundsShopped is in how many rounds someone must change their team, for the table to be a real match of theirs.
const MinRoundsShopped = 2

func (c storedSeat) clickedThrough() bool {
	return c.present() && bits.OnesCount(uint(c.shopped)) < MinRoundsShopped
}

// A Person is a player at a table.
type Person struct {
	ID       id.Player
	Nickname string
}

// present reports whether a person plays the seat.
func (c storedSeat) present() bool { return c.person.ID != 0 && c.missed < MaxMissed }

// occupant is who would be in the result, if the table ended now.
func (c storedSeat) occupant() Person {
	if c.present() {
		return c.person
	}
	return c.regular
}

func (r *storedTable) seatOf(who id.Player) int {
	if who == 0 {
		return -1
	}
	return slices.IndexFunc(r.seats, func(c storedSeat) bool { return c.person.ID == who })
}

func find(tx *db.Tx, code string) (*storedTable, error) {
	code = strings.ToLower(code)
	if len(code) != codeLength || strings.Trim(code, "abcdefghijklmnopqrstuvwxyz234567") != "" {
		return nil, ErrUnknown
	}
	return load(tx, `code = $1`, code)
}

// load reads a table, and in a write locks it. That comes before the locks of its
// settlement, which most writes never need.
func load[K string | int64](tx *db.Tx, where string, key K) (*storedTable, error) {
	if tx.Writing() {
		if err := tx.Lock(`SELECT 1 FROM casual_tables WHERE `+where+` FOR NO KEY UPDATE`, key); err != nil {
			return nil, err
		}
	}
	r := &storedTable{visibleToOthers: true}
	err := tx.Row(`SELECT id, code, mode, version, game, deadline, touched_at, result_id FROM casual_tables WHERE `+where, key).
		Scan(&r.id, &r.code, &r.mode, &r.version, db.JSON(&r.game), &r.deadline, &r.lastActivity, db.Null(&r.result))
	if err != nil {
		return nil, db.Missing(err, ErrUnknown)
	}
	r.seats, err = db.All(tx, func(c *storedSeat) []any {
		return []any{
			db.Null(&c.person.ID), db.Null(&c.person.Nickname), &c.regular.ID, &c.regular.Nickname, &c.missed, &c.shopped,
			db.Null(&c.lender.ID), db.Null(&c.lender.Nickname),
		}
	}, `SELECT p.id, p.nickname, r.id, r.nickname, s.missed, s.shopped, l.id, l.nickname
		FROM casual_seats s JOIN players r ON r.id = s.regular_id LEFT JOIN players p ON p.id = s.player_id AND p.nickname IS NOT NULL
		LEFT JOIN players l ON l.id = s.lender_id AND l.nickname IS NOT NULL
		WHERE s.table_id = $1 ORDER BY s.seat`, r.id)
	r.stored = slices.Clone(r.seats)
	return r, err
}

func (r *storedTable) save(tx *db.Tx) error {
	for seat, c := range r.seats {
		if c == r.stored[seat] {
			continue
		}
		r.visibleToOthers = r.visibleToOthers || c.person != r.stored[seat].person || c.missed != r.stored[seat].missed
		err := tx.Exec(`UPDATE casual_seats SET player_id = $3, missed = $4, shopped = $5, lender_id = $6 WHERE table_id = $1 AND seat = $2`,
			r.id, seat, db.Null(&c.person.ID), c.missed, c.shopped, db.Null(&c.lender.ID))
		if err != nil {
			return err
		}
	}
	r.lastActivity = tx.Now()
	if r.visibleToOthers {
		r.version++
		if err := r.schedule(tx); err != nil {
			return err
		}
	}
	return tx.Exec(`UPDATE casual_tables SET version = $2, game = $3, deadline = $4, touched_at = $5, result_id = $6 WHERE id = $1`,
		r.id, r.version, db.JSON(&r.game), &r.deadline, r.lastActivity, db.Null(&r.result))
}

func (r *storedTable) clear(tx *db.Tx) error {
	return tx.Exec(`DELETE FROM casual_tables WHERE id = $1`, r.id)
}
