package community

import (
	"strconv"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// An Action is a kind of change, translated by "log.<action>" in the catalogue.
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
func (a Access) Log(tx *db.Tx, e Event) error { return LogAll(tx, a.LogEntry(e)) }

// A LogEntry is an event that is about to be logged.
type LogEntry struct {
	Event
	community id.Community
	by        actor.Signature
}

// LogEntry prepares an event for LogAll.
func (a Access) LogEntry(e Event) LogEntry { return LogEntry{e, a.ID, a.Actor.Sign()} }

// LogAll is Log for many events, in order.
func LogAll(tx *db.Tx, entries ...LogEntry) error {
	return db.Insert(tx, `log (community_id, at, actor_id, actor_name, action, board_id, result_id, player_id, detail, changes)`,
		entries, func(e *LogEntry) []any {
			return []any{
				e.community, tx.Now(), db.Null(&e.by.Player), e.by.Through, e.Action, db.Null(&e.Board), db.Null(&e.Result),
				db.Null(&e.Player), e.Detail, db.JSON(&e.Changes),
			}
		}, "")
}

// A LogLine is an event as it is read.
type LogLine struct {
	Event
	At                               time.Time
	By                               actor.Signature
	BoardSlug, BoardName, PlayerName string
}

// Message describes the line as a sentence.
func (l LogLine) Message() i18n.Message {
	return i18n.M("log."+string(l.Action)).Nest("Actor", l.By.Message()).With("Board", l.BoardName).
		With("Result", strconv.FormatInt(int64(l.Result), 10)).With("Player", l.PlayerName).With("Detail", l.Detail)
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
