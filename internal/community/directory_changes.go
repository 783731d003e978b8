package community

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// markChanged has every server's Directory forget a member, and any guest who is labelled because of their name.
// Whatever changes a Person calls it. For a change of name, that is both before and after.
func markChanged(tx *db.Tx, community id.Community, who id.Player) error {
	if err := tx.Exec(`UPDATE communities SET people_version = people_version + 1 WHERE id = $1`, community); err != nil {
		return err
	}
	const mark = `UPDATE members SET people_version = (SELECT people_version FROM communities WHERE id = $1) WHERE community_id = $1 `
	if err := tx.Exec(mark+`AND player_id = $2`, community, who); err != nil {
		return err
	}
	return tx.Exec(mark+`AND guest AND name_key = (SELECT name_key FROM members WHERE community_id = $1 AND player_id = $2 AND NOT guest)`,
		community, who)
}

// MarkChangedEverywhere is markChanged in each community of a player, for a change to the player themselves.
func MarkChangedEverywhere(tx *db.Tx, who id.Player) error {
	communities, err := db.Column[id.Community](tx, `SELECT community_id + 0 FROM members WHERE player_id = $1 ORDER BY 1`, who)
	if err != nil {
		return err
	}
	for _, community := range communities {
		if err := markChanged(tx, community, who); err != nil {
			return err
		}
	}
	return nil
}

// changesName reports whether storing a member gives them another name, or brings in one that somebody has already.
// Nothing else that is stored of a member needs markChanged, which locks the community.
func changesName(tx *db.Tx, community id.Community, m Member) (changes bool, err error) {
	err = tx.Row(`
		SELECT COALESCE((SELECT name <> $3 FROM members WHERE community_id = $1 AND player_id = $2),
			EXISTS (SELECT 1 FROM members WHERE community_id = $1 AND name_key = $4))`,
		community, m.ID, m.Name, text.Key(m.Name)).Scan(&changes)
	return changes, err
}

type changedMember struct {
	player  id.Player
	nameKey string
}

func changedSince(tx *db.Tx, community id.Community, version int64) ([]changedMember, error) {
	return db.All(tx, func(m *changedMember) []any { return []any{&m.player, &m.nameKey} },
		`SELECT player_id, name_key FROM members WHERE community_id = $1 AND people_version > $2 AND people_version > 0`, community, version)
}
