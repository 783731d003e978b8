// Package app wires the features to one database, by hand. Every door is given an App.
package app

import (
	"context"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/export"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/schema"
	"github.com/placar/placar/internal/site/audit"
	"github.com/placar/placar/internal/site/cleanup"
	"github.com/placar/placar/internal/site/settings"
)

// An App is every operation of the program.
type App struct {
	Site        *settings.Service
	Players     *player.Service
	Accounts    *auth.Accounts
	Notices     *notification.Service
	Progress    *xp.Service
	Invites     *referral.Service
	Erasure     *lifecycle.Deletions
	Communities *community.Service
	Keys        *auth.Keys
	Boards      *board.Service
	Results     *result.Service
	Roster      *membership.Service
	Merges      *lifecycle.Merges
	Imports     *importer.Service
	Archives    *archive.Service
	Exports     *export.Service
	Webhooks    *webhook.Service
	Audit       *audit.Service
	Economy     *currency.Service
	Shop        *shop.Service
	Treasury    *admin.Treasury
	Forecasts   *admin.Forecasts
	Servers     *guild.Servers
	Posts       *guild.Posts
	Liaison     *guildsync.Service
	Queues      *matchmaking.Service
	Purses      *wallet.Service
	Collections *collection.Service
	Duels       *duel.Service
	Tables      *casual.Service
	Market      *market.Service
	Billing     *billing.Service
	Tidy        *cleanup.Service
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
		Site:        settings.New(d),
		Players:     player.New(d),
		Accounts:    auth.NewAccounts(d),
		Notices:     notification.New(d),
		Progress:    xp.New(d),
		Invites:     referral.New(d),
		Communities: community.New(d),
		Keys:        auth.NewKeys(d),

		Roster:    membership.New(d),
		Archives:  archive.New(d),
		Audit:     audit.New(d),
		Economy:   currency.New(d),
		Servers:   guild.NewServers(d),
		Posts:     guild.NewPosts(d),
		Queues:    matchmaking.New(d),
		Purses:    wallet.New(d),
		Market:    market.New(d),
		Billing:   billing.New(d),
		Treasury:  admin.NewTreasury(d),
		Forecasts: admin.NewForecasts(d),
		Tidy:      cleanup.New(d),
		DB:        d,
	}
	a.Boards = board.New(d, a.Servers)
	a.Shop = shop.New(d, a.Servers)
	a.Liaison = guildsync.New(d, a.Servers, a.Boards)
	a.Results = result.New(d, a.Boards)
	a.Collections = collection.New(d)
	a.Duels = duel.New(d, a.Boards, a.Results)
	a.Tables = casual.New(d, a.Results)
	a.Imports = importer.New(d, a.Boards)
	a.Exports = export.New(d, a.Boards)
	a.Webhooks = webhook.New(d)
	a.Hooks = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{webhook.Job: a.Webhooks.Handler()})
	a.Mail = jobs.NewRunner(d, a.Accounts.MailJobs())
	a.Merges = lifecycle.NewMerges(d, a.Accounts)
	a.Erasure = lifecycle.NewDeletions(d, a.Accounts)
	a.Jobs = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{
		board.SeasonJob:         a.Boards.EndDueSeason,
		casual.Job:              a.Tables.HandleDeadline,
		collection.HappinessJob: a.Collections.CheckHappiness,
		result.DeadlineJob:      a.Results.MeetDeadline,
		referral.Job:            a.Invites.PayWaiting,
		matchmaking.Job:         a.Queues.Pair,
		shop.RentalJob:          a.Shop.EndRental,
		shop.AuctionJob:         a.Shop.CloseAuction,
		cleanup.Job:             a.Tidy.Run,
		admin.SeasonJob:         a.Treasury.AdvanceSeason,
	})
	a.Deliveries = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{
		board.TierJob:         a.Liaison.SyncTierRoles,
		guildsync.SweepJob:    a.Liaison.Sweep,
		notification.RelayJob: a.Posts.Relay,
		guild.AnnounceJob:     a.Posts.Send,
		guild.PostJob:         a.Posts.Deliver,
		shop.RoleJob:          a.Shop.SetRole,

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
	return xp.JoinMergedDays(ctx, d)
}

// Close closes the database.
func (a *App) Close() error { return a.DB.Close() }

// Backlog counts the jobs that are due, and those among them that have failed.
func (a *App) Backlog(ctx context.Context) (due, failing int, err error) {
	return jobs.Backlog(ctx, a.DB)
}
