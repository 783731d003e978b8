package cli

import (
	"context"
	"encoding/json"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/export"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/tabular"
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
	Season int    `placeholder:"N" help:"A season's number; by default the current one."`
}

func (s *standingsCommand) Run(ctx context.Context, c *console) error {
	if err := apperr.CheckChoice("--format", s.Format, "table", "csv", "json"); err != nil {
		return err
	}
	if s.Format == "csv" {
		return (&exportStandingsCommand{ExportFlags{Database: s.Database, Format: s.Format}, s.BoardFlags, s.Season}).Run(ctx, c)
	}
	whole, err := using(ctx, s.options(c), func(a *app.App) (board.Standings, error) {
		return a.Boards.AllStandings(ctx, actor.CommandLine(), board.Ref(s.BoardFlags), s.Season)
	})
	switch {
	case err != nil:
		return err
	case s.Format == "json":
		encoder := json.NewEncoder(c.out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(api.StandingsOf(whole))
	default:
		return printStandings(c, whole)
	}
}

func printStandings(c *console, s board.Standings) error {
	if len(s.Rows) == 0 {
		c.say(i18n.M("cli.standings.empty"))
		return nil
	}
	var columns []column[board.Standing]
	for _, f := range export.Figures(s.Board, func(value float64) string { return s.Show(c.language, value) }) {
		heading := i18n.M("cli.column." + f.Name)
		if f.Name == "value" {
			heading = s.Type.ValueName()
		} else if f.Name == "played" && s.Type.Gallery() {
			heading = i18n.M("cli.column.votes")
		}
		columns = append(columns, column[board.Standing]{heading, f.Kind == tabular.Number, f.Cell})
	}
	return printTable(c, columns, s.Rows)
}
