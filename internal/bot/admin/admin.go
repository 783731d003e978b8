// Package admin is where a community is started and run from inside Discord.
package admin

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
)

// Area declares the package's commands.
func Area() command.Area {
	return command.Area{
		Name: i18n.M("bot.area.admins"),
		Commands: slices.Concat([]command.Command{
			{Path: "get started", Run: getStarted, Anywhere: true, Options: []command.Option{
				command.Text("name", board.MaxName).As("first_board"), typeOption(), command.Pick("community", suggestClubs),
			}},
			{Path: "admin settings", Run: changeSettings, Options: []command.Option{
				command.Role("moderators"), command.Role("referees"), command.Channel("home"), command.Channel("review"),
				command.Channel("levels"), command.Channel("log"),
				command.OneOf("language", i18n.Languages(), func(l i18n.Language) i18n.Message {
					return i18n.M("bot.as_is").With("Text", l.Name())
				}),
				command.OneOf("clear", []string{"moderators", "referees", "review", "levels", "log"}, command.Word),
			}},
			{Path: "admin level-role", Run: setLevelRole, Options: []command.Option{
				command.Role("role").As("level_role").Require(), command.Number("level", 1, guild.MaxRoleLevel),
			}},
			{Path: "admin check", Run: check},
			{Path: "admin allow", Run: allow, Anywhere: true, Options: []command.Option{command.Text("server", 20).Require()}},
		}, boardCommands(), economyCommands(), rewbsCommands()),
		Controls: []command.Control{{Name: "rating-system", Run: command.With(command.BoardArg, adopt)}},
	}
}

// panel leads to the community's pages for admins. Unlike members, they are shown an address that only the host can open.
func panel(c *command.Call, slug string) (string, command.Row) {
	if c.PublicURL == "" {
		return c.Say(i18n.M("bot.panel.local").With("Link", command.Raw("`"+c.SiteURL+urls.Admin(slug)+"`"))), nil
	}
	return c.Say(i18n.M("bot.panel.more")), c.Link(i18n.M("bot.panel"), urls.Admin(slug))
}

func suggestClubs(c *command.Call, typed string) ([]command.Suggestion, error) {
	all, err := c.App.Communities.Of(c.Context, c.Actor, c.Player.ID)
	all = slices.DeleteFunc(all, func(a community.Access) bool { return a.Role != community.Owner || a.DiscordServer != "" })
	return command.Matching(typed, all, func(a community.Access) command.Suggestion {
		return command.Suggestion{Value: a.Slug, Label: a.Name}
	}), err
}

func getStarted(c *command.Call) (command.Reply, error) {
	application, err := c.Client.Application(c.Context)
	if err != nil {
		return command.Reply{}, err
	}
	started, err := c.App.GuildSync.GetStarted(c.Once(), c.Visitor, guildsync.Start{
		Server: c.Server, Channel: c.Channel, Attach: c.Text("community"),
		Language: c.Language, OwnsBot: application.OwnedBy(c.Visitor.ID),
		BoardName: cmp.Or(c.Text("name"), c.Language.Say(i18n.M("bot.started.board"))),
		BoardType: cmp.Or(standing.Type(c.Text("type")), standing.Elo),
	})
	switch {
	case err != nil:
		return command.Reply{}, err
	case started.Requested:
		return c.Tell(i18n.M("bot.started.requested").
			With("Command", command.Raw(c.Command("get started"))).With("Server", c.Server))
	}
	b := started.Board
	lines := []string{c.Say(i18n.M("bot.started.posted").With("Board", b.Name)), ""}
	for _, next := range []string{"report match", "admin settings", "admin board create", "admin shop launch", "help"} {
		lines = append(lines, c.Command(next)+" "+c.Say(command.Description(next)))
	}
	words, button := panel(c, b.Access.Slug)
	m := c.Embed(command.Green, c.Language.Say(i18n.M("bot.started.title").With("Name", b.Access.Name)),
		append(lines, "", words)...)
	m.Rows = []command.Row{button}
	return command.Reply{Message: m}, nil
}

// allow lets another server start without asking. The bot's owner may, as if they ran the site.
func allow(c *command.Call) (command.Reply, error) {
	application, err := c.Client.Application(c.Context)
	if err != nil {
		return command.Reply{}, err
	}
	if err := c.App.GuildSync.Allow(c.Once(), c.Actor, application.OwnedBy(c.Visitor.ID), c.Text("server")); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.allowed").With("Server", c.Text("server")).With("Command", command.Raw(c.Command("get started"))))
}

func check(c *command.Call) (command.Reply, error) {
	d, err := c.App.GuildSync.Diagnose(c.Context, c.Actor, c.Access.Slug)
	if err != nil {
		return command.Reply{}, err
	}
	if len(d.Obstacles) == 0 {
		return c.Tell(i18n.M("check.server_fine"))
	}
	var lines []string
	for _, obstacle := range d.Obstacles {
		lines = append(lines, "⚠️ "+c.Say(obstacle))
	}
	return command.Reply{Message: c.Embed(command.Gold, c.Access.Name, lines...)}, nil
}
