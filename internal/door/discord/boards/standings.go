package boards

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/door/discord/client"
	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/door/poster"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/post"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
)

// PageSize is as many rows as fit in an embed with the longest names, emojis and tiers.
const PageSize = 15

const maxPage = page.MaxOffset / PageSize

// A sheet is one page of a board, and how it is shown.
type sheet struct {
	board.Standings
	picture bool
	sought  id.Player
}

func (s sheet) message(v talk.Localizer) client.Message {
	subject := poster.OfStandings(v.Language, s.Standings, s.sought)
	subject.Empty = v.Language.Say(i18n.M("bot.board.empty"))
	footer := []string{subject.Subtitle, v.Language.Say(i18n.M("bot.board.total").Count(s.Total))}
	if s.Archived {
		footer = append(footer, v.Language.Say(i18n.M("bot.board.archived")))
	}
	if s.picture {
		subject.Footer = strings.Join(footer[1:], " · ")
		return client.Message{Embed: &discord.Embed{Color: talk.Crimson}, File: &client.File{
			Name: "board.png", Description: describe(subject), Key: subject.Key(),
			Make: func() ([]byte, error) { return v.Painter.Draw(v.Context, v.App.Servers, subject) },
		}}
	}
	lines := []string{subject.Empty}[:1-min(1, len(s.Rows))]
	for i, row := range subject.Rows {
		lines = append(lines, line(v, row, s.Rows[i].Player))
	}
	m := v.Embed(talk.Crimson, s.Name, lines...)
	m.Embed.Footer = &discord.EmbedFooter{Text: strings.Join(footer, " · ")}
	return m
}

// line keeps the position in a code span, or Discord would renumber 1, 2, 2, 4 as a list.
func line(v talk.Localizer, row poster.Row, who community.Person) string {
	who.Name = row.Name
	parts := []string{"`" + strconv.Itoa(row.Position) + "`", cmp.Or(talk.Emoji(row.Look.Emoji), []string{"", "🥇", "🥈", "🥉"}[row.Medal]), v.Name(who)}
	if row.Tag != "" {
		parts = append(parts, "*"+talk.Escape(row.Tag)+"*")
	}
	parts = append(parts, "—", "**"+row.Value+"**", "·", talk.Escape(client.Cut(row.Detail, talk.MaxName)))
	if row.Highlight {
		parts = append(parts, "◀")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// describe is the picture for those who cannot see it.
func describe(b poster.Board) string {
	rows := []string{b.Title}
	for _, row := range b.Rows {
		rows = append(rows, fmt.Sprintf("%d. %s %s", row.Position, row.Name, row.Value))
	}
	return strings.Join(rows, "; ")
}

func (s sheet) pageID(number int) string {
	return talk.ID("page", s.Slug, number, s.Season.Number, s.picture)
}

// pager counts from the rows shown, which around a player need not start a page.
func (s sheet) pager(v talk.Localizer) talk.Row {
	number := (s.Page.Offset+PageSize-1)/PageSize + 1
	row := v.Pager(number, s.Page.Offset+len(s.Rows) < s.Total, s.pageID)
	if len(row) > 0 && s.Page.Offset%PageSize != 0 {
		row[1] = row[1].(discord.ButtonComponent).WithCustomID(s.pageID(number))
	}
	return row
}

func read(c *talk.Call, slug string, q board.Query, picture bool) (sheet, error) {
	q.Page.Limit = PageSize
	part, err := c.App.Boards.Standings(c.Context, c.Actor, c.Ref(slug), q)
	return sheet{part, picture, q.Around.ID}, err
}

func offset(number int) page.Request {
	return page.Request{Offset: (min(max(number, 1), maxPage) - 1) * PageSize}
}

func showBoard(c *talk.Call, b board.View) (talk.Reply, error) {
	s, err := read(c, b.Slug, board.Query{Season: c.Int("season", 0), Page: offset(c.Int("page", 1))}, c.Switch("picture", false))
	m := s.message(c.Public())
	m.Rows = []talk.Row{slices.Concat(s.pager(c.Public()), c.Public().Link(i18n.M("bot.open"), link.Board(b.Ref())))}
	return talk.Reply{Message: m, Public: true}, err
}

func turnPage(c *talk.Call) (talk.Reply, error) {
	return private(c, board.Query{Season: talk.Parse[int](c.Arg(2)), Page: offset(talk.Parse[int](c.Arg(1)))}, c.Arg(3) == "true")
}

func findMe(c *talk.Call) (talk.Reply, error) {
	return private(c, board.Query{Around: community.Who{ID: c.Player.ID}}, c.Arg(1) == "true")
}

// private answers only the one who pressed, and leaves a shared message as it is.
func private(c *talk.Call, q board.Query, picture bool) (talk.Reply, error) {
	s, err := read(c, c.Arg(0), q, picture)
	if err != nil {
		return talk.Reply{}, err
	}
	m := s.message(c.Localizer)
	m.Rows = []talk.Row{s.pager(c.Localizer)}
	return c.Show(m)
}

// Posted is the message of a posted board.
func Posted(v talk.Localizer, p post.Post) (client.Message, error) {
	b, err := v.App.Boards.GetByID(v.Context, actor.Timer(), id.Board(p.Subject))
	if err != nil {
		return client.Message{}, err
	}
	part, err := v.App.Boards.Standings(v.Context, actor.Timer(), b.Ref(), board.Query{Page: page.Request{Limit: PageSize}})
	e, unknown := v.App.Economy.Get(v.Context, actor.Timer(), b.Access.Slug)
	s := sheet{Standings: part, picture: p.Picture}
	actions := talk.Row{v.Button(talk.Quiet, i18n.M("bot.board.mine"), talk.ID("me", b.Slug, p.Picture))}
	if !b.Archived {
		actions = append(actions, v.Button(talk.Primary, i18n.M("bot.board.report"), talk.ID("report", b.Slug)))
	}
	if !b.Archived && b.Type.Rated() {
		actions = append(actions, v.Button(talk.Quiet, i18n.M("bot.board.queue"), talk.ID("queue", b.Slug)))
	}
	if b.Type.Gallery() {
		actions = append(actions, v.Button(talk.Quiet, i18n.M("bot.board.vote"), talk.ID("gallery", b.Slug, 1)))
	}
	if shop := v.Link(i18n.M("bot.board.shop"), link.Shop(b.Access.Slug)); e.Enabled && e.ShopButton {
		actions = append(actions, append(shop, v.Button(talk.Good, i18n.M("bot.board.shop"), talk.ID("shop", 1)))[0])
	}
	m := s.message(v)
	m.Rows = []talk.Row{actions, slices.Concat(s.pager(v), v.Link(i18n.M("bot.open"), link.Board(b.Ref())))}
	return m, cmp.Or(err, unknown)
}
