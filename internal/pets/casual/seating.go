package casual

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
)

// create stores a table with a regular behind each seat, and gives the actor the first.
func create(tx *db.Tx, by actor.Actor, options Options) (*storedTable, error) {
	mode, seats := cmp.Or(options.Mode, casualgame.Standard), cmp.Or(options.Seats, casualgame.DefaultSeats)
	if err := cmp.Or(wallet.RequirePlayer(tx, by), mode.Check(seats)); err != nil {
		return nil, err
	}
	return insert(tx, by.Player, mode, seats, tx.Roll())
}

// insert is create for a mode and seats that have been checked. The seed draws the regulars.
func insert(tx *db.Tx, who id.Player, mode casualgame.Mode, seats int, seed uint64) (*storedTable, error) {
	regulars, err := drawRegulars(tx, seats, seed)
	if err != nil {
		return nil, err
	}
	var made int64
	err = tx.Row(`INSERT INTO casual_tables (code, mode, version, touched_at) VALUES ($1, $2, 0, $3) RETURNING id`,
		secret.New()[:codeLength], mode, tx.Now()).Scan(&made)
	if err != nil {
		return nil, err
	}
	for seat, regular := range regulars {
		err = tx.Exec(`INSERT INTO casual_seats (table_id, seat, regular_id, missed) VALUES ($1, $2, $3, 0)`,
			made, seat, regular)
		if err != nil {
			return nil, err
		}
	}
	r, err := load(tx, `id = $1`, made)
	if err != nil {
		return nil, err
	}
	return r, r.seat(tx, who, -1, 0)
}

// drawRegulars draws a regular for each seat. Each always plays at one strength, that of its team in the arena.
func drawRegulars(tx *db.Tx, seats int, seed uint64) (chosen []id.Player, err error) {
	regulars, err := setup.Regulars(tx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(regulars, func(a, b setup.Regular) int { return a.Team.Bews[0].ID.Rank() - b.Team.Bews[0].ID.Rank() })
	strengths, d := casualgame.Strengths(), bew.NewDice(seed)
	bands := slices.Collect(slices.Chunk(regulars, len(regulars)/len(strengths)))
	for seat := range seats {
		band := &bands[slices.Index(strengths, casualgame.StrengthAt(seat))]
		i := d.Roll(len(*band))
		chosen = append(chosen, (*band)[i].Player)
		*band = slices.Delete(*band, i, i+1)
	}
	return chosen, nil
}

// seat moves a player from a seat, or from -1, to the wanted one as Join takes it.
func (r *storedTable) seat(tx *db.Tx, who id.Player, own, wanted int) error {
	if err := apperr.CheckRange("seat", cmp.Or(wanted, 1), 1, len(r.seats)); err != nil {
		return err
	}
	if own >= 0 && (wanted == 0 || wanted == own+1) {
		return nil
	}
	to := wanted - 1
	if wanted == 0 {
		to = slices.IndexFunc(r.seats, func(c storedSeat) bool { return c.person.ID == 0 })
	}
	switch {
	case to < 0:
		return apperr.Conflict("table_full")
	case r.seats[to].person.ID != 0:
		return apperr.Conflict("table_seat_taken").With("Name", r.seats[to].person.Nickname).At("seat")
	case own >= 0:
		r.seats[to].person, r.seats[own].person = r.seats[own].person, Person{}
		return nil
	}
	p, err := lockPerson(tx, who)
	if r.seats[to].person = p; err != nil || r.mode == casualgame.Daily {
		return err
	}
	return makeRoom(tx, who)
}

func lockPerson(tx *db.Tx, who id.Player) (Person, error) {
	if err := player.Lock(tx, []id.Player{who}); err != nil {
		return Person{}, err
	}
	p, err := player.ByID(tx, who)
	if err != nil || p.ID != who || p.Nickname == "" || p.Regular {
		return Person{}, cmp.Or(err, error(actor.ErrNotAPlayer))
	}
	return Person{p.ID, p.Nickname}, nil
}

// makeRoom makes room among a locked player's tables for one more.
func makeRoom(tx *db.Tx, who id.Player) error {
	open, err := db.Column[int64](tx, `SELECT t.id `+unfinished, who)
	if err != nil || len(open) < MaxOpen {
		return err
	}
	return unseat(tx, who, open[MaxOpen-1:])
}

// unfinished leaves out daily runs, which are never given up to make room.
const unfinished = `FROM casual_seats s JOIN casual_tables t ON t.id = s.table_id
	WHERE s.player_id = $1 AND t.result_id IS NULL AND t.mode <> 'daily' ORDER BY t.touched_at DESC, t.id DESC`

// unseat takes a player from tables, and leaves what follows from that to their jobs.
func unseat(tx *db.Tx, who id.Player, tables []int64) error {
	for _, t := range tables {
		if err := tx.Exec(`UPDATE casual_tables SET version = version + 1 WHERE id = $1`, t); err != nil {
			return err
		}
		if err := tx.Exec(`UPDATE casual_seats SET player_id = NULL, bout = NULL WHERE table_id = $1 AND player_id = $2`,
			t, who); err != nil {
			return err
		}
		err := jobs.Queue(tx, Job, t, tx.Now())
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *storedTable) start(tx *db.Tx) (err error) {
	if r.game, err = casualgame.New(r.mode, len(r.seats), tx.Roll()); err != nil {
		return err
	}
	return r.findLenders(tx)
}
