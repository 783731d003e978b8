package rewbs

import (
	"cmp"
	"fmt"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
)

const rankedPerPage = 15

// A ranking is one order of the site's players.
type ranking string

const (
	byLevel ranking = "level"
	byRewbs ranking = "rewbs"
	byArena ranking = "arena"
)

func (r ranking) name() i18n.Message { return i18n.M("bot.ranking." + string(r)) }

func showRanks(c *command.Call) (command.Reply, error) {
	by, number := ranking(cmp.Or(c.Arg(0), c.Text("by"), string(byLevel))), max(1, command.Parse[int](c.Arg(1)))
	lines, more, err := by.read(c, pagination.Request{Limit: rankedPerPage, Offset: (number - 1) * rankedPerPage})
	if err != nil {
		return command.Reply{}, err
	}
	if len(lines) == 0 {
		lines = append(lines, c.Say(i18n.M("web.game.ranks.empty")))
	}
	m := c.Embed(command.Gold, c.Language.Say(by.name()), lines...)
	m.Rows = []command.Row{c.Pager(number, more, func(number int) string { return command.ID("ranks", by, number) })}
	return c.Show(m)
}

func (r ranking) read(c *command.Call, request pagination.Request) (lines []string, more bool, err error) {
	add := func(position int, who community.Person, value string) {
		lines = append(lines, fmt.Sprintf("`%d` %s · %s", position, c.Name(who), value))
	}
	switch r {
	case byLevel:
		found, err := c.App.Progress.Ranking(c.Context, request)
		for _, p := range found.Items {
			add(p.Position, community.Person{Name: p.Nickname},
				c.Say(i18n.M("web.ranks.from").Int("Level", p.Level).Int("XP", int(p.XP))))
		}
		return lines, found.More, err
	case byRewbs:
		found, err := c.App.Wallets.Richest(c.Context, request)
		for _, p := range found.Items {
			add(p.Position, community.Person{Name: p.Nickname}, "🪙 "+c.Count(int(p.Balance)))
		}
		return lines, found.More, err
	case byArena:
		found, err := c.App.Duels.Standings(c.Context, request)
		for _, s := range found.Rows {
			add(s.Position, s.Player, found.Show(c.Language, s.Value))
		}
		return lines, request.Offset+request.Limit < found.Total, err
	default:
		return nil, false, command.ErrStale
	}
}
