package fakediscord

import "slices"

// maxChannels is how many a server can have. Threads do not count.
const maxChannels = 500

// VoiceChannels gives the names of the server's.
func (g *Guild) VoiceChannels() []string {
	return read(g.s, func() []string {
		voice := slices.DeleteFunc(slices.Clone(g.channels), func(c *Channel) bool { return c.kind != channelVoice })
		return each(voice, func(c *Channel) string { return c.Name })
	})
}

// Thread is the one that was started from the message, or nil.
func (m Message) Thread() *Channel {
	return read(m.Channel.s, func() *Channel { return m.Channel.s.channels[m.ID] })
}

// Archived reports whether a thread is.
func (c *Channel) Archived() bool { return read(c.s, func() bool { return c.archived }) }

type channelRequest struct {
	Name     string `json:"name"`
	Type     int    `json:"type"`
	Archived bool   `json:"archived"`
}

func (c *call) namedChannel() (request channelRequest, refused *refusal) {
	if refused := c.decode(&request); refused != nil {
		return request, refused
	}
	var r rules
	r.length("name", request.Name, 1, 100)
	return request, r.refusal()
}

func (s *Server) createChannel(c *call, g *Guild) (any, *refusal) {
	switch request, refused := c.namedChannel(); {
	case refused != nil:
		return nil, refused
	case !g.permissions(s.Bot.ID).has(ManageChannels):
		return nil, missingPermissions
	case len(g.channels) >= maxChannels:
		return nil, refuse(400, 30013, "Maximum number of guild channels reached (500)")
	default:
		return g.addChannel(request.Name, request.Type).wire(), nil
	}
}

func (s *Server) deleteChannel(_ *call, channel *Channel) (any, *refusal) {
	needed := ManageChannels
	if channel.parent != nil {
		needed = ManageThreads
	}
	if !channel.permissions(s.Bot.ID).has(needed) {
		return nil, missingPermissions
	}
	wire := channel.wire()
	channel.remove()
	return wire, nil
}

// archiveThread is the only change to a channel that the fake knows.
func (s *Server) archiveThread(c *call, channel *Channel) (any, *refusal) {
	var request channelRequest
	switch refused := c.decode(&request); {
	case refused != nil:
		return nil, refused
	case !channel.startedByBot && !channel.permissions(s.Bot.ID).has(ManageThreads):
		return nil, missingPermissions
	case channel.archived && request.Archived:
		return nil, refuse(400, 50083, "Thread is archived")
	}
	channel.archived = request.Archived
	return channel.wire(), nil
}

func (s *Server) startThread(c *call, channel *Channel) (any, *refusal) {
	m := s.messages[c.id("message_id")]
	switch request, refused := c.namedChannel(); {
	case refused != nil:
		return nil, refused
	case m == nil || m.Channel != channel || m.Private:
		return nil, unknownMessage
	case channel.kind != channelText:
		return nil, refuse(400, 50024, "Cannot execute action on this channel type")
	case !channel.permissions(s.Bot.ID).has(CreatePublicThreads):
		return nil, missingPermissions
	case s.channels[m.ID] != nil:
		return nil, refuse(400, 160004, "A thread has already been created for this message")
	default:
		s.channels[m.ID] = &Channel{ID: m.ID, Name: request.Name, s: s, kind: channelThread, guild: channel.guild, parent: channel,
			startedByBot: true}
		return s.channels[m.ID].wire(), nil
	}
}
