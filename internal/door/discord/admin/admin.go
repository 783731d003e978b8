// Package admin is where a community is started and run from inside Discord.
package admin

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/liaison"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

// Area declares the package's commands.
func Area() talk.Area {
	return talk.Area{
		Name: i18n.M("bot.area.admins"),
		Commands: slices.Concat([]talk.Command{
			{Path: "get started", Run: getStarted, Anywhere: true, Options: []talk.Option{
				talk.Text("name", board.MaxName).As("first_board"), typeOption(), talk.Pick("community", suggestClubs),
			}},
			{Path: "admin settings", Run: changeSettings, Options: []talk.Option{
				talk.Role("moderators"), talk.Channel("home"), talk.Channel("review"), talk.Channel("levels"), talk.Channel("log"),
				talk.OneOf("language", i18n.Languages(), func(l i18n.Language) i18n.Message { return i18n.M("bot.as_is").With("Text", l.Name()) }),
				talk.OneOf("clear", []string{"moderators", "review", "levels", "log"}, talk.Word),
			}},
			{Path: "admin check", Run: check},
			{Path: "admin allow", Run: allow, Anywhere: true, Options: []talk.Option{talk.Text("server", 20).Needed()}},
		}, boardCommands(), economyCommands()),
	}
}

// panel leads to the community's pages for admins. Unlike members, they are shown an address that only the host can open.
func panel(c *talk.Call, slug string) (string, talk.Row) {
	if c.PublicURL == "" {
		return c.Say(i18n.M("bot.panel.local").With("Link", talk.Raw("`"+c.SiteURL+link.Admin(slug)+"`"))), nil
	}
	return c.Say(i18n.M("bot.panel.more")), c.Link(i18n.M("bot.panel"), link.Admin(slug))
}

func suggestClubs(c *talk.Call, typed string) ([]talk.Suggestion, error) {
	all, err := c.App.Communities.Of(c.Context, c.Actor, c.Player.ID)
	all = slices.DeleteFunc(all, func(a community.Access) bool { return a.Role != community.Owner || a.DiscordServer != "" })
	return talk.Matching(typed, all, func(a community.Access) talk.Suggestion { return talk.Suggestion{Value: a.Slug, Label: a.Name} }), err
}

func getStarted(c *talk.Call) (talk.Reply, error) {
	application, err := c.Client.Application(c.Context)
	if err != nil {
		return talk.Reply{}, err
	}
	started, err := c.App.Liaison.GetStarted(c.Once(), c.Visitor, liaison.Start{
		Server: c.Server, Channel: c.Channel, Attach: c.Text("community"), Language: c.Language, Vouched: application.OwnedBy(c.Visitor.ID),
		BoardName: cmp.Or(c.Text("name"), c.Language.Say(i18n.M("bot.started.board"))), BoardType: cmp.Or(standing.Type(c.Text("type")), standing.Elo),
	})
	switch {
	case err != nil:
		return talk.Reply{}, err
	case started.Requested:
		return c.Tell(i18n.M("bot.started.requested").With("Command", talk.Raw(c.Command("get started"))).With("Server", c.Server))
	}
	b := started.Board
	lines := []string{c.Say(i18n.M("bot.started.posted").With("Board", b.Name)), ""}
	for _, next := range []string{"report match", "admin settings", "admin board create", "admin shop launch", "help"} {
		lines = append(lines, c.Command(next)+" "+c.Say(talk.Description(next)))
	}
	words, button := panel(c, b.Access.Slug)
	m := c.Embed(talk.Green, c.Language.Say(i18n.M("bot.started.title").With("Name", b.Access.Name)), append(lines, "", words)...)
	m.Rows = []talk.Row{button}
	return talk.Reply{Message: m}, nil
}

// allow lets another server start without asking. The bot's owner may, as if they ran the site.
func allow(c *talk.Call) (talk.Reply, error) {
	application, err := c.Client.Application(c.Context)
	if err != nil {
		return talk.Reply{}, err
	}
	if err := c.App.Liaison.Allow(c.Once(), c.Actor, application.OwnedBy(c.Visitor.ID), c.Text("server")); err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.allowed").With("Server", c.Text("server")).With("Command", talk.Raw(c.Command("get started"))))
}

func check(c *talk.Call) (talk.Reply, error) {
	d, err := c.App.Liaison.Diagnose(c.Context, c.Actor, c.Access.Slug)
	if err != nil {
		return talk.Reply{}, err
	}
	if len(d.Obstacles) == 0 {
		return c.Tell(i18n.M("check.server_fine"))
	}
	var lines []string
	for _, obstacle := range d.Obstacles {
		lines = append(lines, "⚠️ "+c.Say(obstacle))
	}
	return talk.Reply{Message: c.Embed(talk.Gold, c.Access.Name, lines...)}, nil
}
