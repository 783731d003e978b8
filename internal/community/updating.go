package community

import (
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// SetUpdating has all that concerns a community wait, or go on. It is for package task.
func SetUpdating(tx *db.Tx, community id.Community, updating bool) error {
	return tx.Exec(`UPDATE communities SET updating = $2 WHERE id = $1`, community, updating)
}

// AccessOfTask gives a community as the actor of an operation that is committed already, whatever their rights now.
func AccessOfTask(tx *db.Tx, by actor.Actor, community id.Community) (Access, error) {
	a, err := db.One(tx, (*Access).fields, selectAccess+`WHERE c.id = $2`, by.Player, community)
	return a.as(by), err
}

// RequireReady is for an operation that has just got a lock, and may have waited for it. It makes
// the operation start again if one of the communities has since begun to be updated, or was deleted.
func RequireReady(tx *db.Tx, communities ...id.Community) error {
	found, err := tx.Row(`SELECT 1 FROM communities WHERE id = ANY($1) AND (updating OR hidden) LIMIT 1`, db.List(communities)).
		Find(new(int))
	if found {
		return db.ErrWait
	}
	return err
}

// VisibleOf gives the communities in which a player has a row, whatever its status.
func VisibleOf(tx *db.Tx, who id.Player) ([]id.Community, error) {
	return db.Column[id.Community](tx, `
		SELECT c.id FROM members m JOIN communities c ON c.id = m.community_id
		WHERE m.player_id = $1 AND NOT c.hidden ORDER BY 1`, who)
}

// Updating reports whether Authorize would wait for the community.
func (a Access) Updating() bool { return a.updating }
