package fakediscord

import (
	"cmp"
	"strconv"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter to a bot.
const (
	KickMembers           Permissions = 1 << 1
	BanMembers            Permissions = 1 << 2
	Administrator         Permissions = 1 << 3
	ManageChannels        Permissions = 1 << 4
	ManageGuild           Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	ManageMessages        Permissions = 1 << 13
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	MentionEveryone       Permissions = 1 << 17
	ManageRoles           Permissions = 1 << 28
	ManageThreads         Permissions = 1 << 34
	CreatePublicThreads   Permissions = 1 << 35
	SendMessagesInThreads Permissions = 1 << 38
	ModerateMembers       Permissions = 1 << 40

	// BotPermissions is what AddBot gives the bot's role.
	BotPermissions = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadMessageHistory | ManageRoles

	// @everyone may neither embed nor attach, so taking either from the bot's role has an effect.
	everyonePermissions             = ViewChannel | SendMessages | ReadMessageHistory
	dmPermissions                   = everyonePermissions | EmbedLinks | AttachFiles
	allPermissions      Permissions = 1<<53 - 1
)

// MarshalText writes the set in decimal.
func (p Permissions) MarshalText() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(p), 10), nil
}

// UnmarshalJSON reads a decimal set, quoted or not.
func (p *Permissions) UnmarshalJSON(data []byte) error { return (*ID)(p).UnmarshalJSON(data) }

func (p Permissions) has(wanted Permissions) bool { return p&wanted == wanted }

type overwrite struct {
	ID    ID          `json:"id"`
	Type  int         `json:"type"` // 0 for a role, 1 for a member
	Allow Permissions `json:"allow"`
	Deny  Permissions `json:"deny"`
}

func (g *Guild) permissions(user ID) Permissions {
	member := g.members[user]
	if member == nil {
		return 0
	}
	p := g.Everyone.permissions
	for _, role := range member.roles {
		p |= role.permissions
	}
	if user == g.Owner.ID || p.has(Administrator) {
		return allPermissions
	}
	return p
}

func (c *Channel) permissions(user ID) Permissions {
	if c.guild == nil {
		return dmPermissions
	}
	p := c.guild.permissions(user)
	member := c.guild.members[user]
	if member == nil || p.has(Administrator) {
		return p
	}
	overwrites := cmp.Or(c.parent, c).overwrites
	var ofRoles overwrite
	for _, role := range member.roles {
		ofRoles.Allow |= overwrites[role.ID].Allow
		ofRoles.Deny |= overwrites[role.ID].Deny
	}
	for _, o := range []overwrite{overwrites[c.guild.ID], ofRoles, overwrites[user]} {
		p = p&^o.Deny | o.Allow
	}
	if !p.has(ViewChannel) {
		return 0
	}
	if !p.has(c.toSend()) {
		p &^= EmbedLinks | AttachFiles | MentionEveryone
	}
	return p
}
