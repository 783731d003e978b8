// Package bot is Placar's bot. Each area is a package that declares its
// commands and buttons with package command; package client speaks to Discord.
package bot

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot/admin"
	"github.com/placar/placar/internal/bot/boards"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/bot/matches"
	"github.com/placar/placar/internal/bot/players"
	"github.com/placar/placar/internal/bot/results"
	"github.com/placar/placar/internal/bot/rewbs"
	"github.com/placar/placar/internal/bot/storefront"
	"github.com/placar/placar/internal/bot/tournaments"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/panics"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/render/images"
)

// Areas lists everything that the bot answers to, in the order of its help.
func Areas() []command.Area {
	areas := []command.Area{
		results.Area(),
		boards.Area(),
		matches.Area(),
		tournaments.Area(),
		players.Area(),
		storefront.Area(),
		rewbs.Area(),
		results.ModeratorArea(),
		admin.Area(),
	}
	return append(areas, helpArea(areas))
}

// Options are what the bot needs to know about its host.
type Options struct {
	// BaseURL is the site's address. Members are shown it only if it is not this machine's own.
	BaseURL string
	Log     *slog.Logger
}

// A Bot answers interactions, and delivers what the features post.
type Bot struct {
	env      *command.Env
	declared []command.Command
	commands map[string]command.Command
	controls map[string]command.Control
	// answering counts the interactions under way.
	answering sync.WaitGroup
}

// Connect sets an app's connections to Discord.
func Connect(c *client.Client) func(*app.Connections) {
	return func(to *app.Connections) { to.Discord, to.DiscordStore = c, c }
}

// New makes the bot of an app that is connected through the same client. It sends nothing.
func New(a *app.App, c *client.Client, options Options) *Bot {
	b := &Bot{
		env:      &command.Env{App: a, Client: c, SiteURL: options.BaseURL, Painter: images.New(), Log: options.Log},
		commands: map[string]command.Command{}, controls: map[string]command.Control{},
	}
	if isPublic(options.BaseURL) {
		b.env.PublicURL = options.BaseURL
	}
	b.controls[command.ConfirmControl] = command.Control{Name: command.ConfirmControl, Run: b.confirm}
	for _, area := range Areas() {
		for _, command := range area.Commands {
			b.declared, b.commands[command.Path] = append(b.declared, command), command
		}
		for _, control := range area.Controls {
			b.controls[control.Name] = control
		}
	}
	return b
}

func isPublic(baseURL string) bool {
	address, err := url.Parse(baseURL)
	if err != nil || address.Host == "" {
		return false
	}
	ip := net.ParseIP(address.Hostname())
	return !ip.IsLoopback() && !ip.IsUnspecified() && !strings.HasSuffix("."+address.Hostname(), ".localhost")
}

// Endpoint takes interactions over HTTP. It is nil for a bot that uses the gateway.
func (b *Bot) Endpoint() http.Handler {
	if b.env.Client.PublicKey == "" {
		return nil
	}
	return b.env.Client.Endpoint(b.handle)
}

// Run does the bot's work until ctx ends, however long Discord cannot be reached.
func (b *Bot) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { b.env.App.DiscordJobs(postSender{b.env}).Run(ctx, b.env.Log) })
	running.Go(func() { b.env.App.RoomJobs(b.env.Client).Run(ctx, b.env.Log) })
	running.Go(func() {
		b.retry(ctx, "registering the commands", func() error {
			return b.env.Client.Register(ctx, command.Registration(b.declared))
		})
	})
	if b.env.Client.PublicKey == "" {
		b.retry(ctx, "connecting to the gateway", func() error { return b.listen(ctx) })
	}
	running.Wait()
	b.answering.Wait()
}

// background does work in a goroutine that Run waits for, and logs its failure or its panic.
func (b *Bot) background(what string, work func() error) {
	b.answering.Go(func() {
		if err := panics.Catch(work); err != nil {
			b.env.Log.Warn("Discord: "+what+" failed", "error", err)
		}
	})
}

// retry tries until it succeeds, ever more slowly, unless the token is wrong.
func (b *Bot) retry(ctx context.Context, what string, try func() error) {
	for wait := time.Second; ; wait = min(2*wait, 5*time.Minute) {
		began := time.Now()
		err := panics.Catch(try)
		if err == nil || ctx.Err() != nil {
			return
		}
		b.env.Log.Error("Discord: "+what+" failed; see placar discord check", "error", err)
		if errors.Is(err, client.ErrBadToken) {
			return
		}
		if time.Since(began) > time.Hour {
			wait = time.Second
		}
		client.Sleep(ctx, wait)
	}
}

const renewal = guild.GatewayLease / 3

var errLeaseLost = errors.New("another server has taken the gateway")

// listen waits for this server's turn at the gateway, and holds it while it keeps the lease.
func (b *Bot) listen(ctx context.Context) error {
	holder, servers := secret.New(), b.env.App.Servers
	// An outage of the database is waited out at the same pace, so that the bot is back when it is.
	for held, _ := servers.LeaseGateway(ctx, holder,
		guild.GatewayLease); !held; held, _ = servers.LeaseGateway(ctx, holder, guild.GatewayLease) {
		if client.Sleep(ctx, renewal/2); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	defer servers.LeaseGateway(context.WithoutCancel(ctx), holder, 0) //nolint:errcheck // the lease would end by itself
	both, ctx := errgroup.WithContext(ctx)
	both.Go(func() error {
		return b.env.Client.Listen(ctx, client.Listener{Interaction: b.handle, Purchase: func() {
			b.background("looking for a purchase", func() error { return b.env.App.Billing.QueuePolls(ctx) })
		}})
	})
	both.Go(func() error { return b.renew(ctx, holder) })
	return both.Wait()
}

// renew keeps the lease until ctx ends, or another server may have it.
func (b *Bot) renew(ctx context.Context, holder string) error {
	now := b.env.App.DB.Now
	renewed := now()
	for client.Sleep(ctx, renewal); ctx.Err() == nil; client.Sleep(ctx, renewal) {
		switch held, err := b.env.App.Servers.LeaseGateway(ctx, holder, guild.GatewayLease); {
		case held:
			renewed = now()
		case err == nil:
			return errLeaseLost
		case errors.Is(err, db.ErrBusy): // for everyone, so nobody else can take the lease either
		case now().Sub(renewed) >= guild.GatewayLease:
			// Only this server may be cut off, and its refusals would beat the next holder's answers.
			return err
		}
	}
	return nil
}
