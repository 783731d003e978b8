// Package demo makes up a lively site, through the same operations as any handler:
// two clubs and a Discord server, their boards, some months of games, and a week of Rewbs.
package demo

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/webhookclient"
	"github.com/placar/placar/internal/site/settings"
)

// resultEvery is how often a running demo gets a result.
const resultEvery = 3 * time.Second

// The members who have logins. Admin is the operator too, and Player came by their invite.
const (
	Admin  = "marlowe"
	Player = "priya"
)

// A Site is an App full of made-up history.
type Site struct {
	*app.App
	// Key is an app key to the whole site.
	Key string
	// PublicKey is for the example game.
	PublicKey string
	// Password is that of Admin and Player.
	Password string

	discord directory
	// runDiscordJobs is nil once a real bot runs those jobs.
	runDiscordJobs func(context.Context) error
	clubs          []*club
	random         *rand.Rand
	// past is the time in milliseconds while history is being made, and then zero.
	past atomic.Int64
}

// Open fills an empty database. The games are the same every time, and end now.
func Open(ctx context.Context, location string) (_ *Site, err error) {
	//nolint:gosec // made-up games
	s := &Site{Password: secret.New()[:12], clubs: []*club{tabletopClub(), resenha()}, random: rand.New(rand.NewPCG(7, 11))}
	s.discord = directory{newFakeDiscord()}
	s.App, err = app.Open(ctx, db.Options{Location: location, Create: true, Throwaway: true, Now: s.now}, app.Connections{
		Discord:  s.discord,
		Stripe:   &fakeStripe{orders: map[string]billing.ProviderState{}},
		Webhooks: offlineSender{webhookclient.NewClient(nil)},
	})
	if err != nil {
		return nil, err
	}
	s.runDiscordJobs = s.DiscordJobs(s.discord).RunDue
	if err := s.fill(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Site) fill(ctx context.Context) error {
	if err := s.playHistory(ctx, time.Now()); err != nil {
		return err
	}
	s.past.Store(0)
	for _, step := range []func(context.Context) error{s.introduce, s.startServer, s.sell, s.addWebhook, s.leaveSuspendedKey, s.addGame} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	key, err := s.Keys.Create(ctx, actor.CommandLine(), auth.KeyDraft{Name: "Demo", Rate: new(0)})
	s.Key = key.Secret
	return err
}

// UseRealDiscord replaces the fake Discord. It comes before AddResults.
func (s *Site) UseRealDiscord(connect func(*app.Connections)) {
	s.App, s.runDiscordJobs = s.With(connect), nil
}

func (s *Site) introduce(ctx context.Context) error {
	_, err := s.Site.Update(ctx, actor.CommandLine(), func(settings *settings.Settings) {
		settings.About, settings.Contact = "A demonstration. Its clubs, players and games are all made up.", Admin+"@example.com"
	})
	return err
}

func (s *Site) now() time.Time {
	return time.UnixMilli(cmp.Or(s.past.Load(), time.Now().UnixMilli()))
}

func (s *Site) setClock(to time.Time) { s.past.Store(to.UnixMilli()) }

// AddResults keeps results coming until ctx ends, so that pages have something to
// update. Every other one is on the first board, where a visitor is likely to be.
func (s *Site) AddResults(ctx context.Context, log *slog.Logger) {
	ticker := time.NewTicker(resultEvery)
	defer ticker.Stop()
	for turn := 0; ; turn++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if s.runDiscordJobs != nil {
			_ = s.runDiscordJobs(ctx) // the fake Discord refuses nothing
		}
		c, g := s.clubs[0], s.clubs[0].games[0]
		if turn%2 == 1 {
			c = pick(s.random, s.clubs)
			g = pick(s.random, c.games)
		}
		if _, err := s.play(ctx, c, g); err != nil && ctx.Err() == nil {
			log.Warn("a made-up result was refused", "board", g.slug, "error", err)
		}
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
