package archive

import (
	"cmp"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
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

// An archivedPlayer is a player of the archive.
type archivedPlayer struct {
	id                  int64
	nickname, discordID string
	member              bool
	// unnamed is for one who was merged into another, and for a regular.
	unnamed bool
}

// players takes a Discord account that the site knows for the same person, and
// nothing else: a nickname proves nothing. Everyone else is a new player.
func (m *copier) players(t db.Table) error {
	everyone, err := db.All(m.from, func(n *archivedPlayer) []any {
		return []any{&n.id, db.Null(&n.nickname), db.Null(&n.discordID), &n.member, &n.unnamed}
	}, `SELECT id, nickname, discord_id, id IN (SELECT player_id FROM members), merged_into IS NOT NULL OR regular
		FROM players ORDER BY id`)
	if err != nil {
		return err
	}
	var fresh []archivedPlayer
	had := map[int64]bool{}
	for i, n := range everyone {
		var p player.Player
		if n.discordID != "" {
			if p, had[n.id], err = player.ByDiscordID(m.to, n.discordID); err != nil {
				return err
			}
		}
		if had[n.id] {
			m.numbers[players].after[i] = int64(p.ID)
			m.outcome.Known++
		} else if n.id = m.numbers[players].after[i]; !n.unnamed {
			fresh = append(fresh, n)
		}
	}
	_, err = m.to.Store(t, changing(t, m.from.Records(t, `TRUE`), func(r row) error {
		if had[r.number("id")] {
			return errSkip
		}
		demote(r)
		r.set("nickname", nil)
		if err := m.renumber(r, "id", players); err != nil {
			return err
		}
		return m.renumber(r, "merged_into", players)
	}))
	if err != nil {
		return err
	}
	return m.name(fresh)
}

// name gives each new member their nickname if it is free. Of the rest, those
// who can sign in with Discord get one like it, and the others become guests.
func (m *copier) name(fresh []archivedPlayer) error {
	var displaced []archivedPlayer
	for _, n := range fresh {
		free, err := player.FreeNickname(m.to, cmp.Or(n.nickname, "player"))
		switch {
		case err != nil:
		case n.member && free == n.nickname:
			err = player.Rename(m.to, id.Player(n.id), free)
		case n.discordID != "":
			displaced = append(displaced, n) // later, or they could take the nickname of one who follows
		case n.member:
			m.nameless[n.id] = true
		case n.nickname != "":
			m.strangers = append(m.strangers, n)
		}
		if err != nil {
			return err
		}
	}
	for _, n := range displaced {
		free, err := player.FreeNickname(m.to, cmp.Or(n.nickname, "player"))
		if err != nil {
			return err
		}
		if err := player.Rename(m.to, id.Player(n.id), free); err != nil {
			return err
		}
		m.outcome.Renamed++
	}
	return nil
}

// member makes a guest, for their owner to claim, of a member who came with no nickname.
func (m *copier) member(r row) error {
	status := community.Status(r.text("status"))
	if m.nameless[r.number("player_id")] && r.get("guest") == false && status != community.Erased {
		r.set("guest", true)
		r.set("role", string(community.Ordinary))
		r.set("name", m.guestName(r.text("name")))
		if status == community.Waiting {
			r.set("status", string(community.Left))
		}
		m.outcome.Guests++
	}
	r.set("name_key", text.Key(r.text("name")))
	r.set("name_plain", text.Plain(r.text("name")))
	return nil
}

// guestName is a name, with a number if another guest has it.
func (m *copier) guestName(stem string) string {
	name := stem
	for n := 2; m.guests[text.Key(name)]; n++ {
		name = stem + " " + strconv.Itoa(n)
	}
	m.guests[text.Key(name)] = true
	return name
}

// keepNonMemberNames keeps the names of those whom receipts mention, though they
// were never members: an operator who approved, or someone's inviter.
func (m *copier) keepNonMemberNames(c id.Community) error {
	for _, n := range m.strangers {
		if err := community.KeepGuestName(m.to, c, id.Player(n.id), m.guestName(n.nickname)); err != nil {
			return err
		}
	}
	return nil
}
