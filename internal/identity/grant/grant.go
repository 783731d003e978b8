// Package grant records who answers for each key, webhook and join link. When that person
// loses the right to make one, it is suspended until someone who has the right adopts it.
package grant

import (
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// A Kind is a kind of thing that grants access.
type Kind string

// The kinds.
const (
	Key      Kind = "key"
	Webhook  Kind = "webhook"
	JoinLink Kind = "join_link"
)

// A Ref names a key or a webhook by its id, or a join link by its community's.
type Ref struct {
	Kind Kind
	ID   int64
}

// A Grant is who answers for something, and whether it works.
type Grant struct {
	// Maker is who made or adopted it. What a key makes has that key's maker.
	Maker id.Player
	// MakerName is the maker's nickname, which a deleted account lacks.
	MakerName       string
	FromCommandLine bool
	// Suspension is empty while it works.
	Suspension Reason
}

// Suspended reports whether it has stopped working.
func (g Grant) Suspended() bool { return g.Suspension != "" }

// NeedsAdopting reports whether it is suspended, or has no known maker.
func (g Grant) NeedsAdopting() bool { return g.Suspended() || g.Maker == 0 && !g.FromCommandLine }

// Message says who answers for it, or why it is suspended.
func (g Grant) Message() i18n.Message {
	switch {
	case g.Maker != 0 && g.MakerName == "":
		return i18n.M("grant.maker_deleted")
	case g.Suspended():
		return i18n.M("grant.suspended."+string(g.Suspension)).With("Name", g.MakerName)
	case g.Maker != 0:
		return i18n.M("grant.maker").With("Name", g.MakerName)
	case g.FromCommandLine:
		return i18n.M("grant.command_line")
	default:
		return i18n.M("grant.maker_unknown")
	}
}

// Columns reads a Grant from the tables that Join adds to a query.
const Columns = `g.maker_id, maker.nickname, g.from_command_line, g.suspension`

// Fields is where Columns go.
func (g *Grant) Fields() []any {
	return []any{db.Null(&g.Maker), db.Null(&g.MakerName), &g.FromCommandLine, &g.Suspension}
}

// Join adds to a query the grant of each row, whose id is in a column.
func Join(kind Kind, column string) string {
	return ` JOIN grants g ON g.kind = '` + string(kind) + `' AND g.subject = ` + column +
		` LEFT JOIN players maker ON maker.id = g.maker_id `
}

// Record stores that the actor has made something, in a community or with zero for the whole site.
func Record(tx *db.Tx, by actor.Actor, made Ref, in id.Community) (g Grant, err error) {
	var parent id.Key
	g = Grant{Maker: by.Player, FromCommandLine: by.Player == 0}
	if by.Key != nil {
		parent = by.Key.ID
		if g, err = load(tx, Ref{Key, int64(parent)}); err != nil {
			return g, err
		}
	}
	err = tx.Exec(`
		INSERT INTO grants (kind, subject, community_id, maker_id, from_command_line, parent_key, suspension)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		made.Kind, made.ID, db.Null(&in), db.Null(&g.Maker), g.FromCommandLine, db.Null(&parent), g.Suspension)
	if err != nil {
		return g, err
	}
	return load(tx, made)
}

func load(tx *db.Tx, ref Ref) (Grant, error) {
	return db.One(tx, (*Grant).Fields, `
		SELECT `+Columns+` FROM grants g LEFT JOIN players maker ON maker.id = g.maker_id
		WHERE g.kind = $1 AND g.subject = $2`, ref.Kind, ref.ID)
}

// Forget is for a webhook or a join link that is deleted. A key uses Revoke.
func Forget(tx *db.Tx, ref Ref) error {
	return tx.Exec(`DELETE FROM grants WHERE kind = $1 AND subject = $2`, ref.Kind, ref.ID)
}

// withDescendants starts a statement in which "line" is the key $1, and all the keys that descend from it.
const withDescendants = `WITH RECURSIVE line (id) AS (
	SELECT CAST($1 AS BIGINT) UNION SELECT subject FROM grants JOIN line ON parent_key = line.id WHERE kind = 'key') `

// Adopt makes the actor the maker of something, which then works again. What an adopted key has made gets the
// same maker, but stays suspended if it was. No key can adopt, or one that nobody answers for could adopt itself.
// It gives db.ErrNoRow if the community has no such thing.
func Adopt(tx *db.Tx, by actor.Actor, ref Ref, in id.Community) error {
	if by.Key != nil {
		return actor.ErrInPersonOnly
	}
	maker, fromCommandLine := db.Null(&by.Player), by.Player == 0
	err := tx.Row(`
		UPDATE grants SET maker_id = $3, from_command_line = $4, parent_key = NULL, suspension = ''
		WHERE kind = $1 AND subject = $2 AND COALESCE(community_id, 0) = $5 RETURNING subject`,
		ref.Kind, ref.ID, maker, fromCommandLine, in).Scan(&ref.ID)
	if err != nil || ref.Kind != Key {
		return err
	}
	return tx.Exec(withDescendants+`
		UPDATE grants SET maker_id = $2, from_command_line = $3 WHERE parent_key IN (SELECT id FROM line) AND suspension = ''`,
		ref.ID, maker, fromCommandLine)
}

// Merge makes one player the maker of all that another made.
func Merge(tx *db.Tx, from, into id.Player) error {
	return tx.Exec(`UPDATE grants SET maker_id = $2 WHERE maker_id = $1`, from, into)
}
