package cli

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/door/api"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

// BoardFlags name a board.
type BoardFlags struct {
	Community string `required:"" placeholder:"SLUG" help:"The community's slug."`
	Board     string `required:"" placeholder:"SLUG" help:"The board's slug."`
}

type standingsCommand struct {
	Database
	BoardFlags
	Format string `default:"table" placeholder:"table|csv|json" help:"A table by default. CSV and JSON hold unrounded values."`
	Season int    `placeholder:"N" help:"A season's number; by default the present one."`
}

func (s *standingsCommand) Run(ctx context.Context, c *console) error {
	if err := fault.CheckChoice("--format", s.Format, "table", "csv", "json"); err != nil {
		return err
	}
	whole, err := using(ctx, s.options(), func(a *app.App) (board.Standings, error) {
		return a.Boards.Whole(ctx, actor.CommandLine(), board.Ref(s.BoardFlags), s.Season)
	})
	switch {
	case err != nil:
		return err
	case s.Format == "json":
		encoder := json.NewEncoder(c.out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(api.StandingsOf(whole))
	case s.Format == "csv":
		return writeCSV(c.out, whole)
	default:
		return printStandings(c, whole)
	}
}

// A figure is a column of standings, which CSV names alike in every language.
type figure struct {
	name    string
	numeric bool
	cell    func(board.Standing) string
}

func count(name string, of func(board.Standing) int) figure {
	return figure{name, true, func(s board.Standing) string { return strconv.Itoa(of(s)) }}
}

// figuresOf lists the columns that a board has, given how to write a value.
func figuresOf(b board.Board, show func(float64) string) []figure {
	figures := []figure{
		count("position", func(s board.Standing) int { return s.Position }),
		{"name", false, func(s board.Standing) string { return s.Player.Name }},
		{"value", true, func(s board.Standing) string { return show(s.Value) }},
		count("played", func(s board.Standing) int { return s.Played }),
	}
	if b.Type.Versus() {
		figures = append(figures,
			count("won", func(s board.Standing) int { return s.Won }),
			count("drawn", func(s board.Standing) int { return s.Drawn }),
			count("lost", func(s board.Standing) int { return s.Lost }),
			count("streak", func(s board.Standing) int { return s.Streak }))
	}
	if b.Type == standing.League {
		figures = append(figures,
			figure{"scored", true, func(s board.Standing) string { return show(s.Scored.Float()) }},
			figure{"conceded", true, func(s board.Standing) string { return show(s.Conceded.Float()) }})
	}
	if b.Type == standing.Image {
		figures = append(figures, figure{"title", false, func(s board.Standing) string { return s.Picture.Title }})
	}
	if len(b.Settings.Tiers) > 0 {
		figures = append(figures, figure{"tier", false, func(s board.Standing) string { return s.Tier }})
	}
	return figures
}

func printStandings(c *console, s board.Standings) error {
	if len(s.Rows) == 0 {
		c.say(i18n.M("cli.standings.empty"))
		return nil
	}
	var columns []column[board.Standing]
	for _, f := range figuresOf(s.Board, func(value float64) string { return s.Show(c.language, value) }) {
		heading := i18n.M("cli.column." + f.name)
		if f.name == "value" {
			heading = i18n.M("cli.value." + string(s.Type))
		} else if f.name == "played" && s.Type == standing.Image {
			heading = i18n.M("cli.column.votes")
		}
		columns = append(columns, column[board.Standing]{heading, f.numeric, f.cell})
	}
	return printTable(c, columns, s.Rows)
}

func writeCSV(out io.Writer, s board.Standings) error {
	figures := figuresOf(s.Board, func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) })
	records := make([][]string, len(s.Rows)+1)
	for _, f := range figures {
		records[0] = append(records[0], f.name)
		for i, row := range s.Rows {
			cell := f.cell(row)
			if !f.numeric {
				cell = defuse(cell)
			}
			records[i+1] = append(records[i+1], cell)
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}

// defuse keeps a spreadsheet from running text as a formula.
func defuse(text string) string {
	if slices.ContainsFunc([]string{"=", "+", "-", "@"}, func(mark string) bool { return strings.HasPrefix(text, mark) }) {
		return "'" + text
	}
	return text
}
