package fakediscord

import (
	"time"
)

// Guild is a server.
type Guild struct {
	ID       ID
	Name     string
	Owner    *Member
	Everyone *Role
	General  *Channel // where members act unless told otherwise

	s        *Server
	locale   string
	roles    []*Role
	botRole  *Role
	channels []*Channel
	emojis   []*Emoji
	members  map[ID]*Member
	changes  []RoleChange
}

// Emoji is a server's custom emoji.
type Emoji struct {
	ID       ID     `json:"id,omitempty"`
	Name     string `json:"name"`
	Animated bool   `json:"animated,omitempty"`
}

// String is the emoji's markup.
func (e *Emoji) String() string {
	if e.Animated {
		return "<a:" + e.Name + ":" + e.ID.String() + ">"
	}
	return "<:" + e.Name + ":" + e.ID.String() + ">"
}

// AddGuild makes a server with its owner and one text channel, and without the bot.
func (s *Server) AddGuild(name string, owner Someone) *Guild {
	g := &Guild{Name: name, s: s, locale: "en-US", members: map[ID]*Member{}}
	s.change(func() {
		g.ID = s.newID()
		g.Everyone = &Role{ID: g.ID, Name: "@everyone", guild: g, permissions: everyonePermissions}
		g.roles = []*Role{g.Everyone}
		g.General = g.addChannel("general", channelText)
		g.Owner = g.join(owner.user(), nil)
		s.guilds = append(s.guilds, g)
	})
	return g
}

// SetLocale sets the server's language, which is en-US at first.
func (g *Guild) SetLocale(locale string) { g.s.change(func() { g.locale = locale }) }

// AddBot adds the bot, with a managed role at position 10 that has BotPermissions.
func (g *Guild) AddBot() *Member {
	return read(g.s, func() *Member { return g.addBot(BotPermissions) })
}

func (g *Guild) addBot(permissions Permissions) *Member {
	if !g.hasBot() {
		g.botRole = g.addRole(&Role{Name: g.s.Bot.Name, position: 10, permissions: permissions, managed: true})
		g.join(g.s.Bot, []*Role{g.botRole})
		g.dispatch("GUILD_CREATE", g.wireWhole())
	}
	return g.members[g.s.Bot.ID]
}

// RemoveBot kicks the bot, and its role goes with it.
func (g *Guild) RemoveBot() {
	g.s.change(func() {
		g.dispatch("GUILD_DELETE", object{"id": g.ID})
		delete(g.members, g.s.Bot.ID)
		g.roles, g.botRole = without(g.roles, g.botRole), nil
	})
}

// Outage tells the bot that the server is unavailable, which is not a removal.
func (g *Guild) Outage() {
	g.s.change(func() { g.dispatch("GUILD_DELETE", object{"id": g.ID, "unavailable": true}) })
}

// BotRole is the bot's own role, or nil while the bot is not in the server.
func (g *Guild) BotRole() *Role { return read(g.s, func() *Role { return g.botRole }) }

func (g *Guild) hasBot() bool { return g.members[g.s.Bot.ID] != nil }

// AddEmoji adds a custom emoji.
func (g *Guild) AddEmoji(name string) *Emoji { return g.addEmoji(&Emoji{Name: name}) }

// AddAnimatedEmoji adds a custom emoji that moves.
func (g *Guild) AddAnimatedEmoji(name string) *Emoji {
	return g.addEmoji(&Emoji{Name: name, Animated: true})
}

func (g *Guild) addEmoji(e *Emoji) *Emoji {
	g.s.change(func() { e.ID, g.emojis = g.s.newID(), append(g.emojis, e) })
	return e
}

// DeleteEmoji removes a custom emoji.
func (g *Guild) DeleteEmoji(e *Emoji) { g.s.change(func() { g.emojis = without(g.emojis, e) }) }

func (e *Emoji) wire() object {
	return object{
		"id": e.ID, "name": e.Name, "animated": e.Animated, "roles": []ID{},
		"require_colons": true, "managed": false, "available": true,
	}
}

func (s *Server) guild(id ID) *Guild {
	return first(s.guilds, func(g *Guild) bool { return g.ID == id })
}

func (g *Guild) dispatch(event string, data object) {
	if g.hasBot() {
		g.s.dispatch(intentGuilds, event, data)
	}
}

func (g *Guild) wire() object {
	return object{
		"id": g.ID, "name": g.Name, "icon": nil, "owner_id": g.Owner.ID, "preferred_locale": g.locale,
		"features": []string{}, "mfa_level": 0, "roles": each(g.roles, (*Role).wire), "emojis": each(g.emojis, (*Emoji).wire),
	}
}

// wireWhole is GUILD_CREATE, which without a privileged intent lists no member but the bot.
func (g *Guild) wireWhole() object {
	wire := g.wire()
	wire["channels"] = each(g.channels, (*Channel).wire)
	wire["members"] = []object{g.members[g.s.Bot.ID].wire()}
	wire["member_count"], wire["joined_at"], wire["unavailable"] = len(g.members), time.Now().UTC(), false
	return wire
}
