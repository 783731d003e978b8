package admin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/door/discord/client"
	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/server"
	"github.com/placar/placar/internal/feature/treasury"
	"github.com/placar/placar/internal/platform/i18n"
)

// changeSettings changes what it is given, and shows all of it. Each part sets a
// value, and so is safe to repeat.
func changeSettings(c *talk.Call) (talk.Reply, error) {
	if err := c.Access.Require(community.Configure); err != nil {
		return talk.Reply{}, err
	}
	set := func(target *string, option string) {
		if *target = cmp.Or(c.Text(option), *target); c.Text("clear") == option {
			*target = ""
		}
	}
	s, err := c.App.Servers.Get(c.Context, c.Actor, c.Access.Slug)
	if len(c.Values) > 0 {
		s, err = c.App.Servers.Configure(c.Context, c.Actor, c.Access.Slug, func(s *server.Settings) {
			if c.Text("clear") == "moderators" {
				s.ModeratorRoles = nil
			}
			if role := c.Text("moderators"); role != "" && !slices.Contains(s.ModeratorRoles, role) {
				s.ModeratorRoles = append(s.ModeratorRoles, role)
			}
			set(&s.HomeChannel, "home")
			set(&s.ReviewChannel, "review")
			set(&s.LevelChannel, "levels")
		})
	}
	if err == nil && (c.Text("log") != "" || c.Text("clear") == "log") {
		_, err = c.App.Treasury.Configure(c.Context, c.Actor, c.Access.Slug, treasury.Change{Settings: func(e *economy.Settings) error {
			set(&e.LogChannel, "log")
			return nil
		}})
	}
	if language := i18n.Language(c.Text("language")); err == nil && language != "" {
		c.Access.Community, err = c.App.Communities.Update(c.Context, c.Actor, c.Access.Slug, func(s *community.Settings) { s.Language = language })
	}
	e, unknown := c.App.Economy.Get(c.Context, c.Actor, c.Access.Slug)
	if err := cmp.Or(err, unknown); err != nil {
		return talk.Reply{}, err
	}
	return talk.Reply{Message: showSettings(c, s, e.LogChannel)}, nil
}

func showSettings(c *talk.Call, s server.Settings, logChannel string) client.Message {
	line := func(option, mark string, ids ...string) string {
		value := c.Say(i18n.M("bot.settings.unset"))
		if cmp.Or(ids...) != "" {
			value = "<" + mark + strings.Join(ids, "> <"+mark) + ">"
		}
		return fmt.Sprintf("**%s**: %s\n-# %s", c.Say(talk.Word(option)), value, c.Say(i18n.M("bot.option."+option)))
	}
	words, button := panel(c, c.Access.Slug)
	m := c.Embed(talk.Crimson, c.Access.Name,
		line("moderators", "@&", s.ModeratorRoles...), line("home", "#", s.HomeChannel), line("review", "#", s.ReviewChannel),
		line("levels", "#", s.LevelChannel), line("log", "#", logChannel),
		fmt.Sprintf("**%s**: %s", c.Say(talk.Word("language")), c.Access.Language.Name()), "", words)
	m.Rows = []talk.Row{button}
	return m
}
