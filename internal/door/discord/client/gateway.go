package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/gateway"
	"github.com/disgoorg/disgo/rest"
	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	// silence is over two of Discord's heartbeats. disgo does not notice that they go unanswered.
	silence      = 100 * time.Second
	firstRedial  = 250 * time.Millisecond
	lastRedial   = 2 * time.Minute
	shardsApart  = 5 * time.Second
	spareSignIns = 500
)

// A Listener is told what comes by the gateway. Neither function may block.
type Listener struct {
	Interaction Handler
	// Purchase is told that something has been bought or refunded.
	Purchase func()
}

// Listen holds the gateway open until ctx ends, or Discord refuses for good.
func (c *Client) Listen(ctx context.Context, listener Listener) error {
	plan, err := c.plan(ctx)
	if err != nil {
		return err
	}
	shards, ctx := errgroup.WithContext(ctx)
	for shard := range max(1, plan.Shards) {
		shards.Go(func() error {
			Sleep(ctx, time.Duration(shard)*shardsApart)
			return c.hold(ctx, plan, shard, listener)
		})
	}
	return shards.Wait()
}

// plan asks where to connect. Discord resets the token of a bot that signs in a
// thousand times in a day, so past half of them it spreads out the rest; that
// holds across restarts, since Discord keeps the count.
func (c *Client) plan(ctx context.Context) (*discord.GatewayBot, error) {
	plan, err := ask(ctx, c, func(o rest.RequestOpt) (*discord.GatewayBot, error) { return c.rest.GetGatewayBot(o) })
	if err == nil && plan.SessionStartLimit.Remaining < spareSignIns {
		limit := plan.SessionStartLimit
		Sleep(ctx, time.Duration(limit.ResetAfter)*time.Millisecond/time.Duration(max(1, limit.Remaining-spareSignIns/10)))
	}
	return plan, cmp.Or(err, ctx.Err())
}

// hold redials one shard itself, because disgo would do so without pause and without end.
func (c *Client) hold(ctx context.Context, plan *discord.GatewayBot, shard int, listener Listener) error {
	ended := make(chan error, 1)
	var heard atomic.Bool
	g := gateway.New(c.Token,
		func(_ gateway.EventType, _, _ int, event gateway.EventData) {
			heard.Store(true)
			switch event := event.(type) {
			case gateway.EventInteractionCreate:
				listener.Interaction(event.Interaction)
			case gateway.EventEntitlementCreate, gateway.EventEntitlementDelete:
				listener.Purchase()
			}
		},
		func(_ gateway.Gateway, err error) { ended <- err },
		gateway.WithURL(plan.URL), gateway.WithIntents(gateway.IntentGuilds), gateway.WithAutoReconnect(false),
		gateway.WithShardID(shard), gateway.WithShardCount(max(1, plan.Shards)),
		gateway.WithSequence(0), // without one, a heartbeat before READY panics
		gateway.WithDialer(dialer(ctx)), gateway.WithLogger(slog.New(slog.DiscardHandler)))
	defer g.Close(context.WithoutCancel(ctx))
	for wait := firstRedial; ; wait = min(2*wait, lastRedial) {
		err := g.Open(ctx)
		if err == nil {
			select {
			case err = <-ended:
			case <-ctx.Done():
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok && closed.Code == gateway.CloseEventCodeAuthenticationFailed.Code {
			return ErrBadToken
		} else if ok && (!gateway.CloseEventCodeByCode(closed.Code).Reconnect || closed.Code == gateway.CloseEventCodeSessionTimed.Code) {
			return fmt.Errorf("the gateway closed: %w", err) // what follows must be a new session
		}
		c.log.Warn("Discord's gateway dropped; resuming", "error", err)
		if heard.Swap(false) {
			wait = firstRedial
		}
		Sleep(ctx, wait)
	}
}

// dialer makes connections that fail when they fall silent, and none once ctx has ended.
func dialer(ctx context.Context) *websocket.Dialer {
	return &websocket.Dialer{
		Proxy: http.ProxyFromEnvironment, HandshakeTimeout: timeout,
		NetDialContext: func(_ context.Context, network, address string) (net.Conn, error) {
			conn, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, network, address)
			return watched{conn}, err
		},
	}
}

type watched struct{ net.Conn }

func (w watched) Read(p []byte) (int, error) {
	if err := w.SetReadDeadline(time.Now().Add(silence)); err != nil {
		return 0, err
	}
	return w.Conn.Read(p)
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
