// Package discordserver is a Discord server as its bot sees it at one moment, and
// Discord's rules on who may do what there.
package discordserver

import (
	"regexp"
	"slices"
)

// A Server is a snapshot. Ids are decimal text throughout.
type Server struct {
	ID, Name, Owner string
	Roles           []Role
	Channels        []Channel
	Emojis          []Emoji
	Bot             Member
}

// A Role is one of a server's. The one with the server's own id is everyone's.
type Role struct {
	ID, Name    string
	Position    int
	Permissions Permissions
	// Managed marks a role that belongs to a bot, to boosting or to an integration.
	Managed bool
	// Mentionable marks a role that anyone may ping.
	Mentionable bool
}

// A Channel is one that takes messages. Threads, forums and those hidden from the bot are left out.
type Channel struct {
	ID, Name   string
	Overwrites []Overwrite
}

// An Overwrite changes the permissions of a role or a member in one channel.
type Overwrite struct {
	Of          string
	Allow, Deny Permissions
}

// An Emoji is a server's own.
type Emoji struct {
	ID, Name string
	Animated bool
}

// A Member is a person, or a bot, in a server.
type Member struct {
	ID, Username, DisplayName string
	Roles                     []string
}

// Has reports whether the member has a role.
func (m Member) Has(role string) bool { return slices.Contains(m.Roles, role) }

// Role finds a role.
func (s Server) Role(role string) (Role, bool) {
	i := slices.IndexFunc(s.Roles, func(r Role) bool { return r.ID == role })
	if i < 0 {
		return Role{}, false
	}
	return s.Roles[i], true
}

// Channel finds a channel.
func (s Server) Channel(channel string) (Channel, bool) {
	i := slices.IndexFunc(s.Channels, func(c Channel) bool { return c.ID == channel })
	if i < 0 {
		return Channel{}, false
	}
	return s.Channels[i], true
}

// Markup is the emoji as a message writes it.
func (e Emoji) Markup() string {
	if e.Animated {
		return "<a:" + e.Name + ":" + e.ID + ">"
	}
	return "<:" + e.Name + ":" + e.ID + ">"
}

var emojiMarkup = regexp.MustCompile(`^<(a?):(\w{2,32}):([1-9]\d{0,19})>$`)

// ParseEmoji reads Markup.
func ParseEmoji(markup string) (Emoji, bool) {
	parts := emojiMarkup.FindStringSubmatch(markup)
	if parts == nil {
		return Emoji{}, false
	}
	return Emoji{ID: parts[3], Name: parts[2], Animated: parts[1] != ""}, true
}
