package client

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"

	"github.com/placar/placar/internal/bot/gateway"
	"github.com/placar/placar/internal/platform/panics"
)

// A Listener is told what comes by the gateway. Neither function may block.
type Listener struct {
	Interaction Handler
	// Purchase is told that something has been bought or refunded.
	Purchase func()
}

// Listen holds the gateway open until ctx ends, or Discord refuses for good.
func (c *Client) Listen(ctx context.Context, listener Listener) error {
	err := gateway.Run(ctx, gateway.Config{
		Token: c.Token, Ask: c.gatewayInfo, Log: c.log,
		Dispatch: func(event string, data json.RawMessage) {
			if err := panics.Catch(func() error { return listener.dispatch(event, data) }); err != nil {
				c.log.Error("an event from Discord could not be read", "event", event, "error", err)
			}
		},
	})
	if errors.Is(err, gateway.ErrBadToken) {
		return ErrBadToken
	}
	return err
}

func (c *Client) gatewayInfo(ctx context.Context) (info gateway.Info, err error) {
	err = requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error { return c.rest.Do(rest.GetGatewayBot.Compile(nil), nil, &info, o) })
	return info, err
}

func (l Listener) dispatch(event string, data json.RawMessage) error {
	switch event {
	case "INTERACTION_CREATE":
		interaction, err := discord.UnmarshalInteraction(data)
		if err != nil {
			return err
		}
		l.Interaction(interaction)
	case "ENTITLEMENT_CREATE", "ENTITLEMENT_DELETE":
		l.Purchase()
	}
	return nil
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
