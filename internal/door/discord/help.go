package discord

import (
	"strconv"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/i18n"
)

// helpArea is made of the other areas' declarations, so that it cannot fall behind them.
func helpArea(areas []talk.Area) talk.Area {
	show := func(c *talk.Call) (talk.Reply, error) {
		area := areas[min(max(0, talk.Parse[int](c.Choice())), len(areas)-1)]
		lines := []string{c.Say(i18n.M("bot.help.lead")), ""}
		if c.Access.ID == 0 {
			lines[0] = c.Say(community.ErrNotStarted.Message)
		}
		for _, command := range area.Commands {
			lines = append(lines, c.Command(command.Path)+" "+c.Say(talk.Description(command.Path)))
		}
		var entries []talk.Entry
		for i, other := range areas {
			entries = append(entries, talk.Entry{Value: strconv.Itoa(i), Label: c.Language.Say(other.Name)})
		}
		m := c.Embed(talk.Crimson, c.Language.Say(area.Name), lines...)
		m.Rows = []talk.Row{c.Menu(i18n.M("bot.help.more"), "help", entries), c.Link(i18n.M("bot.help.report_problem"), "/about")}
		return c.Show(m)
	}
	return talk.Area{
		Commands: []talk.Command{{Path: "help", Run: show, Anywhere: true}},
		Controls: []talk.Control{{Name: "help", Run: show, Anywhere: true}},
	}
}
