package admin

import (
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/urls"
)

func rewbsCommands() []command.Command {
	return []command.Command{
		{Path: "admin daily-run", Run: postDailyRun, Options: []command.Option{command.Switch("post").As("daily_post")}},
		{Path: "admin rewbs-cup", Run: openCup, Options: []command.Option{
			command.Text("name", tournament.MaxName).As("cup_name").Require(), command.Number("hours", 1, cup.MaxHours).As("cup_hours"),
			command.Number("max-rank", 1, bew.MaxRank), command.Number("max-bews", 1, battle.MaxBews),
		}},
	}
}

func postDailyRun(c *command.Call) (command.Reply, error) {
	channel, done := c.Channel, i18n.M("bot.daily.posted")
	if !c.Switch("post", true) {
		channel, done = "", i18n.M("bot.daily.stopped")
	} else if !c.CanPost {
		return command.Reply{}, command.ErrCannotPost
	}
	if err := c.App.Tables.PostDaily(c.Once(), c.Actor, c.Access.Slug, channel); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(done)
}

func openCup(c *command.Call) (command.Reply, error) {
	draft := cup.Draft{Name: c.Text("name"), Hours: c.Int("hours", 0),
		Rule: cup.Rule{MaxRank: c.Int("max-rank", 0), MaxBews: c.Int("max-bews", 0)}}
	if c.CanPost {
		draft.Channel = c.Channel
	}
	opened, err := c.App.Cups.Open(c.Once(), c.Actor, c.Access.Slug, draft)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("cup.opened"), c.Link(i18n.M("bot.open"), urls.Cup(opened.ID)))
}
