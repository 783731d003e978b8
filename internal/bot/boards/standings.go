package boards

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
)

// PageSize is as many rows as fit in an embed with the longest names, emojis and tiers.
const PageSize = 15

const maxPage = pagination.MaxOffset / PageSize

// A boardPage is one page of a board, and how it is shown.
type boardPage struct {
	board.Standings
	picture     bool
	highlighted id.Player
	// whole is the board itself, where the page is of a split.
	whole id.Board
}

func (s boardPage) message(v command.Localizer) client.Message {
	subject := images.OfStandings(v.Language, s.Standings, s.highlighted)
	subject.Empty = v.Language.Say(i18n.M("bot.board.empty"))
	footer := []string{subject.Subtitle, v.Language.Say(i18n.M("bot.board.total").Count(s.Total))}
	if s.Archived {
		footer = append(footer, v.Language.Say(i18n.M("bot.board.archived")))
	}
	if s.picture {
		subject.Footer = strings.Join(footer[1:], " · ")
		return client.Message{Embed: &discord.Embed{Color: command.Crimson}, File: &client.File{
			Name: "board.png", Description: describe(subject), Key: subject.Key(),
			Make: func() ([]byte, error) { return v.Painter.Draw(v.Context, v.App.Servers, subject) },
		}}
	}
	lines := []string{subject.Empty}[:1-min(1, len(s.Rows))]
	for i, row := range subject.Rows {
		lines = append(lines, line(v, row, s.Rows[i].Player))
	}
	m := v.Embed(command.Crimson, s.Name, lines...)
	m.Embed.Footer = &discord.EmbedFooter{Text: strings.Join(footer, " · ")}
	return m
}

