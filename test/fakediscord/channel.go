package fakediscord

import (
	"maps"
	"slices"
	"strings"
)

const (
	channelText   = 0
	channelDM     = 1
	channelVoice  = 2
	channelThread = 11
	channelForum  = 15
)

// Channel is a server's channel, or a user's private channel with the bot.
type Channel struct {
	ID   ID
	Name string

	s          *Server
	kind       int
	guild      *Guild
	parent     *Channel // of a thread
	recipient  *User
	overwrites map[ID]overwrite
	messages   []*Message
	// These are a thread's.
	startedByBot, archived bool
}

// AddChannel adds a text channel.
func (g *Guild) AddChannel(name string) *Channel {
	return read(g.s, func() *Channel { return g.addChannel(name, channelText) })
}

// AddForum adds a forum channel, which takes no messages.
func (g *Guild) AddForum(name string) *Channel {
	return read(g.s, func() *Channel { return g.addChannel(name, channelForum) })
}

// AddThread starts a public thread, which has its channel's permissions and is in no list of channels.
func (c *Channel) AddThread(name string) *Channel {
	return read(c.s, func() *Channel {
		thread := &Channel{ID: c.s.newID(), Name: name, s: c.s, kind: channelThread, guild: c.guild, parent: c}
		c.s.channels[thread.ID] = thread
		return thread
	})
}

// visibleChannels leaves out those that the bot cannot view, as Get Guild Channels does.
func (g *Guild) visibleChannels() []*Channel {
	return slices.DeleteFunc(slices.Clone(g.channels), func(c *Channel) bool {
		return !c.permissions(g.s.Bot.ID).has(ViewChannel)
	})
}

// toSend is the permission that sending a message takes.
func (c *Channel) toSend() Permissions {
	if c.parent != nil {
		return SendMessagesInThreads
	}
	return SendMessages
}

func (g *Guild) addChannel(name string, kind int) *Channel {
	c := &Channel{ID: g.s.newID(), Name: name, s: g.s, kind: kind, guild: g, overwrites: map[ID]overwrite{}}
	g.channels, g.s.channels[c.ID] = append(g.channels, c), c
	g.dispatch("CHANNEL_CREATE", c.wire())
	return c
}

// Overwrite sets the channel's overwrite for the role or the user with this ID.
func (c *Channel) Overwrite(id ID, allow, deny Permissions) {
	c.s.change(func() {
		o := overwrite{ID: id, Allow: allow, Deny: deny}
		if c.s.users[id] != nil {
			o.Type = 1
		}
		c.overwrites[id] = o
		c.guild.dispatch("CHANNEL_UPDATE", c.wire())
	})
}

// Delete removes a server's channel and its messages.
func (c *Channel) Delete() { c.s.change(c.remove) }

func (c *Channel) remove() {
	for _, m := range c.messages {
		c.s.deleteMessage(m)
	}
	delete(c.s.channels, c.ID)
	c.guild.channels = without(c.guild.channels, c)
	c.guild.dispatch("CHANNEL_DELETE", c.wire())
}

// Messages copies what everyone in the channel can see, oldest first. Private replies are left out.
func (c *Channel) Messages() []Message {
	return read(c.s, func() []Message { return each(c.messages, func(m *Message) Message { return *m }) })
}

// WaitFor waits for a message that matches, and returns the newest such.
func (c *Channel) WaitFor(what string, match func(Message) bool) (found Message) {
	c.s.t.Helper()
	arrived := poll(func() bool {
		for _, found = range slices.Backward(c.Messages()) {
			if match(found) {
				return true
			}
		}
		return false
	})
	if !arrived {
		c.s.t.Fatalf("fakediscord: waited %s for %s in #%s, which has:\n%s",
			waitTimeout, what, c.Name, strings.Join(each(c.Messages(), Message.Text), "\n---\n"))
	}
	return found
}

// WaitForText waits for a message whose Text holds all the parts.
func (c *Channel) WaitForText(parts ...string) Message {
	c.s.t.Helper()
	return c.WaitFor(`"`+strings.Join(parts, `" and "`)+`"`, func(m Message) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(m.Text(), part) })
	})
}

func (c *Channel) wire() object {
	if c.guild == nil {
		return object{"id": c.ID, "type": c.kind, "recipients": []object{c.recipient.wire()}}
	}
	return object{
		"id": c.ID, "type": c.kind, "guild_id": c.guild.ID, "name": c.Name, "parent_id": nil, "nsfw": false,
		"position":              max(0, slices.Index(c.guild.channels, c)),
		"permission_overwrites": slices.AppendSeq([]overwrite{}, maps.Values(c.overwrites)),
	}
}
