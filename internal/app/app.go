// Package app wires the features to one database, by hand. Every door is given an App.
package app

import (
	"context"
	"errors"

	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/feature/appkey"
	"github.com/placar/placar/internal/feature/archive"
	"github.com/placar/placar/internal/feature/audit"
	"github.com/placar/placar/internal/feature/billing"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/casual"
	"github.com/placar/placar/internal/feature/collection"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/duel"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/erase"
	"github.com/placar/placar/internal/feature/export"
	"github.com/placar/placar/internal/feature/forecast"
	"github.com/placar/placar/internal/feature/importer"
	"github.com/placar/placar/internal/feature/invite"
	"github.com/placar/placar/internal/feature/liaison"
	"github.com/placar/placar/internal/feature/market"
	"github.com/placar/placar/internal/feature/merge"
	"github.com/placar/placar/internal/feature/notice"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/feature/post"
	"github.com/placar/placar/internal/feature/progress"
	"github.com/placar/placar/internal/feature/purse"
	"github.com/placar/placar/internal/feature/queue"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/feature/roster"
	"github.com/placar/placar/internal/feature/server"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/feature/site"
	"github.com/placar/placar/internal/feature/tidy"
	"github.com/placar/placar/internal/feature/treasury"
	"github.com/placar/placar/internal/feature/webhook"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/schema"
)

// An App is every operation of the program.
type App struct {
	Site        *site.Service
	Players     *player.Service
	Accounts    *account.Accounts
	Notices     *notice.Service
	Progress    *progress.Service
	Invites     *invite.Service
	Erasure     *erase.Deletions
	Communities *community.Service
	Keys        *appkey.Keys
	Boards      *board.Service
	Results     *result.Service
	Roster      *roster.Service
	Merges      *merge.Merges
	Imports     *importer.Service
	Archives    *archive.Service
	Exports     *export.Service
	Webhooks    *webhook.Service
	Audit       *audit.Service
	Economy     *economy.Service
	Shop        *shop.Service
	Treasury    *treasury.Treasury
	Forecasts   *forecast.Forecasts
	Servers     *server.Servers
	Posts       *post.Posts
	Liaison     *liaison.Service
	Queues      *queue.Service
	Purses      *purse.Service
	Collections *collection.Service
	Duels       *duel.Service
	Tables      *casual.Service
	Market      *market.Service
	Billing     *billing.Service
	Tidy        *tidy.Service
	// Jobs runs on every server. Deliveries need the bot, Payments need Stripe, and Mail and Hooks call
	// other sites: they are kept apart so that they wait for it, and a slow service delays no other.
	Jobs, Deliveries, Payments, Mail, Hooks *jobs.Runner

	// DB gives doors the clock. Only features query it.
	DB *db.DB
}

// Open opens and migrates a database, and wires the features to it.
func Open(ctx context.Context, options db.Options) (*App, error) {
	options.Migrations = schema.Migrations
	d, err := db.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	if err := upgrade(ctx, d); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	a := &App{
		Site:        site.New(d),
		Players:     player.New(d),
		Accounts:    account.NewAccounts(d),
		Notices:     notice.New(d),
		Progress:    progress.New(d),
		Invites:     invite.New(d),
		Communities: community.New(d),
		Keys:        appkey.NewKeys(d),

		Roster:    roster.New(d),
		Archives:  archive.New(d),
		Audit:     audit.New(d),
		Economy:   economy.New(d),
		Servers:   server.NewServers(d),
		Posts:     post.NewPosts(d),
		Queues:    queue.New(d),
		Purses:    purse.New(d),
		Market:    market.New(d),
		Billing:   billing.New(d),
		Treasury:  treasury.NewTreasury(d),
		Forecasts: forecast.NewForecasts(d),
		Tidy:      tidy.New(d),
		DB:        d,
	}
	a.Boards = board.New(d, a.Servers)
	a.Shop = shop.New(d, a.Servers)
	a.Liaison = liaison.New(d, a.Servers, a.Boards)
	a.Results = result.New(d, a.Boards)
	a.Collections = collection.New(d)
	a.Duels = duel.New(d, a.Boards, a.Results)
	a.Tables = casual.New(d, a.Results)
	a.Imports = importer.New(d, a.Boards)
	a.Exports = export.New(d, a.Boards)
	a.Webhooks = webhook.New(d)
	a.Hooks = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{webhook.Job: a.Webhooks.Handler()})
	a.Mail = jobs.NewRunner(d, a.Accounts.MailJobs())
	a.Merges = merge.NewMerges(d, a.Accounts)
	a.Erasure = erase.NewDeletions(d, a.Accounts)
	a.Jobs = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{
		board.SeasonJob:         a.Boards.EndDueSeason,
		casual.Job:              a.Tables.HandleDeadline,
		collection.HappinessJob: a.Collections.CheckHappiness,
		result.DeadlineJob:      a.Results.MeetDeadline,
		invite.Job:              a.Invites.PayWaiting,
		queue.Job:               a.Queues.Pair,
		shop.RentalJob:          a.Shop.EndRental,
		shop.AuctionJob:         a.Shop.CloseAuction,
		tidy.Job:                a.Tidy.Run,
		treasury.SeasonJob:      a.Treasury.AdvanceSeason,
	})
	a.Deliveries = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{
		board.TierJob:    a.Liaison.SyncTierRoles,
		liaison.SweepJob: a.Liaison.Sweep,
		notice.RelayJob:  a.Posts.Relay,
		post.AnnounceJob: a.Posts.Send,
		post.PostJob:     a.Posts.Deliver,
		shop.RoleJob:     a.Shop.SetRole,

		billing.EntitlementJob: a.Billing.Collect,
	})
	a.Payments = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{
		billing.EventJob: a.Billing.Follow,
		billing.OrderJob: a.Billing.Reconcile,
		billing.PollJob:  a.Billing.Poll,
	})
	return a, nil
}

// upgrade recalculates what an earlier version stored by a rule that has since been corrected.
func upgrade(ctx context.Context, d *db.DB) error {
	if err := board.ReplayDue(ctx, d); err != nil {
		return err
	}
	return progress.JoinMergedDays(ctx, d)
}

// Close closes the database.
func (a *App) Close() error { return a.DB.Close() }

// Backlog counts the jobs that are due, and those among them that have failed.
func (a *App) Backlog(ctx context.Context) (due, failing int, err error) {
	return jobs.Backlog(ctx, a.DB)
}
