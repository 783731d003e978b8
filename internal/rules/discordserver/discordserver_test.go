package discordserver_test

import (
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/discordserver"
)

func TestAChannelsOverwritesApplyInOrder(t *testing.T) {
	const everyone, first, second, bot = "1", "2", "3", "9"
	for name, c := range map[string]struct {
		base       discordserver.Permissions
		overwrites []discordserver.Overwrite
		refusal    string
	}{
		"none":                  {discordserver.Needed, nil, ""},
		"lacking in the server": {discordserver.Needed &^ discordserver.AttachFiles, nil, "channel_closed"},
		"denied to everyone": {discordserver.Needed, []discordserver.Overwrite{{
			Of: everyone, Deny: discordserver.SendMessages,
		}}, "channel_closed"},
		"a role beats everyone": {discordserver.Needed, []discordserver.Overwrite{{
			Of: first, Allow: discordserver.SendMessages,
		}, {Of: everyone, Deny: discordserver.SendMessages}}, ""},
		"a role's allow beats a deny": {discordserver.Needed, []discordserver.Overwrite{{
			Of: first, Allow: discordserver.EmbedLinks,
		}, {Of: second, Deny: discordserver.EmbedLinks}}, ""},
		"the member beats a role": {discordserver.Needed, []discordserver.Overwrite{
			{Of: bot, Deny: discordserver.ViewChannel}, {Of: first, Allow: discordserver.ViewChannel},
		}, "channel_closed"},
		"an administrator skips all": {discordserver.Administrator, []discordserver.Overwrite{{
			Of: bot, Deny: discordserver.Needed,
		}}, ""},
	} {
		s := discordserver.Server{
			ID: everyone, Roles: []discordserver.Role{{ID: everyone}, {ID: first, Permissions: c.base}, {ID: second}},
			Channels: []discordserver.Channel{{ID: "5", Overwrites: c.overwrites}},
			Bot:      discordserver.Member{ID: bot, Roles: []string{first, second}},
		}
		if got := apperr.Code(s.Postable("5")); got != c.refusal {
			t.Errorf("%s: got %q, want %q", name, got, c.refusal)
		}
	}
}

func TestOfTwoRolesAtOnePositionTheOlderIsHigher(t *testing.T) {
	s := discordserver.Server{ID: "1", Bot: discordserver.Member{ID: "7", Roles: []string{"100"}}, Roles: []discordserver.Role{
		{ID: "1"}, {ID: "99", Position: 1},
		{ID: "100", Position: 1, Permissions: discordserver.Administrator}, {ID: "101", Position: 1},
	}}
	for role, want := range map[string]string{"99": "role_above_bot", "101": "", "1": "role_managed", "102": "role_gone"} {
		if got := apperr.Code(s.Assignable(role)); got != want {
			t.Errorf("role %s: got %q, want %q", role, got, want)
		}
	}
}
