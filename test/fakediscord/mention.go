package fakediscord

import (
	"regexp"
	"slices"
	"strings"
)

// Mentions is who a message calls.
type Mentions struct {
	Users, Roles []ID
	Everyone     bool
}

// Nobody reports whether the message calls no one.
func (m Mentions) Nobody() bool { return len(m.Users)+len(m.Roles) == 0 && !m.Everyone }

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []ID     `json:"users"`
	Roles []ID     `json:"roles"`
}

func (a allowedMentions) parses(kind string) bool { return slices.Contains(a.Parse, kind) }

var mentionMarkup = regexp.MustCompile(`<@([!&]?)(\d+)>`)

func (c *Channel) mentions(content string, allowed allowedMentions) (m Mentions) {
	mayPingAll := c.permissions(c.s.Bot.ID).has(MentionEveryone)
	m.Everyone = mayPingAll && allowed.parses("everyone") &&
		(strings.Contains(content, "@everyone") || strings.Contains(content, "@here"))
	for _, match := range mentionMarkup.FindAllStringSubmatch(content, -1) {
		id := parseID(match[2])
		switch {
		case slices.Contains(m.Users, id) || slices.Contains(m.Roles, id):
		case match[1] != "&":
			if c.s.users[id] != nil && (allowed.parses("users") || slices.Contains(allowed.Users, id)) {
				m.Users = append(m.Users, id)
			}
		case c.guild != nil && (allowed.parses("roles") || slices.Contains(allowed.Roles, id)):
			if role := c.guild.role(id); role != nil && (role.mentionable || mayPingAll) {
				m.Roles = append(m.Roles, id)
			}
		}
	}
	return m
}
