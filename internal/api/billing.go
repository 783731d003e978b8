package api

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
)

func (s *server) billingRoutes(a area) {
	read(a, route{"GET /billing", "getBilling", "Read what is sold for real money", actor.Read, http.StatusOK}, s.getBilling)
	write(a, route{
		"PATCH /billing", "changeBilling", "Turn sales on or off, and set the currency and the monthly limit",
		actor.Communities, http.StatusOK,
	}, s.changeBilling)
	write(a, route{"POST /bundles", "addBundle", "Put a bundle or a subscription on sale", actor.Communities, http.StatusCreated},
		s.addBundle)
	write(a, route{"DELETE /bundles/{id}", "retireBundle", "Take a bundle off sale", actor.Communities, http.StatusNoContent},
		s.retireBundle)
	play(a, route{
		"POST " + playerPath + "/orders", "placeOrder",
		"Order a bundle, and get the address at which to pay", actor.Rewbs, http.StatusCreated,
	}, s.placeOrder)
	readAsPlayer(a, route{"GET " + playerPath + "/orders", "listOwnOrders", "List a player's orders", actor.Rewbs, http.StatusOK},
		s.listOwnOrders)
	read(a, route{"GET /orders", "listOrders", "List everyone's orders", actor.Read, http.StatusOK}, s.listOrders)
	write(a, route{
		"POST /orders/{reference}/confirm", "confirmOrder",
		"Ask the provider for an order's status, and credit what has been paid", actor.Rewbs, http.StatusOK,
	}, s.confirmOrder)
	read(a, route{"GET /anomalies", "listAnomalies", "List the payments that credited nothing", actor.Read, http.StatusOK},
		s.listAnomalies)
}

// BillingSettings mirrors billing.Settings, field for field.
type BillingSettings struct {
	Selling      bool           `json:"selling" required:"false" doc:"Whether the operator has turned sales on."`
	Currency     price.Currency `json:"currency" required:"false" doc:"An ISO code in lower case, such as brl or usd."`
	MonthlyLimit price.Amount   `json:"monthly_limit" required:"false" doc:"The most that a player can spend in a UTC month, in the currency's smallest unit; 0 for no limit."`
}

type billingAnswer struct {
	BillingSettings
	Providers []billing.Provider `json:"providers" doc:"The ways to pay that are open now: stripe, discord."`
	Test      bool               `json:"test" doc:"Whether Stripe takes no real money."`
	Bundles   []bundleAnswer     `json:"bundles" doc:"What is on sale, the cheapest first."`
}

// NewBundle is what an operator says of a bundle.
type NewBundle struct {
	Name    string       `json:"name" doc:"What buyers see."`
	Rewbs   money.Amount `json:"rewbs" doc:"What each payment gives."`
	Packs   int          `json:"packs,omitempty" doc:"Packs that it gives too."`
	Price   price.Amount `json:"price" doc:"In the currency's smallest unit."`
	Monthly bool         `json:"monthly,omitempty" doc:"Whether it is a subscription."`
	SKU     string       `json:"sku,omitempty" doc:"The id of the consumable that sells it in Discord."`
}

type bundleAnswer struct {
	ID int64 `json:"id" doc:"The id with which to order it. A bundle never changes."`
	NewBundle
	Currency price.Currency `json:"currency" doc:"The currency of its price."`
}

func bundleOf(b billing.Bundle) bundleAnswer {
	return bundleAnswer{b.ID, NewBundle{b.Name, b.Rewbs, b.Packs, b.Price, b.Monthly, b.SKU}, b.Currency}
}

func (s *server) getBilling(ctx context.Context, by actor.Actor, _ nothing) (billingAnswer, error) {
	c, err := s.app.Billing.Catalogue(ctx, by)
	answer := billingAnswer{BillingSettings(c.Settings), []billing.Provider{}, c.Test, each(c.Bundles, bundleOf)}
	if c.ByStripe {
		answer.Providers = append(answer.Providers, billing.ViaStripe)
	}
	if c.ByDiscord {
		answer.Providers = append(answer.Providers, billing.ViaDiscord)
	}
	return answer, err
}

type billingChange struct {
	BillingSettings
	Checked bool `json:"checked" required:"false" doc:"Needed to turn sales on: that the operator has checked the law on paid games of chance, and Stripe's and Discord's rules."`
}

func (s *server) changeBilling(ctx context.Context, by actor.Actor, _ nothing, body patch[billingChange]) (BillingSettings, error) {
	var asked billingChange
	body.apply(&asked)
	settings, err := s.app.Billing.Configure(ctx, by, asked.Checked, func(settings *billing.Settings) {
		change := billingChange{BillingSettings: BillingSettings(*settings)}
		body.apply(&change)
		*settings = billing.Settings(change.BillingSettings)
	})
	return BillingSettings(settings), err
}

func (s *server) addBundle(ctx context.Context, by actor.Actor, _ nothing, body NewBundle) (bundleAnswer, error) {
	b, err := s.app.Billing.AddBundle(ctx, by, billing.Bundle{
		Name: body.Name, Rewbs: body.Rewbs, Packs: body.Packs, Price: body.Price, Monthly: body.Monthly, SKU: body.SKU,
	})
	return bundleOf(b), err
}

type ofBundle struct {
	ID int64 `path:"id" doc:"The bundle's id."`
}

func (s *server) retireBundle(ctx context.Context, by actor.Actor, in ofBundle, _ nothing) (nothing, error) {
	return nothing{}, s.app.Billing.RetireBundle(ctx, by, in.ID)
}
