package cli

import (
	"cmp"
	"context"
	"net"
	"path/filepath"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/disk"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/webhookclient"
)

type serveCommand struct {
	Database
	Hosting
	Domain
	Stripe       Stripe   `embed:"" prefix:"stripe-"`
	SMTP         string   `name:"smtp" placeholder:"URL" help:"The mail server for password resets and address confirmations: smtp://user:password@host:587, or smtps://."`
	MailFrom     string   `placeholder:"ADDRESS" help:"The sender of that mail."`
	WebhookAllow []string `placeholder:"IP|CIDR" help:"A private or loopback address that webhooks may call."`
	Backups      Backups  `embed:"" prefix:"backup-"`
}

func (s *serveCommand) Run(ctx context.Context, c *console) error {
	sender, errMail := s.sender()
	allowed, err := parseRanges(s.WebhookAllow, apperr.Invalid("webhook_allow_invalid"))
	if err := cmp.Or(errMail, err); err != nil {
		return err
	}
	hosting, err := s.apply(s.Hosting)
	if err != nil {
		return err
	}
	h, err := hosting.listen(ctx, c.logger())
	if err != nil {
		return s.explainPorts(err)
	}
	defer h.listener.Close()
	var plain net.Listener
	if s.Domain.Domain != "" {
		if plain, err = listen(ctx, "--http-addr", s.HTTPAddr); err != nil {
			return s.explainPorts(err)
		}
		defer plain.Close()
	}
	h.database = s.DB
	if h.stripe, err = s.Stripe.client(h.public(), h.log); err != nil {
		return err
	}
	if h.backups, err = s.Backups.schedule(s.Database); err != nil {
		return err
	}
	options := s.options(c)
	options.Create, options.Verify = true, true
	connections := app.Connections{Mail: sender, BaseURL: h.public(), Webhooks: webhookclient.NewClient(allowed)}
	if h.stripe != nil {
		connections.Stripe = h.stripe
	}
	if h.discord != nil {
		bot.Connect(h.discord)(&connections)
	}
	a, err := app.Open(ctx, options, connections)
	if err != nil {
		return err
	}
	defer a.Close()
	if plain != nil {
		if err := s.secure(ctx, &h, a, plain, c); err != nil {
			return err
		}
	}
	if err := s.announce(ctx, h, a, c); err != nil {
		return err
	}
	if !db.IsPostgres(s.DB) {
		disk.RemoveAbandoned(filepath.Dir(s.DB))
	}
	if held, err := a.Site.OutgoingHeld(ctx); err != nil {
		return err
	} else if held {
		c.note(i18n.M("cli.live.held"))
	}
	return h.serve(ctx, a)
}

// announce says where the site is, and how its first operator gets in.
func (s *serveCommand) announce(ctx context.Context, h host, a *app.App, c *console) error {
	setup, err := a.Accounts.SetupToken(ctx, actor.CommandLine())
	if err != nil {
		return err
	}
	c.say(i18n.M("cli.serving").With("URL", h.address))
	if setup != "" {
		path := auth.SetupPath + setup
		if s.BaseURL != "" { // without one the link leads straight to this server, and through no proxy's log
			path = secret.Link(path)
		}
		c.say(i18n.M("cli.setup").With("URL", h.public()+path))
	}
	return h.showToPhones(c)
}

// sender is nil for a site that sends no mail.
func (s *serveCommand) sender() (*mail.Sender, error) {
	switch {
	case s.SMTP != "":
		return mail.New(s.SMTP, s.MailFrom)
	case s.MailFrom != "":
		return nil, apperr.Invalid("flag_needs").With("Flag", "--mail-from").With("Needs", "--smtp")
	default:
		return nil, nil //nolint:nilnil // it is optional
	}
}
