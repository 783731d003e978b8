package community

import (
	"context"
	"strconv"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
)

// An Action is a kind of change, worded by "log.<action>" in the catalogue.
type Action string

// An Event is a change, and what it was to. It holds players by id, never by
// name, so that the log follows renames and deleted accounts.
type Event struct {
	Action  Action
	Board   id.Board
	Result  id.Result
	Player  id.Player
	Detail  string
	Changes Changes `json:",omitempty"`
}

// Log records a change under the actor's name.
func (a Access) Log(tx *db.Tx, e Event) error {
	by := a.Actor.Sign()
	return tx.Exec(`
		INSERT INTO log (community_id, at, actor_id, actor_name, action, board_id, result_id, player_id, detail, changes)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		a.ID, tx.Now(), db.Null(&by.Player), by.Through, e.Action, db.Null(&e.Board), db.Null(&e.Result),
		db.Null(&e.Player), e.Detail, db.JSON(&e.Changes))
}

// A LogLine is an event as it is read.
type LogLine struct {
	Event
	At                               time.Time
	By                               actor.Signature
	BoardSlug, BoardName, PlayerName string
}

func (l *LogLine) fields() []any {
	return []any{
		&l.At, db.Null(&l.By.Player), &l.By.Through, &l.Action, db.Null(&l.Board), db.Null(&l.Result), db.Null(&l.Player),
		&l.Detail, db.JSON(&l.Changes), db.Null(&l.BoardSlug), db.Null(&l.BoardName),
	}
}

// Message words the line as a sentence.
func (l LogLine) Message() i18n.Message {
	return i18n.M("log."+string(l.Action)).Nest("Actor", l.By.Message()).With("Board", l.BoardName).
		With("Result", strconv.FormatInt(int64(l.Result), 10)).With("Player", l.PlayerName).With("Detail", l.Detail)
}

// Log reads a community's log, the newest line first.
func (s *Service) Log(ctx context.Context, by actor.Actor, slug string,
	request pagination.Request) (pagination.Of[LogLine], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[LogLine], err error) {
		a, err := Enter(tx, by, slug, SeeLog)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		lines, err := db.All(tx, (*LogLine).fields, `
			SELECT l.at, l.actor_id, l.actor_name, l.action, l.board_id, l.result_id, l.player_id, l.detail, l.changes,
				b.slug, b.name
			FROM log l LEFT JOIN boards b ON b.id = l.board_id
			WHERE l.community_id = $1 ORDER BY l.id DESC LIMIT $2 OFFSET $3`, a.ID, request.Limit+1, request.Offset)
		if err == nil {
			err = NameLines(tx, a.ID, lines)
		}
		return pagination.Cut(request, lines), err
	})
}

// NameLines fills in the names of the players in lines.
func NameLines(tx *db.Tx, community id.Community, lines []LogLine) error {
	var named []id.Player
	for _, line := range lines {
		named = append(named, line.By.Player, line.Player)
	}
	people, err := People(tx, community, named)
	for i := range lines {
		lines[i].By.Name, lines[i].PlayerName = people[lines[i].By.Player].Name, people[lines[i].Player].Name
	}
	return err
}
