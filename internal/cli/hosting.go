package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/httpserver/https"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/heap"
	"github.com/placar/placar/internal/site/checklist"
	"github.com/placar/placar/internal/stripe"
	"github.com/placar/placar/internal/web"
)

const defaultAddr = "127.0.0.1:8080"

// Hosting is the flags of every command that serves.
type Hosting struct {
	Addr         string   `default:"${addr}" help:"The host and port to listen on; port 0 picks a free one."`
	LAN          bool     `name:"lan" help:"Serve the local network, and print a QR code for its phones."`
	BaseURL      string   `placeholder:"URL" help:"The site's public address, used in links; by default where it listens."`
	TrustedProxy []string `placeholder:"IP|CIDR" help:"A reverse proxy whose X-Forwarded-For header is trusted."`
	AddressRate  int      `default:"${address_rate}" help:"Requests a minute from one address without a key; 0 is unlimited."`
	MetricsAddr  string   `placeholder:"HOST:PORT" help:"Where to serve Prometheus metrics and Go's profiles. Keep it private."`
	Discord      Discord  `embed:"" prefix:"discord-"`
}

// A host has checked its flags and taken its port, before anything else is made.
type host struct {
	Hosting
	proxies []netip.Prefix
	// metrics is nil unless they are asked for.
	listener, metrics net.Listener
	// discord is nil for a site with no bot.
	discord *client.Client
	// stripe is nil unless serve has set it: the demo must take no money.
	stripe *stripe.Client
	// backups is zero unless serve has set it.
	backups backup.Schedule
	// certificate is nil unless the site has its own.
	certificate *https.Certificate
	// database is its file or URL.
	database string
	log      *slog.Logger
	// address is the URL at which this machine reaches the listener.
	address string
}

func (flags Hosting) listen(ctx context.Context, log *slog.Logger) (h host, err error) {
	h.Hosting, h.log = flags, log
	if h.discord, err = h.Discord.client(log); err != nil {
		return h, err
	}
	if h.proxies, err = parseRanges(h.TrustedProxy, apperr.Invalid("proxy_invalid")); err != nil {
		return h, err
	}
	if err := cmp.Or(checkBaseURL(h.BaseURL), apperr.CheckRange("--address-rate", h.AddressRate, 0, auth.MaxKeyRate)); err != nil {
		return h, err
	}
	if h.LAN && h.Addr == defaultAddr {
		h.Addr = strings.TrimPrefix(defaultAddr, "127.0.0.1")
	}
	if h.MetricsAddr != "" {
		if h.metrics, err = listen(ctx, "--metrics-addr", h.MetricsAddr); err != nil {
			return h, err
		}
	}
	if h.listener, err = listen(ctx, "--addr", h.Addr, h.proxies...); err != nil {
		return h, err
	}
	name, port, _ := net.SplitHostPort(h.listener.Addr().String())
	switch ip := net.ParseIP(name); {
	case ip.IsUnspecified() && h.LAN && h.BaseURL == "":
		name, err = lanAddress()
	case ip.IsUnspecified():
		name = "localhost"
	case ip.IsLoopback() && h.LAN:
		err = apperr.Invalid("lan_on_loopback").With("Address", h.Addr)
	}
	if err != nil {
		return h, errors.Join(err, h.listener.Close())
	}
	h.address = "http://" + net.JoinHostPort(name, port)
	return h, nil
}

// public is the site's address for links that leave it.
func (h host) public() string { return strings.TrimSuffix(cmp.Or(h.BaseURL, h.address), "/") }

// serve answers on the site, the API and the bot, and runs jobs, until ctx ends.
func (h host) serve(ctx context.Context, a *app.App) error {
	log := h.log
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	mux := http.NewServeMux()
	workers := []func(){func() { a.Jobs.Run(ctx, log) }, func() { stop(untilReplaced(ctx, a.DB)) }}
	// senders reach other sites, and so do not start on what may be a copy of the live one.
	senders := []func(){func() { a.MailJobs.Run(ctx, log) }, func() { a.WebhookJobs.Run(ctx, log) }}
	if !db.IsPostgres(h.database) { // whose driver makes more garbage, and which keeps its pages in a process of its own
		workers = append(workers, func() { heap.Limit(ctx) })
	}
	if h.backups.Folder != "" {
		workers = append(workers, func() { h.backups.Run(ctx, a.DB, log) })
	}
	checks := checklist.Host{Database: h.database}
	if h.certificate != nil {
		checks.Certificate = h.certificate.Status
		workers = append(workers, func() {
			if err := httpserver.Serve(ctx, h.certificate.Plain, h.certificate.Redirect(h.public()), log); err != nil {
				log.Error("plain HTTP is no longer redirected", "error", err)
			}
		})
	}
	if h.discord != nil {
		bot := bot.New(a, h.discord, bot.Options{BaseURL: h.public(), Log: log})
		checks.Discord = bot.Checklist
		senders = append(senders, func() { bot.Run(ctx) })
		if endpoint := bot.Endpoint(); endpoint != nil {
			mux.Handle("POST "+client.EndpointPath, endpoint)
		}
	}
	if h.stripe != nil {
		checks.Stripe = h.stripe.Checklist
		senders = append(senders, func() { a.StripeJobs.Run(ctx, log) })
		if webhook := h.stripe.Webhook(a.Billing); webhook != nil {
			mux.Handle("POST "+stripe.WebhookPath, webhook)
		}
	}
	guard := httpserver.Options{TrustedProxies: h.proxies, Ready: a.DB.Ping, Log: log}
	if h.metrics != nil {
		guard.Metrics = metricsOf(ctx, a)
		log.Info("serving metrics", "url", "http://"+h.metrics.Addr().String()+"/metrics")
		workers = append(workers, func() {
			if err := httpserver.Serve(ctx, h.metrics, guard.Metrics.Handler(), log); err != nil {
				log.Error("metrics are no longer served", "error", err)
			}
		})
	}
	for _, prepare := range []func(context.Context) error{a.Site.RecordFirstStart, a.Billing.QueuePolls, a.Cleanup.Start} {
		if err := prepare(ctx); err != nil {
			return err
		}
	}
	for _, send := range senders {
		background.Go(func() {
			if a.Site.WaitUntilLive(ctx) {
				send()
			}
		})
	}
	for _, work := range workers {
		background.Go(work)
	}

	visitors := httpserver.NewVisitors(a.DB.Now, h.AddressRate)
	mux.Handle("/api/", api.New(a, api.Options{Visitors: visitors, Backups: h.backups, Log: log}))
	pages := web.New(a, web.Options{BaseURL: h.public(), Discord: h.discord, Backups: h.backups, Host: checks, Log: log})
	mux.Handle("/", visitors.Limit(pages))
	err := httpserver.Serve(ctx, h.listener, httpserver.Guard(guard, mux), log)
	if errors.Is(context.Cause(ctx), db.ErrReplaced) {
		return db.ErrReplaced
	}
	return err
}

// untilReplaced waits until a restore has replaced the database, after which all that the server keeps in memory is wrong.
func untilReplaced(ctx context.Context, d *db.DB) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
		if err := d.Ping(ctx); errors.Is(err, db.ErrReplaced) {
			return err
		}
	}
}
