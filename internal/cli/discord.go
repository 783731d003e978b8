package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/platform/apperr"
)

// Discord is the flags that connect the site to Discord.
type Discord struct {
	Token        string `placeholder:"TOKEN" help:"The bot's token, which turns it on. Prefer the variable, which other users cannot see."`
	AppID        string `placeholder:"ID" help:"The application's id; by default the one in the token."`
	ClientSecret string `placeholder:"SECRET" help:"The OAuth2 secret, which turns on signing in with Discord."`
	PublicKey    string `placeholder:"HEX" help:"The key for receiving interactions at /discord/interactions, instead of the gateway."`
	APIURL       string `name:"api-url" placeholder:"URL" help:"Another address for Discord's API, for tests."`
}

var errNoToken = apperr.Invalid("discord_token_missing")

// client is nil for a site with no bot.
func (d Discord) client(log *slog.Logger) (*client.Client, error) {
	switch {
	case d == Discord{APIURL: d.APIURL}:
		return nil, nil //nolint:nilnil // the bot is optional
	case d.Token == "":
		return nil, errNoToken
	}
	if err := checkAPIURL("--discord-api-url", d.APIURL); err != nil {
		return nil, err
	}
	return client.New(client.Config{
		Token: d.Token, AppID: d.AppID, ClientSecret: d.ClientSecret, PublicKey: d.PublicKey, APIURL: d.APIURL,
	}, log)
}

type discordCommands struct {
	Check discordCheck `cmd:"" help:"Say what is wrong with the bot's set-up: token, addresses, permissions and the order of roles."`
}

type discordCheck struct {
	Database
	Discord Discord `embed:"" prefix:"discord-"`
	Addr    string  `default:"127.0.0.1:8080" help:"Where the site listens."`
	BaseURL string  `placeholder:"URL" help:"The site's public address; by default where it listens."`
}

func (d *discordCheck) Run(ctx context.Context, c *console) error {
	connection, err := d.Discord.client(c.logger())
	if err := cmp.Or(err, checkAddress("--addr", d.Addr), checkBaseURL(d.BaseURL)); err != nil || connection == nil {
		return cmp.Or(err, error(errNoToken))
	}
	baseURL := strings.TrimSuffix(cmp.Or(d.BaseURL, "http://"+d.Addr), "/")
	// It may well be run before the first start, and then leaves no database.
	findings, err := creating(ctx, d.options(c), false, func(a *app.App) ([]bot.Finding, error) {
		return bot.New(a.With(bot.Connect(connection)), connection, bot.Options{BaseURL: baseURL, Log: c.logger()}).Check(ctx)
	})
	wrong := 0
	for _, f := range findings {
		fmt.Fprintln(c.out, [...]string{bot.Fine: "✓", bot.Note: "·", bot.Wrong: "✗"}[f.Severity], c.line(f.Message))
		if f.Severity == bot.Wrong {
			wrong++
		}
	}
	if err == nil && wrong > 0 {
		return apperr.Invalid("discord_check_failed").Int("Number", wrong)
	}
	return err
}
