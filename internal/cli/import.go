package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/rules/standing"
)

type importCommand struct {
	File string `arg:"" help:"The file of results, ratings, XP or balances, or - for standard input."`
	Database
	Community     string               `required:"" placeholder:"SLUG" help:"The community's slug."`
	Board         string               `placeholder:"SLUG" help:"The board's slug. XP and balances need none."`
	Type          standing.Type        `placeholder:"elo" help:"The type of a new board: elo, league, classic, highscore or time."`
	Map           []string             `sep:"none" placeholder:"FIELD=COLUMN" help:"Says what a column holds, by its header or its number from 1. The fields: ${fields}."`
	Replace       []sheet.Replacement  `sep:"none" placeholder:"OLD=NEW" help:"Reads every cell or name that is the old text as the new one, as in Remis=draw or Anna=Ana."`
	DateOrder     notation.DateOrder   `placeholder:"dmy|mdy|ymd" help:"How to read 01/02/26, where the file does not show it."`
	Year          int                  `placeholder:"YEAR" help:"The year of the first row, where dates have none."`
	Date          string               `placeholder:"2026-01-31" help:"The date of every game, in a file that has none."`
	DecimalMark   notation.DecimalMark `placeholder:"point|comma" help:"How to read 1,234, where the file does not show it."`
	Teams         sheet.Teams          `placeholder:"yes|no" help:"Whether “Ana & Bruno” is two players."`
	Rows          sheet.RowsHold       `placeholder:"games|sides|players" help:"Whether each row is a game, one side of a game, or a player with all their games."`
	Zeros         sheet.Zeros          `placeholder:"played|unplayed|absent" help:"Whether 0 is a score, a game to come, or no player."`
	Best          sheet.Best           `placeholder:"highest|lowest" help:"Which score wins in the file, and on a new board."`
	Keep          sheet.Keep           `placeholder:"xp|levels" help:"Whether players keep their XP or their levels from MEE6."`
	Sheet         string               `placeholder:"NAME" help:"The sheet to read, of a workbook that has several, or the list of a JSON file."`
	OwnSide       string               `placeholder:"NAME" help:"Who played every game, in a file that does not name them."`
	Corrections   importer.Correcting  `placeholder:"apply|edit|add" help:"What to do with the rows of a corrected file."`
	IgnoreRemarks bool                 `help:"Count a win although unknown words follow its score."`
	DryRun        bool                 `help:"Show the outcome and store nothing."`
	SkipBadRows   bool                 `help:"Import the good rows of a file that has bad ones."`
}

func (flags *importCommand) Run(ctx context.Context, c *console) error {
	mappings, err := parseMappings(flags.Map)
	if err != nil {
		return err
	}
	// The file's rows stay in memory throughout, and by default garbage may grow as large again.
	defer debug.SetGCPercent(debug.SetGCPercent(30))
	asker := newAsker(c)
	request := importer.Request{
		Board: board.Ref{Community: flags.Community, Board: flags.Board}, FileName: filepath.Base(flags.File),
		Type: flags.Type, SkipBadRows: flags.SkipBadRows, Corrections: flags.Corrections,
		Options: sheet.Options{
			Map: mappings, DateOrder: flags.DateOrder, Year: flags.Year, DecimalMark: flags.DecimalMark,
			Teams: flags.Teams, Rows: flags.Rows, Zeros: flags.Zeros, Keep: flags.Keep, Sheet: flags.Sheet, OwnSide: flags.OwnSide,
			Best: flags.Best, Date: flags.Date, IgnoreRemarks: flags.IgnoreRemarks, Replace: flags.Replace,
			AllowMostlyBad: flags.SkipBadRows, Confirm: asker.canAsk() && !flags.DryRun,
		},
	}
	open, err := flags.opener()
	if err != nil {
		return err
	}
	for {
		mustConfirm := asker.unconfirmed != nil && !flags.DryRun
		outcome, err := flags.store(ctx, c, request, open, flags.DryRun || mustConfirm)
		switch unsettled, asks := errors.AsType[*importer.QuestionsError](err); {
		case asks:
			request, err = asker.settle(ctx, request, unsettled)
		case err == nil && mustConfirm:
			request, err = asker.confirm(ctx, request, outcome)
		case err == nil:
			return flags.print(c, request, outcome)
		}
		if err != nil {
			return err
		}
	}
}

// opener gives a way to read the file as often as is needed. What comes through a pipe can be read only once, and so is kept.
func (flags *importCommand) opener() (func() (io.ReadCloser, error), error) {
	open := func() (io.ReadCloser, error) {
		if flags.File == "-" {
			return os.Stdin, nil
		}
		file, err := os.Open(flags.File)
		if err != nil {
			return nil, apperr.Invalid("file_unopened").With("Path", flags.File).Nest("Cause", disk.Cause(err))
		}
		return file, nil
	}
	switch found, _ := os.Stat(flags.File); { // opening it says what is wrong
	case flags.File == "-":
	case found == nil || found.Mode().IsRegular():
		return open, nil
	case found.IsDir():
		return nil, apperr.Invalid("file_is_folder").With("Path", flags.File)
	}
	pipe, err := open()
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(pipe, grid.MaxBytes+1))
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }, err
}

