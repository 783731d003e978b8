// Package gateway holds a bot's connections to Discord's gateway, and passes on the events that arrive.
package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/placar/placar/internal/platform/panics"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 2 * time.Minute
	// stableAfter is how long a connection must last for the next retry to be a quick one again.
	stableAfter = time.Minute
	// identifyEvery is Discord's limit on starting sessions, over all shards.
	identifyEvery = 5 * time.Second
)

// ErrBadToken says that the gateway refused the token.
var ErrBadToken = errors.New("the gateway refused the token")

// Config is what Run needs.
type Config struct {
	Token string
	// Ask asks Discord where to connect, and how many sessions may still be started.
	Ask func(context.Context) (Info, error)
	// Dispatch is given each event. It must not block.
	Dispatch func(event string, data json.RawMessage)
	Log      *slog.Logger
}

// Run keeps every shard connected until ctx ends, or Discord refuses in a way that reconnecting cannot mend.
func Run(ctx context.Context, config Config) error {
	info, err := config.Ask(ctx)
	if err != nil {
		return err
	}
	identifies := rate.NewLimiter(rate.Every(identifyEvery), 1)
	group, ctx := errgroup.WithContext(ctx)
	count := max(1, info.Shards)
	for number := range count {
		s := &shard{Config: config, number: number, count: count, identifies: identifies}
		group.Go(func() error { return panics.Catch(func() error { return s.run(ctx) }) })
	}
	return group.Wait()
}

// A shard receives the events of some of the bot's servers, over one connection at a time.
type shard struct {
	Config
	number, count int
	identifies    *rate.Limiter
	// session is zero when there is none to resume.
	session session
}

// A session outlives its connection, so that the next one can resume it and miss no event.
type session struct {
	ID        string `json:"session_id"`
	ResumeURL string `json:"resume_gateway_url"`
	sequence  *int64
}

func (s *shard) run(ctx context.Context) error {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		c := connection{shard: s}
		err := c.run(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		switch websocket.CloseStatus(err) {
		case closeBadToken:
			return ErrBadToken
		case closeBadShard, closeShardingRequired, closeBadVersion, closeBadIntents, closeIntentsNotAllowed:
			return fmt.Errorf("the gateway closed: %w", err)
		case closeBadSequence, closeSessionTimedOut:
			s.session = session{}
		default:
		}
		if c.readyAt.IsZero() {
			s.session = session{} // it could not be resumed, and its address may be dead for good
		} else if time.Since(c.readyAt) > stableAfter {
			wait = firstRetry
		}
		s.Log.Warn("Discord's gateway dropped", "error", err, "resuming", s.session.ID != "", "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// address gives where to connect. For a new session, it first waits until one may be started.
func (s *shard) address(ctx context.Context) (string, error) {
	if s.session.ID != "" {
		return s.session.ResumeURL, nil
	}
	info, err := s.Ask(ctx)
	if err != nil {
		return "", err
	}
	if wait := info.Starts.wait(); wait > 0 {
		s.Log.Warn("Discord allows few more gateway sessions today", "remaining", info.Starts.Remaining, "wait", wait)
		if err := sleep(ctx, wait); err != nil {
			return "", err
		}
	}
	return info.URL, s.identifies.Wait(ctx)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
