package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
)

type accountCommands struct {
	Reset   accountResetCommand   `cmd:"" help:"Print a link by which a player chooses a new password."`
	Appoint accountAppointCommand `cmd:"" help:"Make a player an operator."`
}

// OneAccount is the arguments of a command about one account.
type OneAccount struct {
	Database
	Nickname string `arg:"" help:"The player's nickname."`
}

type accountResetCommand struct {
	OneAccount
	BaseURL string `default:"http://127.0.0.1:8080" placeholder:"URL" help:"The site's public address."`
}

func (r *accountResetCommand) Run(ctx context.Context, c *console) error {
	if err := checkBaseURL(r.BaseURL); err != nil {
		return err
	}
	token, err := using(ctx, r.options(c), func(a *app.App) (string, error) {
		return a.Accounts.ResetToken(ctx, actor.CommandLine(), r.Nickname)
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.out, strings.TrimSuffix(r.BaseURL, "/")+secret.Link(auth.ResetPath+token))
	return err
}

type accountAppointCommand struct{ OneAccount }

func (p *accountAppointCommand) Run(ctx context.Context, c *console) error {
	_, err := using(ctx, p.options(c), func(a *app.App) (struct{}, error) {
		return struct{}{}, a.Accounts.Appoint(ctx, actor.CommandLine(), p.Nickname)
	})
	if err == nil {
		c.say(i18n.M("cli.account.appointed").With("Name", p.Nickname))
	}
	return err
}