// line keeps the position in a code span, or Discord would renumber 1, 2, 2, 4 as a list.
func line(v command.Localizer, row images.Row, who community.Person) string {
	who.Name = row.Name
	parts := []string{
		"`" + strconv.Itoa(row.Position) + "`",
		cmp.Or(command.Emoji(row.Look.Emoji), []string{"", "🥇", "🥈", "🥉"}[row.Medal]), v.Name(who),
	}
	if row.Tag != "" {
		parts = append(parts, "*"+command.Escape(row.Tag)+"*")
	}
	parts = append(parts, "—", "**"+row.Value+"**", "·", command.Escape(client.Cut(row.Detail, command.MaxName)))
	if row.Highlight {
		parts = append(parts, "◀")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// describe is the picture for those who cannot see it.
func describe(b images.Board) string {
	rows := []string{b.Title}
	for _, row := range b.Rows {
		rows = append(rows, fmt.Sprintf("%d. %s %s", row.Position, row.Name, row.Value))
	}
	return strings.Join(rows, "; ")
}

func (s boardPage) pageID(number int) string {
	season := s.Season.Number
	if !s.Span.IsSeason() {
		season = 0
	}
	if s.Split.ID != 0 { // by ids, since a button has no room for a slug and a value
		return command.ID("split-page", s.whole, number, season, s.picture, packSpan(s.Span), s.Sort, s.Split.ID)
	}
	return command.ID("page", s.Slug, number, season, s.picture, packSpan(s.Span), s.Sort)
}

// pager counts from the rows shown, which around a player need not start a page.
func (s boardPage) pager(v command.Localizer) command.Row {
	number := (s.Page.Offset+PageSize-1)/PageSize + 1
	row := v.Pager(number, s.Page.Offset+len(s.Rows) < s.Total, s.pageID)
	if len(row) > 0 && s.Page.Offset%PageSize != 0 {
		row[1] = row[1].(discord.ButtonComponent).WithCustomID(s.pageID(number))
	}
	return row
}

func read(c *command.Call, b board.View, q board.Query, picture bool) (boardPage, error) {
	q.Page.Limit = PageSize
	part, err := c.App.Boards.Standings(c.Context, c.Actor, b.Ref(), q)
	return boardPage{part, picture, q.Around.ID, b.ID}, err
}

func offset(number int) pagination.Request {
	return pagination.Request{Offset: (min(max(number, 1), maxPage) - 1) * PageSize}
}

func showBoard(c *command.Call, b board.View) (command.Reply, error) {
	ref, err := askedSplit(c, b)
	if err != nil {
		return command.Reply{}, err
	}
	q := board.Query{Ranking: b.Opening(askedRanking(c)), Page: offset(c.Int("page", 1))}
	q.Tag = ref.Tag
	s, err := read(c, b, q, c.Switch("picture", false))
	if err != nil {
		return command.Reply{}, err
	}
	m := s.message(c.Public())
	m.Rows = []command.Row{slices.Concat(s.pager(c.Public()), c.Public().Link(i18n.M("bot.open"), urls.Split(ref)))}
	return command.Reply{Message: m, Public: true}, nil
}

func turnPage(c *command.Call, b board.View) (command.Reply, error) { return turnTo(c, b, "") }

func turnTo(c *command.Call, b board.View, split string) (command.Reply, error) {
	r := board.Ranking{Tag: split, Season: command.Parse[int](c.Arg(2)), Period: unpackSpan(c.Arg(4)), Sort: standing.Sort(c.Arg(5))}
	return private(c, b, board.Query{Ranking: r, Page: offset(command.Parse[int](c.Arg(1)))}, c.Arg(3) == "true")
}

func findMe(c *command.Call, b board.View) (command.Reply, error) {
	r := board.Ranking{Period: unpackSpan(c.Arg(2))}
	return private(c, b, board.Query{Ranking: r, Around: community.Who{ID: c.Player.ID}}, c.Arg(1) == "true")
}

// private answers only the one who pressed, and leaves a shared message as it is.
func private(c *command.Call, b board.View, q board.Query, picture bool) (command.Reply, error) {
	s, err := read(c, b, q, picture)
	if err != nil {
		return command.Reply{}, err
	}
	m := s.message(c.Localizer)
	m.Rows = []command.Row{s.pager(c.Localizer)}
	return c.Show(m)
}

// Posted is the message of a posted board.
func Posted(v command.Localizer, p guild.Post) (client.Message, error) {
	b, err := v.App.Boards.GetByID(v.Context, actor.Timer(), id.Board(p.Subject))
	if err != nil {
		return client.Message{}, err
	}
	r := b.Opening(board.Ranking{Period: period.Request{Period: p.Period}})
	top := board.Query{Ranking: r, Page: pagination.Request{Limit: PageSize}}
	part, err := v.App.Boards.Standings(v.Context, actor.Timer(), b.Ref(), top)
	if err != nil {
		return client.Message{}, err
	}
	e, err := v.App.Economy.Get(v.Context, actor.Timer(), b.Access.Slug)
	if err != nil {
		return client.Message{}, err
	}
	s := boardPage{Standings: part, picture: p.Picture}
	actions := command.Row{v.Button(command.Secondary, i18n.M("bot.board.mine"), command.ID("me", b.Slug, p.Picture, packSpan(s.Span)))}
	if b.TakesResults() {
		actions = append(actions, v.Button(command.Primary, i18n.M("bot.board.report"), command.ID("report", b.Slug)))
	}
	if b.TakesResults() && b.Type.Rated() {
		actions = append(actions, v.Button(command.Secondary, i18n.M("bot.board.queue"), command.ID("queue", b.Slug)))
	}
	if b.Type.Gallery() {
		actions = append(actions, v.Button(command.Secondary, i18n.M("bot.board.vote"), command.ID("gallery", b.Slug, 1)))
	}
	if shop := v.Link(i18n.M("bot.board.shop"), urls.Shop(b.Access.Slug)); e.Enabled && e.ShopButton {
		actions = append(actions, append(shop, v.Button(command.Success, i18n.M("bot.board.shop"), command.ID("shop", 1)))[0])
	}
	m := s.message(v)
	m.Rows = []command.Row{actions, slices.Concat(s.pager(v), v.Link(i18n.M("bot.open"), urls.Board(b.Ref())))}
	return m, nil
}
