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
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// BoardFlags name a board.
type BoardFlags struct {
	Community string `required:"" placeholder:"SLUG" help:"The community's slug."`
	Board     string `required:"" placeholder:"SLUG" help:"The board's slug."`
}

func (f BoardFlags) ref() board.Ref { return board.Ref{Community: f.Community, Board: f.Board} }

// RankingFlags say which of a board's results count, and how its players are ordered.
type RankingFlags struct {
	Tag        string `placeholder:"NAME:VALUE" help:"On a board that is split by a tag: the ranking of one value, such as game:Catan."`
	Season     int    `placeholder:"N" help:"A season's number; by default the current one."`
	Period     string `placeholder:"day|week|month|year|all" help:"Counts only this period, in the community's time zone."`
	Ago        int    `placeholder:"N" help:"Goes back this many periods."`
	From       string `placeholder:"DATE" help:"Counts only results from this day on, such as 2026-03-09."`
	To         string `placeholder:"DATE" help:"Counts only results up to and including this day."`
	Sort       string `placeholder:"peak|wins|win_rate|streak|played" help:"Another order for a rating board."`
	MinResults int    `placeholder:"N" help:"Leaves out players with fewer results; 10 by default for win_rate."`
}

func (f RankingFlags) ranking() board.Ranking {
	return board.Ranking{
		Tag:    f.Tag,
		Season: f.Season, Sort: standing.Sort(f.Sort), MinResults: f.MinResults,
		Period: period.Request{Period: period.Period(f.Period), Ago: f.Ago, From: f.From, To: f.To},
	}
}

type standingsCommand struct {
	Database
	BoardFlags
	Format string `default:"table" placeholder:"table|csv|json" help:"A table by default. CSV and JSON hold unrounded values."`
	RankingFlags
}

func (s *standingsCommand) Run(ctx context.Context, c *console) error {
	if err := apperr.CheckChoice("--format", s.Format, "table", "csv", "json"); err != nil {
		return err
	}
	if s.Format == "csv" {
		return (&exportStandingsCommand{ExportFlags{Database: s.Database, Format: s.Format}, s.BoardFlags, s.RankingFlags}).Run(ctx, c)
	}
	whole, err := using(ctx, s.options(c), func(a *app.App) (board.Standings, error) {
		return a.Boards.WholeRanking(ctx, actor.CommandLine(), s.ref(), s.ranking())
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
	for _, f := range export.Figures(s.Board, s.Sort, func(value float64) string { return s.Show(c.language, value) }) {
		heading := i18n.M("cli.column." + f.Name)
		if f.Name == "value" {
			heading = s.ValueName()
		} else if f.Name == "played" && s.Type.Gallery() {
			heading = i18n.M("cli.column.votes")
		}
		columns = append(columns, column[board.Standing]{heading, f.Kind == tabular.Number, f.Cell})
	}
	return printTable(c, columns, s.Rows)
}
