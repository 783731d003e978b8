package fakediscord

import "slices"

// Role is a server's role.
type Role struct {
	ID   ID
	Name string

	guild       *Guild
	position    int
	permissions Permissions
	managed     bool
	mentionable bool
}

// RoleChange is an entry of a server's audit log: the bot gave or took a role.
type RoleChange struct {
	User, Role ID
	Added      bool
	Reason     string
}

// AddRole adds a role. A larger position ranks higher; between equals, the older role does.
func (g *Guild) AddRole(name string, position int, permissions Permissions) *Role {
	return read(g.s, func() *Role { return g.addRole(&Role{Name: name, position: position, permissions: permissions}) })
}

// AddManagedRole adds a role that belongs to an integration, which no bot can give.
func (g *Guild) AddManagedRole(name string, position int) *Role {
	return read(g.s, func() *Role { return g.addRole(&Role{Name: name, position: position, managed: true}) })
}

func (g *Guild) addRole(r *Role) *Role {
	r.ID, r.guild = g.s.newID(), g
	g.roles = append(g.roles, r)
	g.dispatch("GUILD_ROLE_CREATE", object{"guild_id": g.ID, "role": r.wire()})
	return r
}

// RoleChanges lists the bot's role requests that changed something, oldest first.
func (g *Guild) RoleChanges() []RoleChange {
	return read(g.s, func() []RoleChange { return slices.Clone(g.changes) })
}

// Move sets the role's position.
func (r *Role) Move(position int) { r.update(func() { r.position = position }) }

// Grant adds permissions to the role.
func (r *Role) Grant(p Permissions) { r.update(func() { r.permissions |= p }) }

// Revoke takes permissions from the role. Its holders keep what @everyone has.
func (r *Role) Revoke(p Permissions) { r.update(func() { r.permissions &^= p }) }

// SetMentionable lets anyone ping the role.
func (r *Role) SetMentionable() { r.update(func() { r.mentionable = true }) }

func (r *Role) update(f func()) {
	r.guild.s.change(func() {
		f()
		r.guild.dispatch("GUILD_ROLE_UPDATE", object{"guild_id": r.guild.ID, "role": r.wire()})
	})
}

// Delete removes the role from the server and its holders.
func (r *Role) Delete() {
	g := r.guild
	g.s.change(func() {
		g.roles = without(g.roles, r)
		for _, member := range g.members {
			member.roles = without(member.roles, r)
		}
		g.dispatch("GUILD_ROLE_DELETE", object{"guild_id": g.ID, "role_id": r.ID})
	})
}

func (g *Guild) role(id ID) *Role { return first(g.roles, func(r *Role) bool { return r.ID == id }) }

func (r *Role) below(other *Role) bool {
	return r.position < other.position || r.position == other.position && r.ID > other.ID
}

func (r *Role) wire() object {
	wire := object{
		"id": r.ID, "name": r.Name, "position": r.position, "permissions": r.permissions,
		"managed": r.managed, "mentionable": r.mentionable, "color": 0, "hoist": false, "flags": 0,
	}
	if r == r.guild.botRole {
		wire["tags"] = object{"bot_id": r.guild.s.Bot.ID}
	} else if r.managed {
		wire["tags"] = object{"premium_subscriber": nil}
	}
	return wire
}
