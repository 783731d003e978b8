package admin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/i18n"
)

// changeSettings changes what it is given, and shows all of it. Each part sets a
// value, and so is safe to repeat.
func changeSettings(c *command.Call) (command.Reply, error) {
	if err := c.Access.Require(community.Configure); err != nil {
		return command.Reply{}, err
	}
	set := func(target *string, option string) {
		if *target = cmp.Or(c.Text(option), *target); c.Text("clear") == option {
			*target = ""
		}
	}
	addRole := func(roles *[]string, option string) {
		if c.Text("clear") == option {
			*roles = nil
		}
		if role := c.Text(option); role != "" && !slices.Contains(*roles, role) {
			*roles = append(*roles, role)
		}
	}
	s, err := c.App.Servers.Get(c.Context, c.Actor, c.Access.Slug)
	if err != nil {
		return command.Reply{}, err
	}
	if len(c.Values) > 0 {
		s, err = c.App.Servers.Configure(c.Context, c.Actor, c.Access.Slug, func(s *guild.Settings) {
			addRole(&s.ModeratorRoles, "moderators")
			addRole(&s.RefereeRoles, "referees")
			set(&s.HomeChannel, "home")
			set(&s.ReviewChannel, "review")
			set(&s.LevelChannel, "levels")
		})
		if err != nil {
			return command.Reply{}, err
		}
	}
	if c.Text("log") != "" || c.Text("clear") == "log" {
		_, err = c.App.EconomyAdmin.Configure(c.Context, c.Actor, c.Access.Slug,
			admin.Change{Settings: func(e *currency.Settings) error {
				set(&e.LogChannel, "log")
				return nil
			}})
		if err != nil {
			return command.Reply{}, err
		}
	}
	if language := i18n.Language(c.Text("language")); language != "" {
		c.Access.Community, err = c.App.Communities.Update(c.Context, c.Actor, c.Access.Slug, func(s *community.Settings) {
			s.Language = language
		})
		if err != nil {
			return command.Reply{}, err
		}
	}
	e, err := c.App.Economy.Get(c.Context, c.Actor, c.Access.Slug)
	if err != nil {
		return command.Reply{}, err
	}
	return command.Reply{Message: showSettings(c, s, e.LogChannel)}, nil
}

func showSettings(c *command.Call, s guild.Settings, logChannel string) client.Message {
	line := func(option, mark string, ids ...string) string {
		value := c.Say(i18n.M("bot.settings.unset"))
		if cmp.Or(ids...) != "" {
			value = "<" + mark + strings.Join(ids, "> <"+mark) + ">"
		}
		return fmt.Sprintf("**%s**: %s\n-# %s", c.Say(command.Word(option)), value, c.Say(i18n.M("bot.option."+option)))
	}
	words, button := panel(c, c.Access.Slug)
	m := c.Embed(command.Crimson, c.Access.Name,
		line("moderators", "@&", s.ModeratorRoles...), line("referees", "@&", s.RefereeRoles...),
		line("home", "#", s.HomeChannel), line("review", "#", s.ReviewChannel),
		line("levels", "#", s.LevelChannel), line("log", "#", logChannel),
		fmt.Sprintf("**%s**: %s", c.Say(command.Word("language")), c.Access.Language.Name()), "", words)
	m.Rows = []command.Row{button}
	return m
}
