package fakediscord

import (
	"net/url"
	"slices"
	"strings"
)

// routes are spelt as in the OpenAPI file, which is looked up by them.
func (s *Server) routes(add func(string, access, handler)) {
	bot, anyone := access{bot: true}, access{}
	const (
		app        = "/applications/{application_id}"
		guild      = "/guilds/{guild_id}"
		memberRole = guild + "/members/{user_id}/roles/{role_id}"
		messages   = "/channels/{channel_id}/messages"
		webhook    = "/webhooks/{webhook_id}/{webhook_token}"
	)
	add("GET /gateway", anyone, func(*call) (any, *refusal) { return object{"url": s.gatewayURL()}, nil })
	add("GET /gateway/bot", bot, s.getGatewayBot)
	add("GET /applications/@me", bot, s.getApplication)
	add("GET /oauth2/applications/@me", bot, s.getApplication)
	add("POST /oauth2/token", access{form: true}, s.asClient(s.exchange))
	add("POST /oauth2/token/revoke", access{form: true}, s.asClient(s.revoke))
	add("GET /users/@me", access{bot: true, scope: "identify"}, func(c *call) (any, *refusal) { return c.caller.wire(), nil })
	add("GET /users/@me/guilds", access{bot: true, scope: "guilds"}, s.listGuilds)
	add("GET /users/@me/guilds/{guild_id}/member", access{scope: "guilds.members.read"},
		s.inGuild(func(c *call, g *Guild) (any, *refusal) { return g.members[c.caller.ID].wire(), nil }))
	add("POST /users/@me/channels", bot, s.openDM)
	add("GET "+app+"/commands", bot, s.listCommands)
	add("PUT "+app+"/commands", bot, s.putCommands)
	add("GET "+app+"/entitlements", bot, s.listEntitlements)
	add("POST "+app+"/entitlements/{entitlement_id}/consume", bot, s.consume)
	add("GET "+guild, bot, s.ofGuild(func(g *Guild) any { return g.wire() }))
	add("GET "+guild+"/roles", bot, s.ofGuild(func(g *Guild) any { return each(g.roles, (*Role).wire) }))
	add("GET "+guild+"/channels", bot, s.ofGuild(func(g *Guild) any { return each(g.visibleChannels(), (*Channel).wire) }))
	add("GET "+guild+"/emojis", bot, s.ofGuild(func(g *Guild) any { return each(g.emojis, (*Emoji).wire) }))
	add("GET "+guild+"/members/{user_id}", bot, s.inGuild(s.getMember))
	add("PUT "+memberRole, bot, s.inGuild(s.changeRole))
	add("DELETE "+memberRole, bot, s.inGuild(s.changeRole))
	add("GET /channels/{channel_id}", bot, s.inChannel(func(_ *call, c *Channel) (any, *refusal) { return c.wire(), nil }))
	add("POST "+guild+"/channels", bot, s.inGuild(s.createChannel))
	add("PATCH /channels/{channel_id}", bot, s.inChannel(s.archiveThread))
	add("DELETE /channels/{channel_id}", bot, s.inChannel(s.deleteChannel))
	add("POST "+messages+"/{message_id}/threads", bot, s.inChannel(s.startThread))
	add("GET "+messages, bot, s.inChannel(s.listMessages))
	add("POST "+messages, bot, s.inChannel(s.createMessage))
	add(callbackRoute, anyone, s.callback)
	add("POST "+webhook, anyone, s.inInteraction(s.followUp))
	for _, method := range []string{"GET ", "PATCH ", "DELETE "} {
		add(method+messages+"/{message_id}", bot, s.inChannel(s.channelMessage))
		add(method+webhook+"/messages/@original", anyone, s.inInteraction(s.webhookMessage))
		add(method+webhook+"/messages/{message_id}", anyone, s.inInteraction(s.webhookMessage))
	}
}

func (s *Server) getGatewayBot(*call) (any, *refusal) {
	return object{"url": s.gatewayURL(), "shards": 1, "session_start_limit": object{
		"total": 1000, "remaining": s.startsLeft, "reset_after": 86_400_000, "max_concurrency": 1,
	}}, nil
}

