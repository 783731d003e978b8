package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
)

type gameCommands struct {
	Create gameCreateCommand `cmd:"" help:"Make a community and a board, unless they exist, and print a public key for them."`
}

type gameCreateCommand struct {
	Database
	Community string        `required:"" placeholder:"SLUG" help:"The community's slug."`
	Board     string        `required:"" placeholder:"SLUG" help:"The board's slug."`
	Type      standing.Type `default:"highscore" enum:"highscore,time,classic" help:"What a new board ranks: the best score, the best time, or the total."`
	Origin    []string      `placeholder:"URL" help:"A website that may call the API with the public key."`
	AtOnce    bool          `help:"Take the scores of devices at once. Without it, each waits for a moderator."`
	MinScore  string        `placeholder:"SCORE" help:"With --at-once: a lower score or a shorter time waits all the same."`
	MaxScore  string        `placeholder:"SCORE" help:"With --at-once: a higher score or a longer time waits all the same."`
}

func (g *gameCreateCommand) Run(ctx context.Context, c *console) error {
	if !g.AtOnce && g.MinScore+g.MaxScore != "" {
		return apperr.Invalid("flag_needs").With("Flag", "--min-score, --max-score").With("Needs", "--at-once")
	}
	var b board.View
	issued, err := creating(ctx, g.options(c), true, func(a *app.App) (none auth.IssuedKey, err error) {
		if b, err = g.prepareBoard(ctx, a, c.language); err != nil {
			return none, err
		}
		return a.Keys.Create(ctx, actor.CommandLine(), auth.KeyDraft{Name: g.Community, Community: g.Community, Public: true, Origins: g.Origin})
	})
	if err != nil {
		return err
	}
	made := i18n.M("cli.game.waits")
	if b.Settings.Devices.AtOnce {
		made = i18n.M("cli.game.at_once")
	}
	c.note(made.With("Path", urls.Board(b.Ref())))
	_, err = fmt.Fprintln(c.out, issued.Secret)
	return err
}

// prepareBoard changes a board that exists only if it is told to trust devices.
func (g *gameCreateCommand) prepareBoard(ctx context.Context, a *app.App, l i18n.Language) (board.View, error) {
	by, ref := actor.CommandLine(), board.Ref{Community: g.Community, Board: g.Board}
	b, err := a.Boards.Get(ctx, by, ref, community.See)
	if errors.Is(err, community.ErrUnknown) {
		if _, err = a.Communities.Create(ctx, by, g.Community, community.Settings{Name: g.Community, Language: l}); err == nil {
			err = board.ErrUnknown
		}
	}
	if errors.Is(err, board.ErrUnknown) {
		b, err = a.Boards.Create(ctx, by, ref, g.Type, board.Details{Name: g.Board})
	}
	if err != nil || !g.AtOnce {
		return b, err
	}
	trust := board.DeviceTrust{AtOnce: true, PerHour: b.Settings.Devices.PerHour}
	if trust.MinScore, err = b.ParseBound(l, g.MinScore); err != nil {
		return b, err
	}
	if trust.MaxScore, err = b.ParseBound(l, g.MaxScore); err != nil {
		return b, err
	}
	return a.Boards.Update(ctx, by, ref, func(d *board.Details) { d.Settings.Devices = trust })
}
