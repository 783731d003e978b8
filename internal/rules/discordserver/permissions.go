package discordserver

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// Permissions are a set of Discord's.
type Permissions uint64

// The permissions that matter here.
const (
	Administrator  Permissions = 1 << 3
	ManageChannels Permissions = 1 << 4
	ManageServer   Permissions = 1 << 5
	ViewChannel    Permissions = 1 << 10
	SendMessages   Permissions = 1 << 11
	EmbedLinks     Permissions = 1 << 14
	AttachFiles    Permissions = 1 << 15
	ReadHistory    Permissions = 1 << 16
	// MentionAll lets the bot ping a role that is not mentionable.
	MentionAll    Permissions = 1 << 17
	ManageRoles   Permissions = 1 << 28
	StartThreads  Permissions = 1 << 35
	SendInThreads Permissions = 1 << 38

	posting = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadHistory
	// Needed is what the bot asks for when it is added.
	Needed = posting | SendInThreads | MentionAll | ManageRoles

	// powers are those over other members: to kick and ban; to manage channels, messages,
	// nicknames, webhooks, expressions, events and threads; to read the audit log; to
	// mention everyone; to mute, deafen, move and time out.
	powers = Administrator | ManageServer | ManageRoles |
		1<<1 | 1<<2 | 1<<4 | 1<<13 | 1<<27 | 1<<29 | 1<<30 | 1<<33 | 1<<34 | 1<<7 | 1<<17 | 1<<22 | 1<<23 | 1<<24 | 1<<40
)

// Allow reports whether the set has all of some permissions, as an administrator's does.
func (p Permissions) Allow(wanted Permissions) bool {
	return p&Administrator != 0 || p&wanted == wanted
}

// AllowPosting reports whether the set is enough to keep a message up to date in a channel, or in a thread.
func (p Permissions) AllowPosting(inThread bool) bool {
	if inThread {
		return p.Allow(posting&^SendMessages | SendInThreads)
	}
	return p.Allow(posting)
}

// Permissions are a member's across the server.
func (s Server) Permissions(m Member) (p Permissions) {
	if m.ID == s.Owner {
		return Administrator
	}
	for _, r := range s.Roles {
		if r.ID == s.ID || m.Has(r.ID) {
			p |= r.Permissions
		}
	}
	return p
}

// permissionsIn applies a channel's overwrites: everyone's, then those of all
// the member's roles together, then the member's own.
func (s Server) permissionsIn(c Channel, m Member) Permissions {
	p := s.Permissions(m)
	for _, applies := range []func(string) bool{func(of string) bool {
		return of == s.ID
	}, m.Has, func(of string) bool { return of == m.ID }} {
		var allow, deny Permissions
		for _, o := range c.Overwrites {
			if applies(o.Of) {
				allow, deny = allow|o.Allow, deny|o.Deny
			}
		}
		p = p&^(deny&^Administrator) | allow&^Administrator
	}
	return p
}

// Postable refuses a channel in which the bot could not keep a board, and names what it lacks.
func (s Server) Postable(channel string) error {
	c, found := s.Channel(channel)
	if !found {
		return apperr.Invalid("channel_unusable")
	}
	has := s.permissionsIn(c, s.Bot)
	for _, need := range []struct {
		Permissions
		name string
	}{{ViewChannel, "view"}, {SendMessages, "send"}, {EmbedLinks, "embed"}, {AttachFiles, "attach"}, {ReadHistory, "history"}} {
		if !has.Allow(need.Permissions) {
			return apperr.Conflict("channel_closed").With("Channel", c.Name).
				Nest("Permission", i18n.M("discord.permission."+need.name))
		}
	}
	return nil
}

// Threadable refuses a channel in which the bot could not start a thread and write in it.
func (s Server) Threadable(channel string) error {
	if c, found := s.Channel(channel); found && !s.permissionsIn(c, s.Bot).Allow(StartThreads|SendInThreads) {
		return apperr.Conflict("threads_not_permitted").With("Channel", c.Name)
	}
	return nil
}

// RequireVoice refuses a server in which the bot could not make voice channels.
func (s Server) RequireVoice() error {
	if !s.Permissions(s.Bot).Allow(ManageChannels) {
		return apperr.Conflict("channels_not_permitted")
	}
	return nil
}

// Pingable refuses a role whose holders Discord would not notify, if the bot mentioned it in a channel.
func (s Server) Pingable(role, channel string) error {
	r, found := s.Role(role)
	if !found {
		return ErrRoleGone
	}
	c, _ := s.Channel(channel) // a thread is not listed, and goes by the server's permissions
	if !r.Mentionable && !s.permissionsIn(c, s.Bot).Allow(MentionAll) {
		return apperr.Conflict("role_not_mentionable").With("Role", r.Name)
	}
	return nil
}

// Compare orders roles from the lowest. Of two at one position, the older is the higher.
func (r Role) Compare(other Role) int {
	return cmp.Or(cmp.Compare(r.Position, other.Position), cmp.Compare(len(other.ID), len(r.ID)), cmp.Compare(other.ID, r.ID))
}

func (s Server) outranks(m Member, role Role) bool {
	return slices.ContainsFunc(s.Roles, func(own Role) bool { return m.Has(own.ID) && own.Compare(role) > 0 })
}

// ErrRoleGone says that the server has no such role.
var ErrRoleGone = apperr.Conflict("role_gone")

// Assignable refuses a role that the bot cannot give, or that nobody should get from a bot.
func (s Server) Assignable(role string) error {
	r, found := s.Role(role)
	switch {
	case !found:
		return ErrRoleGone
	case r.Managed || r.ID == s.ID:
		return apperr.Conflict("role_managed").With("Role", r.Name)
	case r.Permissions&powers&^s.everyones() != 0:
		return apperr.Conflict("role_powerful").With("Role", r.Name)
	case !s.Permissions(s.Bot).Allow(ManageRoles):
		return apperr.Conflict("roles_not_permitted")
	case !s.outranks(s.Bot, r):
		return apperr.Conflict("role_above_bot").With("Role", r.Name)
	default:
		return nil
	}
}

// everyones are the permissions that a role adds nothing by having. A new role copies them.
func (s Server) everyones() Permissions { return s.Permissions(Member{ID: s.ID}) }

// Listable is Assignable for a role that a member offers, who must be above it too.
func (s Server) Listable(role string, by Member) error {
	if err := s.Assignable(role); err != nil {
		return err
	}
	if r, _ := s.Role(role); by.ID != s.Owner && !s.outranks(by, r) {
		return apperr.Forbidden("role_above_you").With("Role", r.Name)
	}
	return nil
}
