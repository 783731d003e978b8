package grant

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// A Reason is why something is suspended. It is stored.
type Reason string

// The reasons.
const (
	MakerLostRole   Reason = "maker_lost_role"
	MakerSuspended  Reason = "maker_suspended"
	MakerDeleted    Reason = "maker_deleted"
	PasswordChanged Reason = "password_changed"
	ParentRevoked   Reason = "parent_revoked"
)

// An Affected is a kind of thing that was suspended in a community, or with zero for the whole site.
type Affected struct {
	Kind      Kind
	Community id.Community
}

func suspend(tx *db.Tx, statement string, args ...any) ([]Affected, error) {
	affected, err := db.All(tx, func(a *Affected) []any { return []any{&a.Kind, db.Null(&a.Community)} },
		statement+` AND suspension = '' RETURNING kind, community_id`, args...)
	slices.SortFunc(affected, func(a, b Affected) int {
		return cmp.Or(cmp.Compare(a.Community, b.Community), cmp.Compare(a.Kind, b.Kind))
	})
	return slices.Compact(affected), err
}

// SuspendAll suspends everything that a player has made.
func SuspendAll(tx *db.Tx, maker id.Player, why Reason) ([]Affected, error) {
	return suspend(tx, `UPDATE grants SET suspension = $2 WHERE maker_id = $1`, maker, why)
}

// SuspendIn suspends the things of a kind that a player has made in a community, unless they are an operator.
func SuspendIn(tx *db.Tx, in id.Community, maker id.Player, kind Kind) ([]Affected, error) {
	return suspend(tx, `
		UPDATE grants SET suspension = $4 WHERE maker_id = $1 AND community_id = $2 AND kind = $3
			AND NOT (SELECT operator FROM players WHERE id = $1)`, maker, in, kind, MakerLostRole)
}

// Revoke is for a key that the actor has revoked, and suspends all that descends from it. That is
// spared when an app replaces its own key: when the actor is that key, or descends from it.
func Revoke(tx *db.Tx, by actor.Actor, key id.Key) ([]Affected, error) {
	// Its own row stays, and leads from any parent of its to what it has made.
	err := tx.Exec(`UPDATE grants SET suspension = $2 WHERE kind = 'key' AND subject = $1`, key, revoked)
	if err != nil {
		return nil, err
	}
	if by.Key != nil {
		own, err := tx.Row(withDescendants+`SELECT id FROM line WHERE id = $2`, key, by.Key.ID).Find(new(id.Key))
		if own || err != nil {
			return nil, err
		}
	}
	return suspend(tx, withDescendants+`UPDATE grants SET suspension = $2 WHERE parent_key IN (SELECT id FROM line)`, key, ParentRevoked)
}

// revoked keeps a key that is gone from being reported as newly suspended.
const revoked Reason = "revoked"