func (s *Server) getApplication(*call) (any, *refusal) {
	return object{
		"id": s.AppID, "name": s.Bot.Name, "description": "", "icon": nil, "flags": 0, "team": nil,
		"bot": s.Bot.wire(), "owner": s.Owner.wire(), "verify_key": s.PublicKey,
		"redirect_uris": append([]string{}, s.redirects...), "interactions_endpoint_url": orNull(s.endpoint),
		"bot_public": !s.botPrivate, "bot_require_code_grant": false,
	}, nil
}

func (s *Server) guildsOf(u *User) []*Guild {
	return slices.DeleteFunc(slices.Clone(s.guilds), func(g *Guild) bool { return g.members[u.ID] == nil })
}

func (s *Server) listGuilds(c *call) (any, *refusal) {
	guilds, refused := page(c, s.guildsOf(c.caller), func(g *Guild) ID { return g.ID }, 200, 200, false)
	return each(guilds, func(g *Guild) object {
		return object{
			"id": g.ID, "name": g.Name, "icon": nil, "features": []string{},
			"owner": g.Owner.ID == c.caller.ID, "permissions": g.permissions(c.caller.ID),
		}
	}), refused
}

func (s *Server) openDM(c *call) (any, *refusal) {
	var request struct {
		Recipient ID `json:"recipient_id"`
	}
	if refused := c.decode(&request); refused != nil {
		return nil, refused
	}
	if u := s.users[request.Recipient]; u != nil {
		return u.dm.wire(), nil
	}
	return nil, refuse(404, 10013, "Unknown User")
}

func (s *Server) inGuild(h func(*call, *Guild) (any, *refusal)) handler {
	return func(c *call) (any, *refusal) {
		g := s.guild(c.id("guild_id"))
		if g == nil || g.members[c.caller.ID] == nil {
			return nil, refuse(404, 10004, "Unknown Guild")
		}
		return h(c, g)
	}
}

func (s *Server) ofGuild(part func(*Guild) any) handler {
	return s.inGuild(func(_ *call, g *Guild) (any, *refusal) { return part(g), nil })
}

func (s *Server) member(g *Guild, id ID) (*Member, *refusal) {
	switch {
	case s.users[id] == nil:
		return nil, refuse(404, 10013, "Unknown User")
	case g.members[id] == nil:
		return nil, refuse(404, 10007, "Unknown Member")
	}
	return g.members[id], nil
}

func (s *Server) getMember(c *call, g *Guild) (any, *refusal) {
	m, refused := s.member(g, c.id("user_id"))
	if refused != nil {
		return nil, refused
	}
	return m.wire(), nil
}

func (s *Server) changeRole(c *call, g *Guild) (any, *refusal) {
	header := c.Header.Get("X-Audit-Log-Reason")
	reason, err := url.PathUnescape(header)
	var r rules
	r.require(err == nil && !strings.ContainsFunc(header, func(c rune) bool {
		return c > '~'
	}), "X-Audit-Log-Reason", "is not URL-encoded")
	r.length("X-Audit-Log-Reason", reason, 0, 512)
	if refused := r.refusal(); refused != nil {
		return nil, refused
	}
	m, refused := s.member(g, c.id("user_id"))
	role := g.role(c.id("role_id"))
	switch {
	case refused != nil:
		return nil, refused
	case role == nil:
		return nil, refuse(404, 10011, "Unknown Role")
	case role == g.Everyone:
		return nil, refuse(400, 50028, "Invalid Role")
	case role.managed || !g.permissions(s.Bot.ID).has(ManageRoles) || !slices.ContainsFunc(g.members[s.Bot.ID].roles, role.below):
		return nil, missingPermissions
	}
	adding := c.Method == "PUT"
	if slices.Contains(m.roles, role) != adding {
		g.changes = append(g.changes, RoleChange{User: m.ID, Role: role.ID, Added: adding, Reason: reason})
		if m.roles = without(m.roles, role); adding {
			m.roles = append(m.roles, role)
		}
	}
	return nil, nil
}
