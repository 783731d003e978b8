package matchmaking

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

const (
	changingColumns = `fixture_id, status, deadline, ended_at, lobby_code, details`
	matchColumns    = `id, community_id, board_id, queue_id, night_id, ` + changingColumns
)

func (m *Match) fields() []any {
	return []any{
		&m.ID, &m.Board.Community, &m.Board.ID, db.Null(&m.Queue), db.Null(&m.Night),
		db.Null(&m.fixture), &m.Status, &m.Deadline, &m.EndedAt, &m.Code, db.JSON(&m.Details),
	}
}

// matchesWhere reads a community's matches, with players by id alone. The rest of its query has arguments from $2.
func matchesWhere(tx *db.Tx, a community.Access, rest string, args ...any) ([]Match, error) {
	all, err := db.All(tx, func(m *Match) []any { return append(m.fields(), db.Null(&m.Result)) }, `
		SELECT `+matchColumns+`, (SELECT MAX(result_id) FROM fixture_games g WHERE g.fixture_id = matches.fixture_id)
		FROM matches WHERE community_id = $1 AND `+rest, append([]any{a.ID}, args...)...)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	boards, byID := map[id.Board]board.View{}, map[id.Match]*Match{}
	for i := range all {
		m := &all[i]
		if _, seen := boards[m.Board.ID]; !seen {
			if boards[m.Board.ID], err = visible(tx, a, m.Board.ID); err != nil {
				return nil, err
			}
		}
		if m.Board, byID[m.ID] = boards[m.Board.ID], m; m.Status == Reported && m.Result == 0 {
			m.Status = Cancelled // with its result
		}
	}
	type row struct {
		match id.Match
		Seat
	}
	return all, db.Each(tx, func(r *row) []any { return []any{&r.match, &r.Player.ID, db.JSON(&r.SeatDetails)} },
		func(r row) { byID[r.match].Seats = append(byID[r.match].Seats, r.Seat) },
		`SELECT match_id, player_id, details FROM match_seats WHERE match_id = ANY($1) ORDER BY match_id, seat`,
		db.List(slices.Sorted(maps.Keys(byID))))
}

// A loaded is a match in one transaction.
type loaded struct {
	Match
	tx *db.Tx
}

func newMatch(tx *db.Tx, b board.View, d Details) *loaded {
	return &loaded{Match{Board: b, Details: d}, tx}
}

func loadMatch(tx *db.Tx, a community.Access, which id.Match) (*loaded, error) {
	found, err := matchesWhere(tx, a, `id = $2`, which)
	if len(found) == 0 {
		return nil, cmp.Or(err, error(ErrNoMatch))
	}
	return &loaded{found[0], tx}, err
}

// communityOf opens that of a match which a job or a post names.
func communityOf(tx *db.Tx, which id.Match) (community.Access, error) {
	var c id.Community
	if err := tx.Row(`SELECT community_id FROM matches WHERE id = $1`, which).Scan(&c); err != nil {
		return community.Access{}, err
	}
	return community.AuthorizeByID(tx, actor.Timer(), c, community.Play)
}

// occupiedBy gives the match that keeps a player from any other, or zero.
func occupiedBy(tx *db.Tx, c id.Community, player id.Player) (m id.Match, err error) {
	_, err = tx.Row(`SELECT match_id FROM match_seats WHERE busy_in = $1 AND player_id = $2`, c, player).Find(&m)
	return m, err
}

// insert gives a new match its id and its players' skills, and has it posted in Discord if it has a channel.
func (m *loaded) insert() (err error) {
	for i, s := range m.Seats {
		if m.Seats[i].Skill, err = skillOf(m.tx, m.Board, s.Player.ID); err != nil {
			return err
		}
	}
	ids, err := db.NewIDs[id.Match](m.tx, "matches", 1)
	if err != nil {
		return err
	}
	m.ID = ids[0]
	return m.post(m.Channel)
}

func (m *loaded) post(channel string) error {
	p := guild.Post{Community: m.Board.Community, Kind: guild.MatchPost, Subject: int64(m.ID), Channel: channel}
	return guild.AddPost(m.tx, p, m.tx.Now())
}

// save stores the match, and all that follows from its step: who is busy, its deadline, and what Discord shows.
func (m *loaded) save() error {
	var busyIn id.Community
	if m.Status.Occupies() {
		busyIn = m.Board.Community
	}
	err := db.Insert(m.tx, `matches (`+matchColumns+`)`, []Match{m.Match}, (*Match).fields, db.Replacing("id", changingColumns))
	if err != nil {
		return err
	}
	seats := make([]int, len(m.Seats))
	for i := range seats {
		seats[i] = i
	}
	err = db.Insert(m.tx, `match_seats (match_id, seat, player_id, busy_in, details)`, seats, func(i *int) []any {
		return []any{m.ID, *i, m.Seats[*i].Player.ID, db.Null(&busyIn), db.JSON(&m.Seats[*i].SeatDetails)}
	}, db.Replacing("match_id, seat", "player_id, busy_in, details"))
	if err != nil {
		return err
	}
	if m.Status.Over() {
		err = jobs.Cancel(m.tx, DeadlineJob, int64(m.ID))
	} else {
		err = jobs.Queue(m.tx, DeadlineJob, int64(m.ID), m.Deadline)
	}
	if err != nil || m.Channel == "" {
		return err
	}
	return guild.RefreshPosts(m.tx, m.ID, guild.MatchPost)
}

// onMatch is an operation that answers with the match.
func (s *Service) onMatch(ctx context.Context, by actor.Actor, ref MatchRef, right community.Right, work func(*loaded) error,
) (MatchView, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (none MatchView, err error) {
		a, err := lock(tx, by, ref.Community, right)
		if err != nil {
			return none, err
		}
		m, err := loadMatch(tx, a, ref.ID)
		if err != nil {
			return none, err
		}
		if err := work(m); err != nil {
			return none, err
		}
		if err := m.save(); err != nil {
			return none, err
		}
		return m.view()
	})
}

// asPlayer is onMatch for one of its players.
func (s *Service) asPlayer(ctx context.Context, by actor.Actor, ref MatchRef, work func(*loaded, *Seat) error) (MatchView, error) {
	return s.onMatch(ctx, by, ref, community.Play, func(m *loaded) error {
		if err := requirePlayer(m.Board.Access); err != nil {
			return err
		}
		if m.SeatOf(by.Player) == nil {
			return ErrNotPlaying
		}
		return work(m, m.SeatOf(by.Player))
	})
}

func (m *loaded) notice(kind notification.Kind) notification.Event {
	event := notification.Event{Kind: kind, Community: m.Board.Community, Detail: strconv.FormatInt(int64(m.ID), 10)}
	return event.With("Name", cmp.Or(m.Name, m.Board.Name))
}

// tell sends a notice to its players. Those of a club night are in the room.
func (m *loaded) tell(kind notification.Kind) error {
	if m.Night != 0 {
		return nil
	}
	return notification.Send(m.tx, m.notice(kind), m.Board.Access.Actor.Player, m.players()...)
}

func (m *loaded) log(action community.Action, about id.Player) error {
	return m.Board.Access.Log(m.tx, community.Event{Action: action, Board: m.Board.ID, Player: about,
		Detail: strconv.FormatInt(int64(m.ID), 10)})
}
