package client

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"
	"github.com/disgoorg/snowflake/v2"

	"github.com/placar/placar/internal/pets/billing"
)

// The kinds of entitlement that somebody paid for.
const (
	purchase = 1
	userGift = 6
)

const entitlementsPerPage = 100

type entitlement struct {
	ID                snowflake.ID
	SKU               string `json:"sku_id"`
	User              string `json:"user_id"`
	Type              int
	Consumed, Deleted bool
}

// Entitlements lists those of some SKUs since a time, the deleted ones too, the oldest first.
func (c *Client) Entitlements(ctx context.Context, skus []string, since time.Time) ([]billing.Entitlement, error) {
	found, err := c.entitlementsBetween(ctx, strings.Join(skus, ","), snowflake.New(since), math.MaxInt64)
	var all []billing.Entitlement
	for _, e := range found {
		if e.User != "" {
			all = append(all, billing.Entitlement{
				ID: e.ID.String(), SKU: e.SKU, User: e.User,
				Bought: e.Type == purchase || e.Type == userGift, Consumed: e.Consumed, Refunded: e.Deleted,
			})
		}
	}
	return all, err
}

// entitlementsBetween lists those whose ids are strictly between two. Discord does not promise
// which of them a full page holds, so then the range is split in two, and each part is asked for.
func (c *Client) entitlementsBetween(
	ctx context.Context, skus string, after, before snowflake.ID,
) ([]entitlement, error) {
	var page []entitlement
	query := discord.QueryValues{
		"sku_ids": skus, "after": after, "before": before, "limit": entitlementsPerPage, "exclude_deleted": false,
	}
	err := requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.Do(rest.GetEntitlements.Compile(query, c.app), nil, &page, o)
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(page, func(a, b entitlement) int { return cmp.Compare(a.ID, b.ID) })
	if len(page) < entitlementsPerPage {
		return page, nil
	}
	middle := page[len(page)/2]
	older, err := c.entitlementsBetween(ctx, skus, after, middle.ID)
	if err != nil {
		return nil, err
	}
	newer, err := c.entitlementsBetween(ctx, skus, middle.ID, before)
	return slices.Concat(older, []entitlement{middle}, newer), err
}

// Consume marks an entitlement as used.
func (c *Client) Consume(ctx context.Context, entitlement string) error {
	return requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.ConsumeEntitlement(c.app, parseID(entitlement), o)
	})
}
