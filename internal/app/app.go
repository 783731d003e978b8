// Package app wires the features to one database, by hand. The site, the API, the bot and the commands are each given an App.
package app

import (
	"context"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/eventlog"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/preview"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/competition/tv"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/export"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/inbox"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/journey"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/onboarding"
	"github.com/placar/placar/internal/pets/story"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/internal/platform/password"
	"github.com/placar/placar/internal/progression/profile"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/schema"
	"github.com/placar/placar/internal/site/audit"
	"github.com/placar/placar/internal/site/certstore"
	"github.com/placar/placar/internal/site/checklist"
	"github.com/placar/placar/internal/site/cleanup"
	"github.com/placar/placar/internal/site/formstore"
	"github.com/placar/placar/internal/site/settings"
)

// An App is every operation of the program.
type App struct {
	Site         *settings.Service
	Players      *player.Service
	Profiles     *profile.Service
	Accounts     *auth.Accounts
	Inbox        *inbox.Service
	Progress     *xp.Service
	Invites      *referral.Service
	Deletions    *lifecycle.Deletions
	Communities  *community.Service
	EventLog     *eventlog.Service
	Keys         *auth.Keys
	Boards       *board.Service
	Previews     *preview.Service
	Results      *result.Service
	Tournaments  *tournament.Service
	Memberships  *membership.Service
	Merges       *lifecycle.Merges
	Imports      *importer.Service
	Archives     *archive.Service
	Exports      *export.Service
	Webhooks     *webhook.Service
	Audit        *audit.Service
	Economy      *currency.Service
	Shop         *shop.Service
	EconomyAdmin *admin.Economies
	Forecasts    *admin.Forecasts
	Servers      *guild.Servers
	Posts        *guild.Posts
	GuildSync    *guildsync.Service
	Matches      *matchmaking.Service
	TV           *tv.Service
	Wallets      *wallet.Service
	Collections  *collection.Service
	Duels        *duel.Service
	Tables       *casual.Service
	Journeys     *journey.Service
	Stories      *story.Service
	Cups         *cup.Service
	Onboarding   *onboarding.Service
	Market       *market.Service
	Billing      *billing.Service
	Forms        *formstore.Service
	Certificates *certstore.Service
	Checklist    *checklist.Service
	Cleanup      *cleanup.Service
	// Jobs runs on every server. The other runners call other sites, and are kept apart so that a slow site
	// delays nothing else. StripeJobs runs only on a server that has Stripe; see also DiscordJobs.
	Jobs, StripeJobs, MailJobs, WebhookJobs *jobs.Runner

	// DB gives handlers the clock. Only features query it.
	DB *db.DB

	connections Connections
}

// Connections are how the features reach other services. Any may be left out.
type Connections struct {
	Mail *mail.Sender
	// BaseURL is where the links in mail lead.
	BaseURL      string
	Discord      guild.Discord
	DiscordStore billing.Discord
	Stripe       billing.Stripe
	// Webhooks replaces the client that calls public addresses only.
	Webhooks webhook.Sender
	// PasswordCost replaces the cost of hashing a password, which would be most of a test's time.
	PasswordCost password.Cost
}

// Open opens and migrates a database, and wires the features to it.
func Open(ctx context.Context, options db.Options, connections Connections) (*App, error) {
	options.Migrations = schema.Migrations
	d, err := db.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	if err := upgrade(ctx, d); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return wire(d, connections), nil
}

// With makes another App on the same database, with other connections.
func (a *App) With(change func(*Connections)) *App {
	connections := a.connections
	change(&connections)
	return wire(a.DB, connections)
}

func wire(d *db.DB, c Connections) *App {
	accounts := auth.NewAccounts(d, c.Mail, c.BaseURL, c.PasswordCost)
	servers := guild.NewServers(d, c.Discord)
	boards := board.New(d, servers, result.Titles)
	results := result.New(d, boards, tournament.Follow)
	tournaments, matches := tournament.New(d, boards, results), matchmaking.New(d, boards, results, servers)
	a := &App{
		Site:         settings.New(d),
		Players:      player.New(d),
		Profiles:     profile.New(d),
		Accounts:     accounts,
		Inbox:        inbox.New(d),
		Progress:     xp.New(d),
		Invites:      referral.New(d),
		Deletions:    lifecycle.NewDeletions(d, accounts),
		Communities:  community.New(d),
		EventLog:     eventlog.New(d),
		Keys:         auth.NewKeys(d),
		Boards:       boards,
		Previews:     preview.New(d, boards),
		Results:      results,
		Tournaments:  tournaments,
		Memberships:  membership.New(d),
		Merges:       lifecycle.NewMerges(d, accounts),
		Imports:      importer.New(d, boards, results),
		Archives:     archive.New(d),
		Exports:      export.New(d, boards),
		Webhooks:     webhook.New(d, c.Webhooks),
		Audit:        audit.New(d),
		Economy:      currency.New(d),
		Shop:         shop.New(d, servers),
		EconomyAdmin: admin.NewEconomies(d),
		Forecasts:    admin.NewForecasts(d),
		Servers:      servers,
		Posts:        guild.NewPosts(d),
		GuildSync:    guildsync.New(d, servers, boards),
		Matches:      matches,
		TV:           tv.New(d, boards, results, tournaments, matches),
		Wallets:      wallet.New(d),
		Collections:  collection.New(d),
		Duels:        duel.New(d, boards, results),
		Tables:       casual.New(d, results),
		Journeys:     journey.New(d),
		Stories:      story.New(d),
		Cups:         cup.New(d, tournaments),
		Onboarding:   onboarding.New(d),
		Market:       market.New(d),
		Billing:      billing.New(d, c.Stripe, c.DiscordStore),
		Forms:        formstore.New(d),
		Certificates: certstore.New(d),
		Checklist:    checklist.New(d, accounts, c.Mail),
		Cleanup:      cleanup.New(d),
		DB:           d,
		connections:  c,
	}
	a.Jobs, a.StripeJobs = a.localJobs(), a.stripeJobs()
	a.MailJobs = jobs.NewRunner(d, accounts.MailJobs())
	a.WebhookJobs = jobs.NewRunner(d, map[jobs.Kind]jobs.Handler{webhook.Job: a.Webhooks.Handler()})
	return a
}

// upgrade finishes the tasks that a kill has left, and recalculates what an
// earlier version stored by a rule that has since been corrected.
func upgrade(ctx context.Context, d *db.DB) error {
	if err := newTaskRunner(d).FinishAll(ctx); err != nil {
		return err
	}
	if err := board.ReplayDue(ctx, d); err != nil {
		return err
	}
	return xp.CombineMergedDays(ctx, d)
}

// Close closes the database.
func (a *App) Close() error { return a.DB.Close() }
