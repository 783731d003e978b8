package fakediscord

import (
	"net/http"
	"slices"
	"time"
)

// nonceLifetime stands for Discord's "a few minutes".
const nonceLifetime = 2 * time.Minute

var (
	missingAccess      = refuse(403, 50001, "Missing Access")
	missingPermissions = refuse(403, 50013, "Missing Permissions")
	unknownChannel     = refuse(404, 10003, "Unknown Channel")
	unknownMessage     = refuse(404, 10008, "Unknown Message")
)

// ForgetNonces stands for an outage long enough that enforce_nonce no longer stops a duplicate.
func (s *Server) ForgetNonces() { s.change(func() { clear(s.nonces) }) }

func (s *Server) inChannel(h func(*call, *Channel) (any, *refusal)) handler {
	return func(c *call) (any, *refusal) {
		channel := s.channels[c.id("channel_id")]
		switch {
		case channel == nil:
			return nil, unknownChannel
		case !channel.permissions(s.Bot.ID).has(ViewChannel):
			return nil, missingAccess
		}
		return h(c, channel)
	}
}

func (d *draft) needs() (p Permissions) {
	if len(d.Embeds.value) > 0 {
		p |= EmbedLinks
	}
	if len(d.uploads) > 0 {
		p |= AttachFiles
	}
	return p
}

func (s *Server) createMessage(c *call, channel *Channel) (any, *refusal) {
	d, refused := c.draft()
	switch {
	case refused != nil:
		return nil, refused
	case d.Flags&flagEphemeral != 0:
		return nil, invalid("flags: only a reply to an interaction can be ephemeral")
	case channel.kind == channelForum:
		return nil, refuse(400, 50008, "Cannot send messages in a non-text channel")
	case !channel.permissions(s.Bot.ID).has(channel.toSend() | d.needs()):
		return nil, missingPermissions
	}
	if u := channel.recipient; u != nil {
		if u.dmsClosed || u.bot {
			return nil, refuse(403, 50007, "Cannot send messages to this user")
		}
		if !slices.ContainsFunc(s.guildsOf(u), (*Guild).hasBot) {
			return nil, refuse(403, 50278, "Cannot send messages to this user due to having no mutual guilds")
		}
	}
	if earlier := s.nonces[d.nonce()]; earlier != nil && d.EnforceNonce && time.Since(earlier.ID.time()) < nonceLifetime {
		return earlier.wire(), nil
	}
	m, refused := s.post(channel, d, nil)
	if refused != nil {
		return nil, refused
	}
	channel.archived = false // a new message opens a thread again
	if m.nonce != "" {
		s.nonces[m.nonce] = m
	}
	return m.wire(), nil
}

func (s *Server) listMessages(c *call, channel *Channel) (any, *refusal) {
	messages, refused := page(c, channel.messages, func(m *Message) ID { return m.ID }, 50, 100, true)
	if !channel.permissions(s.Bot.ID).has(ReadMessageHistory) {
		messages = nil
	}
	slices.Reverse(messages)
	return each(messages, (*Message).wire), refused
}

func (s *Server) channelMessage(c *call, channel *Channel) (any, *refusal) {
	m, permissions := s.messages[c.id("message_id")], channel.permissions(s.Bot.ID)
	if m == nil || m.Channel != channel || m.Private {
		return nil, unknownMessage
	}
	if c.Method == http.MethodGet && !permissions.has(ReadMessageHistory) {
		return nil, missingAccess
	}
	if c.Method == http.MethodPatch && channel.archived {
		return nil, refuse(400, 50083, "Thread is archived")
	}
	return s.onMessage(c, m, permissions)
}

// onMessage gets, edits or deletes a message, by the request's method.
func (s *Server) onMessage(c *call, m *Message, permissions Permissions) (any, *refusal) {
	switch c.Method {
	case http.MethodDelete:
		s.deleteMessage(m)
		return nil, nil
	case http.MethodPatch:
		d, refused := c.draft()
		if refused != nil {
			return nil, refused
		}
		if !permissions.has(d.needs()) {
			return nil, missingPermissions
		}
		if refused := s.edit(m, d); refused != nil {
			return nil, refused
		}
	}
	return m.wire(), nil
}
