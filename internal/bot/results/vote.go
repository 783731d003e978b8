package results

import (
	"strconv"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
)

func stars(v command.Localizer, r result.Receipt) command.Row {
	var entries []command.Entry
	for n := result.MaxStars; n >= 1; n-- {
		entries = append(entries, command.Entry{Value: strconv.Itoa(n), Label: strconv.Itoa(n) + " " + strings.Repeat("★", n)})
	}
	return v.Menu(i18n.M("bot.vote.pick"), command.ID("vote", r.ID, r.Revision), entries)
}

// browse shows a board's pictures one at a time, the latest first.
func browse(c *command.Call, b board.View) (command.Reply, error) {
	number := max(1, command.Parse[int](c.Arg(1)))
	found, err := c.App.Results.List(c.Context, c.Actor, c.Access.Slug,
		result.Filter{Board: b.Slug, Page: pagination.Request{Limit: 1, Offset: number - 1}})
	if err != nil {
		return command.Reply{}, err
	}
	m := client.Message{Content: c.Say(i18n.M("bot.vote.none").With("Command", command.Raw(c.Command("report picture"))))}
	for _, listed := range found.Items {
		r, err := c.App.Results.Get(c.Context, c.Actor, listed.ID)
		if err != nil {
			return command.Reply{}, err
		}
		if m = card(c.Localizer, r, ""); r.Votes.Own > 0 {
			m.Content = c.Say(i18n.M("bot.vote.own").Int("Stars", r.Votes.Own))
		}
	}
	m.Rows = append(m.Rows, c.Pager(number, found.More, func(number int) string { return command.ID("gallery", b.Slug, number) }))
	return c.Show(m)
}

func vote(c *command.Call, r result.Receipt) (command.Reply, error) {
	r, err := c.App.Results.Vote(c.Once(), c.Actor, r.ID, command.Parse[int](c.Choice()))
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.vote.done").With("Title", r.Note).
		Int("Stars", r.Votes.Own).With("Mean", r.Board.Show(c.Language, r.Votes.Mean())))
}
