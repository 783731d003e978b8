package bot

import (
	"strconv"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
)

// helpArea is made of the other areas' declarations, so that it cannot fall behind them.
func helpArea(areas []command.Area) command.Area {
	show := func(c *command.Call) (command.Reply, error) {
		area := areas[min(max(0, command.Parse[int](c.Choice())), len(areas)-1)]
		lines := []string{c.Say(i18n.M("bot.help.lead")), ""}
		if c.Access.ID == 0 {
			lines[0] = c.Say(community.ErrNotStarted.Message)
		}
		for _, declared := range area.Commands {
			lines = append(lines, c.Command(declared.Path)+" "+c.Say(command.Description(declared.Path)))
		}
		var entries []command.Entry
		for i, other := range areas {
			entries = append(entries, command.Entry{Value: strconv.Itoa(i), Label: c.Language.Say(other.Name)})
		}
		m := c.Embed(command.Crimson, c.Language.Say(area.Name), lines...)
		m.Rows = []command.Row{
			c.Menu(i18n.M("bot.help.more"), "help", entries), c.Link(i18n.M("bot.help.report_problem"), "/about"),
		}
		return c.Show(m)
	}
	return command.Area{
		Commands: []command.Command{{Path: "help", Run: show, Anywhere: true}},
		Controls: []command.Control{{Name: "help", Run: show, Anywhere: true}},
	}
}
