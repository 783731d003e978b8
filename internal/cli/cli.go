// Package cli is the command line. Each command has a file, with its flags and
// a Run method.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/httpserver/https"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

type commands struct {
	Lang string `placeholder:"en|pt-BR" help:"The language of messages; by default that of LC_ALL, LC_MESSAGES or LANG."`

	Demo      demoCommand      `cmd:"" help:"Serve a site with made-up data, on a temporary database."`
	Serve     serveCommand     `cmd:"" help:"Serve the site and the API, and run the bot."`
	Import    importCommand    `cmd:"" help:"Import results, ratings, XP or balances from CSV, TSV, xlsx, JSON or PGN."`
	Imports   importsCommands  `cmd:"" help:"List imports, or undo one."`
	Standings standingsCommand `cmd:"" help:"Print a whole board."`
	Export    exportCommands   `cmd:"" help:"Write standings, results or a statement as CSV, xlsx or JSON."`
	Archive   archiveCommands  `cmd:"" help:"Move a whole community between sites."`
	Key       keyCommands      `cmd:"" help:"Manage the keys by which apps use the API."`
	Game      gameCommands     `cmd:"" help:"Give a game a leaderboard."`
	Account   accountCommands  `cmd:"" help:"Make a password-reset link for a player, or make a player an operator."`
	Discord   discordCommands  `cmd:"" help:"Check the Discord bot's set-up."`
	Audit     auditCommand     `cmd:"" help:"Calculate every derived figure again, and compare it with what is stored."`
	Backup    backupCommand    `cmd:"" help:"Copy the whole database to a file. This works while a server is running."`
	Restore   restoreCommand   `cmd:"" help:"Restore a backup into SQLite or PostgreSQL."`
	Live      liveCommand      `cmd:"" help:"Say that a restored or moved database is the live site, so that it sends mail, webhooks and Discord messages again."`
	Battle    battleCommand    `cmd:"" help:"Run a battle between two teams of bews, and print its log."`

	Version    versionCommand    `cmd:"" help:"Print the program's version."`
	Completion completionCommand `cmd:"" help:"Print a shell script that completes commands and flags."`
	Complete   completeCommand   `cmd:"" hidden:""`
}

// The exit statuses, besides zero.
const (
	exitFailed = 1
	exitUsage  = 2
)

// errShown ends a command that has already said why it failed.
var errShown = errors.New("shown")

// Run runs the command that the arguments name, and gives its exit status.
func Run(arguments []string, stdout, stderr io.Writer) int {
	arguments, set := withHelpAliases(arguments), variables()
	language, err := languageOf(arguments)
	c := &console{out: stdout, err: stderr, language: language, arguments: arguments}
	if err != nil {
		c.fail(explain(err))
		return exitUsage
	}
	parser := newParser(new(commands), stdout, stderr, translatedHelp(language)...)
	parsed, err := parser.Parse(arguments)
	if err != nil {
		c.fail(explainUsage(parser, arguments, err))
		return exitUsage
	}
	warnOfUnknownVariables(c, parsed, set)

	// The first signal asks the command to stop, and a second ends it at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	parsed.BindTo(ctx, (*context.Context)(nil))
	if err := parsed.Run(c); err != nil {
		if !errors.Is(err, errShown) {
			c.fail(explain(err))
		}
		return exitFailed
	}
	return 0
}

func newParser(chosen *commands, stdout, stderr io.Writer, more ...kong.Option) *kong.Kong {
	var scopes []string
	for _, scope := range actor.Scopes() {
		scopes = append(scopes, string(scope))
	}
	return kong.Must(chosen, append([]kong.Option{
		kong.Name("placar"),
		kong.Description("Leaderboards for a game community, on a website, a JSON API and a Discord bot."),
		kong.DefaultEnvars("PLACAR"),
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.PostBuild(showExamples),
		kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(decodeDuration)),
		kong.Vars{
			"addr":         defaultAddr,
			"acme_url":     https.DefaultAuthority,
			"address_rate": strconv.Itoa(httpserver.DefaultAddressRate),
			"backup_every": fmt.Sprint(defaultBackups.Every.Hours(), "h"),
			"backup_keep":  strconv.Itoa(defaultBackups.Keep),
			"patience":     db.DefaultTimeout.String(),
			"scopes":       strings.Join(scopes, ", "),
			"fields":       strings.Join(field.Names(), ", "),
		},
	}, more...)...)
}

// withHelpAliases takes the ways in which other programs are asked for help and for their version.
func withHelpAliases(arguments []string) []string {
	switch {
	case len(arguments) == 0:
		return []string{"--help"}
	case arguments[0] == "help":
		return append(slices.Clone(arguments[1:]), "--help")
	case arguments[0] == "--version":
		return append([]string{"version"}, arguments[1:]...)
	default:
		return arguments
	}
}

// languageOf looks for --lang itself, so that it holds for arguments that cannot be read too.
func languageOf(arguments []string) (i18n.Language, error) {
	asked := os.Getenv(variablePrefix + "LANG")
	for i, word := range arguments {
		if value, joined := strings.CutPrefix(word, "--lang="); joined {
			asked = value
		} else if word == "--lang" && i+1 < len(arguments) && arguments[0] != "complete" {
			asked = arguments[i+1]
		}
	}
	language := i18n.Match(asked, cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	// Only a language that is not spoken lets what comes after it decide.
	if asked != "" && i18n.Match(asked, string(i18n.English)) != i18n.Match(asked, string(i18n.Portuguese)) {
		return language, apperr.CheckChoice("--lang", i18n.Language(asked), i18n.Languages()...)
	}
	return language, nil
}

func explain(err error) i18n.Message {
	if refusal, ok := apperr.From(err); ok {
		return refusal.Message
	}
	if errors.Is(err, context.Canceled) {
		return i18n.M("cli.interrupted")
	}
	return i18n.M("cli.failed").With("Cause", err.Error())
}
