package matchmaking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// The limits of a club night.
const (
	MaxTables    = 50
	MaxAttendees = 500
	// NightTime is when one that nobody has ended ends by itself.
	NightTime = 16 * time.Hour
)

// NightJob ends a night.
const NightJob jobs.Kind = "night.end"

// A NightRef names a club night by its community's slug and its id.
type NightRef struct {
	Community string
	ID        id.Night
}

// A Night is one session of a club, in a room with tables.
type Night struct {
	ID    id.Night
	Board board.View
	Layout
	StartedAt, EndedAt time.Time
}

// A Layout is how many tables there are, and whether they play singles, 1, or doubles, 2.
type Layout struct{ Tables, SideSize int }

func (l Layout) check() error {
	return cmp.Or(apperr.CheckRange("tables", l.Tables, 1, MaxTables), apperr.CheckRange("side_size", l.SideSize, 1, 2))
}

// Ref names the night.
func (n Night) Ref() NightRef { return NightRef{n.Board.Access.Slug, n.ID} }

// Over reports whether it has ended.
func (n Night) Over() bool { return !n.EndedAt.IsZero() }

const nightColumns = `id, community_id, board_id, table_count, side_size, started_at, ended_at`

func (n *Night) fields() []any {
	return []any{&n.ID, &n.Board.Community, &n.Board.ID, &n.Tables, &n.SideSize, &n.StartedAt, &n.EndedAt}
}

func (n Night) save(tx *db.Tx) error {
	return db.Insert(tx, `nights (`+nightColumns+`)`, []Night{n}, (*Night).fields, db.Replacing("id", "table_count, side_size, ended_at"))
}

// nightsWhere is as matchesWhere.
func nightsWhere(tx *db.Tx, a community.Access, rest string, args ...any) ([]Night, error) {
	all, err := db.All(tx, (*Night).fields, `SELECT `+nightColumns+` FROM nights WHERE community_id = $1 AND `+rest,
		append([]any{a.ID}, args...)...)
	for i := range all {
		if all[i].Board, err = visible(tx, a, all[i].Board.ID); err != nil {
			return nil, err
		}
	}
	return all, err
}

func loadNight(tx *db.Tx, a community.Access, which id.Night) (Night, error) {
	found, err := nightsWhere(tx, a, `id = $2`, which)
	if len(found) == 0 {
		return Night{}, cmp.Or(err, error(apperr.NotFound("night_unknown")))
	}
	return found[0], err
}

// StartNight starts one on a board. If one is under way there, it gets the layout.
func (s *Service) StartNight(ctx context.Context, by actor.Actor, ref board.Ref, layout Layout) (Desk, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none Desk, err error) {
		a, err := lock(tx, by, ref.Community, community.Moderate)
		if err := cmp.Or(err, layout.check()); err != nil {
			return none, err
		}
		b, err := openBoard(tx, a, ref.Board)
		if err != nil {
			return none, err
		}
		found, err := nightsWhere(tx, a, `board_id = $2 AND ended_at IS NULL`, b.ID)
		if err != nil {
			return none, err
		}
		if len(found) == 0 {
			ids, err := db.NewIDs[id.Night](tx, "nights", 1)
			if err != nil {
				return none, err
			}
			found = []Night{{ID: ids[0], Board: b, StartedAt: tx.Now()}}
		}
		n := found[0]
		n.Layout = layout
		if err := n.save(tx); err != nil {
			return none, err
		}
		if err := jobs.Queue(tx, NightJob, int64(n.ID), n.StartedAt.Add(NightTime)); err != nil {
			return none, err
		}
		return readDesk(tx, n)
	})
}

// onNight is an operation on a night that is under way, which answers with its desk.
func (s *Service) onNight(ctx context.Context, by actor.Actor, ref NightRef, right community.Right, work func(*db.Tx, *Night) error,
) (Desk, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none Desk, err error) {
		a, err := lock(tx, by, ref.Community, right)
		if err != nil {
			return none, err
		}
		n, err := loadNight(tx, a, ref.ID)
		if err != nil {
			return none, err
		}
		if n.Over() {
			return none, apperr.Conflict("night_over")
		}
		if err := work(tx, &n); err != nil {
			return none, err
		}
		return readDesk(tx, n)
	})
}

