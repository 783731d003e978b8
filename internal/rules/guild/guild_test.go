package guild_test

import (
	"testing"

	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/rules/guild"
)

func TestAChannelsOverwritesApplyInOrder(t *testing.T) {
	const everyone, first, second, bot = "1", "2", "3", "9"
	for name, c := range map[string]struct {
		base       guild.Permissions
		overwrites []guild.Overwrite
		refusal    string
	}{
		"none":                        {guild.Needed, nil, ""},
		"lacking in the server":       {guild.Needed &^ guild.AttachFiles, nil, "channel_closed"},
		"denied to everyone":          {guild.Needed, []guild.Overwrite{{Of: everyone, Deny: guild.SendMessages}}, "channel_closed"},
		"a role beats everyone":       {guild.Needed, []guild.Overwrite{{Of: first, Allow: guild.SendMessages}, {Of: everyone, Deny: guild.SendMessages}}, ""},
		"a role's allow beats a deny": {guild.Needed, []guild.Overwrite{{Of: first, Allow: guild.EmbedLinks}, {Of: second, Deny: guild.EmbedLinks}}, ""},
		"the member beats a role":     {guild.Needed, []guild.Overwrite{{Of: bot, Deny: guild.ViewChannel}, {Of: first, Allow: guild.ViewChannel}}, "channel_closed"},
		"an administrator skips all":  {guild.Administrator, []guild.Overwrite{{Of: bot, Deny: guild.Needed}}, ""},
	} {
		s := guild.Server{
			ID: everyone, Roles: []guild.Role{{ID: everyone}, {ID: first, Permissions: c.base}, {ID: second}},
			Channels: []guild.Channel{{ID: "5", Overwrites: c.overwrites}}, Bot: guild.Member{ID: bot, Roles: []string{first, second}},
		}
		if got := fault.Code(s.Postable("5")); got != c.refusal {
			t.Errorf("%s: got %q, want %q", name, got, c.refusal)
		}
	}
}

func TestOfTwoRolesAtOnePositionTheOlderIsHigher(t *testing.T) {
	s := guild.Server{ID: "1", Bot: guild.Member{ID: "7", Roles: []string{"100"}}, Roles: []guild.Role{
		{ID: "1"}, {ID: "99", Position: 1}, {ID: "100", Position: 1, Permissions: guild.Administrator}, {ID: "101", Position: 1},
	}}
	for role, want := range map[string]string{"99": "role_above_bot", "101": "", "1": "role_managed", "102": "role_gone"} {
		if got := fault.Code(s.Assignable(role)); got != want {
			t.Errorf("role %s: got %q, want %q", role, got, want)
		}
	}
}