func (flags *importCommand) store(
	ctx context.Context, c *console, request importer.Request, open func() (io.ReadCloser, error), isDryRun bool,
) (importer.Outcome, error) {
	bar := newProgressBar(c)
	return creating(ctx, flags.options(c), !isDryRun, func(a *app.App) (importer.Outcome, error) {
		defer bar.clear()
		file, err := open()
		if err != nil {
			return importer.Outcome{}, err
		}
		defer file.Close()
		ctx := progress.With(ctx, bar.show)
		if request.File = file; isDryRun {
			ctx = db.DryRun(ctx)
		}
		return a.Imports.Import(ctx, actor.CommandLine(), request)
	})
}

// parseMappings also takes several in one flag, as PLACAR_MAP needs, but leaves
// whole a header that has a comma.
func parseMappings(flags []string) (mappings []sheet.Mapping, err error) {
	for _, flag := range flags {
		pairs := strings.Split(flag, ",")
		if slices.ContainsFunc(pairs, func(pair string) bool { return !strings.Contains(pair, "=") }) {
			pairs = []string{flag}
		}
		for _, pair := range pairs {
			field, column, _ := strings.Cut(pair, "=")
			if column == "" {
				return nil, apperr.Invalid("mapping_malformed").With("Text", pair)
			}
			mappings = append(mappings, sheet.Mapping{Field: strings.TrimSpace(field), Column: column})
		}
	}
	return mappings, nil
}

func noteProblems(c *console, problems []sheet.Problem) {
	for _, p := range problems {
		c.note(p.Message())
	}
}

func (flags *importCommand) print(c *console, request importer.Request, outcome importer.Outcome) error {
	noteProblems(c, outcome.Skipped)
	for _, warning := range outcome.Warnings {
		c.note(i18n.M("cli.warning").Nest("Warning", warning))
	}
	for _, line := range outcome.Reading {
		c.say(line)
	}
	fmt.Fprintln(c.out)
	if lines := describeGames(outcome); len(lines) > 0 {
		for _, line := range lines {
			c.say(line)
		}
		fmt.Fprintln(c.out)
	}
	added := i18n.M("cli.import.added")
	if flags.DryRun {
		added = i18n.M("cli.import.would_add")
	}
	if outcome.Top.Slug != "" {
		c.say(added.Count(outcome.Results).With("Board", flags.Community+"/"+request.Board.Board))
	} else if flags.DryRun {
		c.say(i18n.M("cli.import.dry"))
	}
	sayCount := func(m i18n.Message, count int) {
		if count > 0 {
			c.say(m.Count(count))
		}
	}
	if sayCount(i18n.M("cli.import.changed"), outcome.Changed); request.Corrections == importer.EditAndCancel {
		sayCount(i18n.M("cli.import.cancelled"), outcome.Missing)
	} else {
		sayCount(i18n.M("cli.import.missing"), outcome.Missing)
	}
	sayCount(i18n.M("cli.import.ratings"), outcome.Ratings)
	sayCount(i18n.M("cli.import.xp"), outcome.XP)
	sayCount(i18n.M("cli.import.balances"), outcome.Balances)
	sayCount(i18n.M("cli.import.repeated"), outcome.Repeated)
	sayCount(i18n.M("cli.import.unplayed"), outcome.Unplayed)
	sayCount(i18n.M("cli.import.skipped"), len(outcome.Skipped))
	if outcome.AreMade(request.Corrections) {
		c.say(i18n.M("import.corrections_stay"))
	}
	if outcome.ID != 0 && !flags.DryRun {
		c.say(i18n.M("cli.import.undo").With("Import", strconv.FormatInt(int64(outcome.ID), 10)).With("Community", flags.Community))
	}
	if outcome.Top.Slug == "" || len(outcome.Top.Rows) == 0 && outcome.Changed+outcome.Missing > 0 {
		return nil
	}
	fmt.Fprintln(c.out)
	if season := outcome.Top.Season; !season.End.IsZero() {
		c.say(i18n.M("web.season.number").Int("Number", season.Number))
	}
	return printStandings(c, outcome.Top)
}

// describeGames lists the first new games, and those that are changed or missing.
func describeGames(outcome importer.Outcome) (lines []i18n.Message) {
	for _, game := range outcome.Games {
		lines = append(lines, i18n.M("import.added_game").With("Line", strconv.Itoa(game.Line)).Nest("Game", game.Sentence))
	}
	return append(lines, outcome.Describe()...)
}
