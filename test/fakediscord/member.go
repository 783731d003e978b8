package fakediscord

import (
	"slices"
	"time"
)

// Member is a user in a server, who acts in its General channel and in English.
type Member struct {
	Person

	guild  *Guild
	nick   string
	roles  []*Role
	joined time.Time
}

// AddMember makes an account and joins it to the server.
func (g *Guild) AddMember(name string, roles ...*Role) *Member {
	return g.Join(g.s.AddUser(name), roles...)
}

// Join adds an existing account to the server.
func (g *Guild) Join(who Someone, roles ...*Role) *Member {
	return read(g.s, func() *Member { return g.join(who.user(), roles) })
}

func (g *Guild) join(u *User, roles []*Role) *Member {
	m := g.members[u.ID]
	if m == nil {
		m = &Member{Person: u.In(g.General), guild: g, joined: time.Now().UTC()}
		g.members[u.ID] = m
	}
	m.roles = append(m.roles, roles...)
	return m
}

// Leave takes the member out of the server, and their roles and nickname are lost.
func (m *Member) Leave() {
	m.s.change(func() {
		delete(m.guild.members, m.ID)
		m.roles, m.nick = nil, ""
	})
}

// Rejoin brings back a member who left.
func (m *Member) Rejoin() {
	m.s.change(func() { m.guild.members[m.ID], m.joined = m, time.Now().UTC() })
}

// SetNick sets the member's nickname.
func (m *Member) SetNick(nick string) { m.s.change(func() { m.nick = nick }) }

// Give hands the member a role, as a moderator would.
func (m *Member) Give(r *Role) { m.s.change(func() { m.roles = append(without(m.roles, r), r) }) }

// Take removes a role from the member, as a moderator would.
func (m *Member) Take(r *Role) { m.s.change(func() { m.roles = without(m.roles, r) }) }

// Has reports whether the member holds the role now.
func (m *Member) Has(r *Role) bool {
	return read(m.s, func() bool { return slices.Contains(m.roles, r) })
}

// WaitForRole waits until the member holds the role.
func (m *Member) WaitForRole(r *Role) {
	m.s.t.Helper()
	m.s.Eventually(m.Name+" to get the role "+r.Name, func() bool { return m.Has(r) })
}

// WaitForNoRole waits until the member does not hold the role.
func (m *Member) WaitForNoRole(r *Role) {
	m.s.t.Helper()
	m.s.Eventually(m.Name+" to lose the role "+r.Name, func() bool { return !m.Has(r) })
}

func (m *Member) wire() object {
	return object{
		"user": m.User.wire(), "nick": orNull(m.nick), "roles": each(m.roles, func(r *Role) ID { return r.ID }),
		"joined_at": m.joined, "avatar": nil, "deaf": false, "mute": false, "pending": false, "flags": 0,
	}
}
