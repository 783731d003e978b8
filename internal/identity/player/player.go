// Package player keeps the people of the site: one row for each, across all
// communities.
package player

import (
	"context"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// A Player is one person, or a regular.
type Player struct {
	ID id.Player
	// Nickname is empty for a guest.
	Nickname  string
	DiscordID string
	// Regular marks a computer opponent, which is on no ranking.
	Regular   bool
	Operator  bool
	Suspended bool
	// MessagedIn is empty unless they have asked for their notices as Discord messages.
	MessagedIn i18n.Language
	// MergedInto is the player who has all that this one had.
	MergedInto id.Player
	CreatedAt  time.Time
}

const selectPlayer = `SELECT id, nickname, discord_id, regular, operator, suspended, messaged_in, merged_into, created_at FROM players `

func (p *Player) fields() []any {
	return []any{
		&p.ID, db.Null(&p.Nickname), db.Null(&p.DiscordID), &p.Regular, &p.Operator,
		&p.Suspended, db.Null(&p.MessagedIn), db.Null(&p.MergedInto), &p.CreatedAt,
	}
}

// ErrSuspended refuses a player whom the operator has suspended.
var ErrSuspended = apperr.Forbidden("player_suspended")

// Service holds the operations on players.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// A Draft describes a new player.
type Draft struct {
	Nickname  string
	DiscordID string
	Regular   bool
}

// Create makes a player without a login, for an app or the operator.
func (s *Service) Create(ctx context.Context, by actor.Actor, draft Draft) (Player, error) {
	if by.Key == nil || by.Player != 0 || draft.Regular {
		if err := by.RequireOperator(actor.Members); err != nil {
			return Player{}, err
		}
	}
	if err := by.RequireScope(actor.Members); err != nil {
		return Player{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Player, error) { return Create(tx, draft) })
}

// Get finds a player by a nickname that is or was theirs.
func (s *Service) Get(ctx context.Context, by actor.Actor, nickname string) (Player, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Player, error) { return Show(tx, by, nickname) })
}

// Show is ByNickname without what the actor may not know.
func Show(tx *db.Tx, by actor.Actor, nickname string) (Player, error) {
	found, err := ByNickname(tx, nickname)
	// One community's key can name any player of the site as the one it acts for.
	if own := by.Player == found.ID && by.Reaches(0); !own && !by.RunsSite() {
		found.DiscordID, found.MessagedIn = "", ""
	}
	return found, err
}

// Create adds a player with a nickname.
func Create(tx *db.Tx, draft Draft) (Player, error) {
	p := Player{Nickname: draft.Nickname, DiscordID: draft.DiscordID, Regular: draft.Regular, CreatedAt: tx.Now()}
	if err := CheckNickname(p.Nickname); err != nil {
		return p, err
	}
	if p.DiscordID != "" {
		if _, found, err := ByDiscordID(tx, p.DiscordID); err != nil {
			return p, err
		} else if found {
			return p, apperr.Conflict("discord_id_taken").At("discord_id")
		}
	}
	if err := p.insert(tx); err != nil {
		return p, err
	}
	return p, claimNickname(tx, p.ID, p.Nickname)
}

// CreateGuest adds a player who has only the name that a community gives them.
func CreateGuest(tx *db.Tx) (Player, error) {
	p := Player{CreatedAt: tx.Now()}
	err := p.insert(tx)
	return p, err
}

// DeleteGuests deletes those of some players who are guests. Nothing may refer to them.
func DeleteGuests(tx *db.Tx, players []id.Player) error {
	return tx.Exec(`DELETE FROM players WHERE id = ANY($1) AND nickname IS NULL AND discord_id IS NULL`, db.List(players))
}

func (p *Player) insert(tx *db.Tx) error {
	ids, err := db.StableIDs[id.Player](tx, "players", 1)
	if err != nil {
		return err
	}
	p.ID = ids[0]
	return tx.Exec(`INSERT INTO players (id, nickname, discord_id, regular, created_at) VALUES ($1, $2, $3, $4, $5)`,
		p.ID, db.Null(&p.Nickname), db.Null(&p.DiscordID), p.Regular, p.CreatedAt)
}

// Selves gives a player and everyone who was merged into them.
func Selves(tx *db.Tx, player id.Player) ([]id.Player, error) {
	merged, err := db.Column[id.Player](tx, `SELECT id FROM players WHERE merged_into = $1`, player)
	return append(merged, player), err
}

// ByID finds a player, or the one whom they were merged into.
func ByID(tx *db.Tx, player id.Player) (Player, error) {
	p, err := db.One(tx, (*Player).fields, selectPlayer+`WHERE id = $1`, player)
	if p.MergedInto != 0 {
		return ByID(tx, p.MergedInto)
	}
	return p, db.Missing(err, apperr.NotFound("player_id_unknown").Int("ID", int(player)))
}

// ByNickname finds a player by a nickname that is or was theirs, in any letter case.
func ByNickname(tx *db.Tx, nickname string) (Player, error) {
	p, err := db.One(tx, (*Player).fields, selectPlayer+`WHERE id = (SELECT player_id FROM nicknames WHERE key = $1)`,
		strings.ToLower(text.Safe(nickname)))
	return p, db.Missing(err, ErrUnknown.With("Name", text.Quote(nickname)))
}

// ErrUnknown says that no player has a nickname.
var ErrUnknown = apperr.NotFound("player_unknown")

// Lock locks players, or those whom they were merged into. It comes after the
// locks of boards, and is a statement of its own so that the next one sees what
// the last holder wrote.
func Lock(tx *db.Tx, players []id.Player) error {
	return tx.Lock(`
		SELECT 1 FROM players WHERE id IN (SELECT COALESCE(merged_into, id) FROM players WHERE id = ANY($1))
		ORDER BY id FOR NO KEY UPDATE`, db.List(players))
}

// Merge makes a player, and any merged into them, point at another, to whom their
// nicknames now lead. A suspension follows them.
func Merge(tx *db.Tx, from, into id.Player) error {
	if err := tx.Exec(`UPDATE nicknames SET player_id = $2 WHERE player_id = $1`, from, into); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE players SET (operator, suspended, messaged_in) = (
			SELECT players.operator OR p.operator, players.suspended OR p.suspended, p.messaged_in FROM players p WHERE p.id = $1)
			WHERE id = $2`, from, into); err != nil {
		return err
	}
	return tx.Exec(`UPDATE players SET merged_into = $2, nickname = NULL, discord_id = NULL, operator = FALSE
		WHERE id = $1 OR merged_into = $1`, from, into)
}

// Erase leaves of a player only the id that history names. The last operator
// cannot go, since the site would have nobody to run it.
func Erase(tx *db.Tx, player id.Player) error {
	operators, err := db.Column[id.Player](tx, `SELECT id FROM players WHERE operator LIMIT 2`)
	if err != nil {
		return err
	}
	if len(operators) == 1 && operators[0] == player {
		return apperr.Conflict("last_operator")
	}
	if err := tx.Exec(`DELETE FROM nicknames WHERE player_id = $1`, player); err != nil {
		return err
	}
	return tx.Exec(`UPDATE players SET nickname = NULL, discord_id = NULL, operator = FALSE, messaged_in = NULL WHERE id = $1`,
		player)
}

// A MergedPair is a player, and the one whom they become.
type MergedPair struct{ From, Into id.Player }
