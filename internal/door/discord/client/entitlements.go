package client

import (
	"context"
	"strings"
	"time"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"
	"github.com/disgoorg/snowflake/v2"

	"github.com/placar/placar/internal/feature/billing"
)

// The kinds of entitlement that somebody paid for.
const (
	purchase = 1
	userGift = 6
)

// Entitlements lists those of some SKUs since a time, the deleted ones too.
func (c *Client) Entitlements(ctx context.Context, skus []string, since time.Time) (all []billing.Entitlement, err error) {
	const perPage = 100
	for after, full := snowflake.New(since), true; full && err == nil; {
		var part []struct {
			ID                snowflake.ID
			SKU               string `json:"sku_id"`
			User              string `json:"user_id"`
			Type              int
			Consumed, Deleted bool
		}
		query := discord.QueryValues{"sku_ids": strings.Join(skus, ","), "after": after, "limit": perPage, "exclude_deleted": false}
		err = tell(ctx, c, func(o rest.RequestOpt) error {
			return c.rest.Do(rest.GetEntitlements.Compile(query, c.app), nil, &part, o)
		})
		for _, e := range part {
			if after = max(after, e.ID); e.User != "" {
				all = append(all, billing.Entitlement{
					ID: e.ID.String(), SKU: e.SKU, User: e.User, Bought: e.Type == purchase || e.Type == userGift, Consumed: e.Consumed, Refunded: e.Deleted,
				})
			}
		}
		full = len(part) == perPage
	}
	return all, err
}

// Consume marks an entitlement as used.
func (c *Client) Consume(ctx context.Context, entitlement string) error {
	return tell(ctx, c, func(o rest.RequestOpt) error { return c.rest.ConsumeEntitlement(c.app, flake(entitlement), o) })
}
