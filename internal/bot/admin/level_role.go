package admin

import (
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
)

// setLevelRole gives a role from a level up, or with no level stops giving it, and lists all such roles.
func setLevelRole(c *command.Call) (command.Reply, error) {
	s, err := c.App.Servers.Configure(c.Context, c.Actor, c.Access.Slug, func(s *guild.Settings) {
		s.SetLevelRole(guild.LevelRole{Level: c.Int("level", 0), Role: c.Text("role")})
	})
	if err != nil {
		return command.Reply{}, err
	}
	if len(s.LevelRoles) == 0 {
		return c.Tell(i18n.M("bot.level_role.none"))
	}
	var lines []string
	for _, r := range s.LevelRoles {
		lines = append(lines, "<@&"+r.Role+"> "+c.Say(i18n.M("discord.from_level").Int("Level", r.Level)))
	}
	return command.Reply{Message: c.Embed(command.Green, c.Language.Say(i18n.M("discord.level_roles")), lines...)}, nil
}
