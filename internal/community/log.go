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
