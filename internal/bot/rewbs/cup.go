package rewbs

import (
	"fmt"
	"slices"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/urls"
)

// maxCupButtons fill one row.
const maxCupButtons = 5

func showCups(c *command.Call) (command.Reply, error) {
	cups, err := c.App.Cups.List(c.Context, c.Actor)
	cups = slices.DeleteFunc(cups, func(one cup.Cup) bool { return !one.Status.Upcoming() })
	var lines []string
	var buttons command.Row
	for _, one := range cups[:min(len(cups), maxCupButtons)] {
		starts := i18n.M("bot.cup.starts").With("When", command.Raw(command.When(one.StartsAt)))
		line := fmt.Sprintf("**%s** · %s %s", c.Say(one.Title()), c.Say(one.Rule.Message()), c.Say(starts))
		if one.Entered {
			line += " ✅"
		} else {
			buttons = append(buttons, c.Button(command.Primary, i18n.M("bot.cup.enter").Nest("Name", one.Title()), command.ID("cup", one.ID)))
		}
		lines = append(lines, line)
	}
	m := c.Embed(command.Gold, c.Language.Say(i18n.M("web.cup.title")), lines...)
	m.Rows = []command.Row{buttons, c.Link(i18n.M("bot.open"), urls.Cups)}
	return command.Reply{Message: m}, err
}

func enterCup(c *command.Call) (command.Reply, error) {
	entered, err := c.App.Cups.Enter(c.Once(), c.Actor, command.Parse[id.Tournament](c.Arg(0)), nil)
	if err != nil {
		return command.Reply{}, err
	}
	m := c.Embed(command.Gold, c.Language.Say(entered.Title()), teamLines(c.Localizer, entered.Team)...)
	m.Content, m.Rows = c.Say(i18n.M("cup.entered")), []command.Row{c.Link(i18n.M("bot.open"), urls.Cup(entered.ID))}
	return c.Show(m)
}
