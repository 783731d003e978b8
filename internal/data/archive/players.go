package archive

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
)

// exportPlayers writes who the players are, and nothing of what they are to the site.
// An admin can make any player a member, so they get the Discord ids only of those
// who are in the community's server or have done something in it themselves.
func exportPlayers(tx *db.Tx, a community.Access, t db.Table, w *backup.Writer) error {
	everyone, err := named(tx, a.ID)
	if err != nil {
		return err
	}
	type member struct {
		id             int64
		signsIn, known bool
	}
	members := map[int64]member{}
	err = db.Each(tx, func(m *member) []any { return []any{&m.id, &m.signsIn, &m.known} }, func(m member) { members[m.id] = m }, `
		SELECT player_id, EXISTS (SELECT 1 FROM logins l WHERE l.player_id = m.player_id),
			$2 OR presence = 'in' OR player_id IN (SELECT actor_id FROM log
			WHERE community_id = $1 AND actor_id IS NOT NULL AND actor_name = '')
		FROM members m WHERE community_id = $1`, a.ID, a.Actor.RunsSite())
	if err != nil {
		return err
	}
	return w.Table(t, 0, changing(t, tx.Records(t, `id = ANY($1)`, db.List(everyone)), func(r row) error {
		m := members[r.number("id")]
		if !m.known {
			r.set("discord_id", nil)
		}
		if m.signsIn && r.get("discord_id") == nil {
			// With no login to come back by, the nickname would only keep its owner from signing up.
			r.set("nickname", nil)
		}
		demote(r)
		return nil
	}))
}

func demote(r row) {
	r.set("messaged_in", nil)
	r.set("operator", false)
	r.set("suspended", false)
}
