package results

import (
	"strconv"
	"strings"

	"github.com/placar/placar/internal/door/discord/client"
	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
)

func stars(v talk.Localizer, r result.Receipt) talk.Row {
	var entries []talk.Entry
	for n := result.MaxStars; n >= 1; n-- {
		entries = append(entries, talk.Entry{Value: strconv.Itoa(n), Label: strconv.Itoa(n) + " " + strings.Repeat("★", n)})
	}
	return v.Menu(i18n.M("bot.vote.pick"), talk.ID("vote", r.ID, r.Revision), entries)
}

// browse shows a board's pictures one at a time, the latest first.
func browse(c *talk.Call, b board.View) (talk.Reply, error) {
	number := max(1, talk.Parse[int](c.Arg(1)))
	found, err := c.App.Results.List(c.Context, c.Actor, c.Access.Slug, result.Filter{Board: b.Slug, Page: page.Request{Limit: 1, Offset: number - 1}})
	if err != nil {
		return talk.Reply{}, err
	}
	m := client.Message{Content: c.Say(i18n.M("bot.vote.none").With("Command", talk.Raw(c.Command("report picture"))))}
	for _, listed := range found.Items {
		r, err := c.App.Results.Get(c.Context, c.Actor, listed.ID)
		if err != nil {
			return talk.Reply{}, err
		}
		if m = card(c.Localizer, r, ""); r.Votes.Own > 0 {
			m.Content = c.Say(i18n.M("bot.vote.own").Int("Stars", r.Votes.Own))
		}
	}
	m.Rows = append(m.Rows, c.Pager(number, found.More, func(number int) string { return talk.ID("gallery", b.Slug, number) }))
	return c.Show(m)
}

func vote(c *talk.Call, r result.Receipt) (talk.Reply, error) {
	r, err := c.App.Results.Vote(c.Once(), c.Actor, r.ID, talk.Parse[int](c.Choice()))
	if err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.vote.done").With("Title", r.Note).Int("Stars", r.Votes.Own).With("Mean", r.Board.Show(c.Language, r.Votes.Mean())))
}