// Attend says that some members are here, or have gone. A member can say so of themselves. An unknown name makes a guest.
func (s *Service) Attend(ctx context.Context, by actor.Actor, ref NightRef, here bool, people ...community.Who) (Desk, error) {
	right := community.Moderate
	if len(people) == 1 && by.Player != 0 && people[0] == (community.Who{ID: by.Player}) {
		right = community.Play
	}
	return s.onNight(ctx, by, ref, right, func(tx *db.Tx, n *Night) error {
		if err := apperr.CheckRange("players", len(people), 1, MaxAttendees); err != nil {
			return err
		}
		find, statement := n.Board.Access.Find, `DELETE FROM night_players WHERE night_id = $1 AND player_id = $2 AND arrived_at <= $3`
		if here {
			find = n.Board.Access.FindOrAdd
			statement = `INSERT INTO night_players (night_id, player_id, arrived_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
		}
		for _, who := range people {
			m, err := find(tx, who)
			if err != nil {
				return err
			}
			if err := tx.Exec(statement, n.ID, m.ID, tx.Now()); err != nil {
				return err
			}
		}
		var count int
		if err := tx.Row(`SELECT COUNT(*) FROM night_players WHERE night_id = $1`, n.ID).Scan(&count); err != nil || count <= MaxAttendees {
			return err
		}
		return apperr.Conflict("night_full").Int("Limit", MaxAttendees)
	})
}

func (n Night) playing(tx *db.Tx) ([]Match, error) {
	return matchesWhere(tx, n.Board.Access, `night_id = $2 AND status = 'playing' ORDER BY id`, n.ID)
}

// StartGame seats players who are here at a free table: the first side's, and then the second's.
func (s *Service) StartGame(ctx context.Context, by actor.Actor, ref NightRef, table int, players []id.Player) (Desk, error) {
	return s.onNight(ctx, by, ref, community.Moderate, func(tx *db.Tx, n *Night) error {
		if err := cmp.Or(apperr.CheckRange("table", table, 1, n.Tables), n.Board.RequireOpen()); err != nil {
			return err
		}
		here, err := db.Column[id.Player](tx, `SELECT player_id FROM night_players WHERE night_id = $1 AND player_id = ANY($2)`, n.ID,
			db.List(players))
		if err != nil {
			return err
		}
		if len(players) != 2*n.SideSize || len(here) != len(players) {
			return apperr.Invalid("table_players").Int("Players", 2*n.SideSize).At("players")
		}
		playing, err := n.playing(tx)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(playing, func(m Match) bool { return m.Table == table }); i >= 0 && slices.Equal(playing[i].players(), players) {
			return nil
		} else if i >= 0 {
			return apperr.Conflict("table_taken").Int("Table", table)
		}
		if err := requireFree(tx, n.Board.Access, players...); err != nil {
			return err
		}
		m := newMatch(tx, n.Board, Details{Settings: twoSides(n.SideSize), Table: table})
		m.Night = n.ID
		for i, player := range players {
			m.Seats = append(m.Seats, Seat{community.Person{ID: player}, SeatDetails{Party: i, Side: 1 + i/n.SideSize}})
		}
		return m.begin()
	})
}

// UndoGame cancels a game's result, and puts its players back at their table. Any game that has since begun there, or with them, makes way.
func (s *Service) UndoGame(ctx context.Context, by actor.Actor, ref NightRef, which id.Match) (Desk, error) {
	return s.onNight(ctx, by, ref, community.Moderate, func(tx *db.Tx, n *Night) error {
		m, err := loadMatch(tx, n.Board.Access, which)
		if err != nil {
			return err
		}
		playing, err := n.playing(tx)
		if err := cmp.Or(err, m.require(m.Night == n.ID && m.Status == Reported)); err != nil {
			return err
		}
		for _, other := range playing {
			if l := (&loaded{other, tx}); other.Table == m.Table || !other.all(func(s Seat) bool { return m.SeatOf(s.Player.ID) == nil }) {
				if err := l.end(Cancelled); err != nil {
					return err
				}
				if err := l.save(); err != nil {
					return err
				}
			}
		}
		if err := requireFree(tx, n.Board.Access, m.players()...); err != nil {
			return err
		}
		if _, err := result.CancelInTx(tx, by, result.Decision{Result: m.Result}); err != nil {
			return err
		}
		if err := fixture.Detach(tx, m.Result); err != nil {
			return err
		}
		if err := leaveQueues(tx, n.Board.Access, m.players()...); err != nil {
			return err
		}
		for i := range m.Seats {
			m.Seats[i].Vote = nil
		}
		m.EndedAt, m.BeganAt = time.Time{}, tx.Now()
		m.step(Playing, PlayTime)
		return m.save()
	})
}

// EndNight ends one. Games that are still at its tables can be reported until they lapse.
func (s *Service) EndNight(ctx context.Context, by actor.Actor, ref NightRef) (Desk, error) {
	return s.onNight(ctx, by, ref, community.Moderate, func(tx *db.Tx, n *Night) error {
		n.EndedAt = tx.Now()
		if err := n.save(tx); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM night_players WHERE night_id = $1`, n.ID)
	})
}

// EndDueNight handles NightJob.
func (s *Service) EndDueNight(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		if err := tx.Exec(`UPDATE nights SET ended_at = $2 WHERE id = $1 AND ended_at IS NULL`, key, tx.Now()); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM night_players WHERE night_id = $1`, key)
	})
}
