// Package stripe is billing's way to Stripe, on stripe-go, and the webhook by which Stripe answers.
package stripe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"time"

	stripe "github.com/stripe/stripe-go/v85"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/web/urls"
)

// orderKey names the metadata that holds an order's reference.
const orderKey = "placar_order"

// Config is what Stripe's Dashboard gives an operator. Only the key is required.
type Config struct {
	Key string
	// WebhookSecret turns on the webhook. Without it, events are found by polling.
	WebhookSecret string
	APIURL        string
	// BaseURL is where a buyer comes back to.
	BaseURL string
	// Timeout replaces the default wait for one answer.
	Timeout time.Duration
}

// A Client implements billing.Stripe. Making one sends nothing.
type Client struct {
	Config
	api calls
	log *slog.Logger
}

var (
	keyForm    = regexp.MustCompile(`^[sr]k_(live|test)_\w+$`)
	secretForm = regexp.MustCompile(`^(whsec_\S+)?$`)
)

// New checks the form of a configuration.
func New(config Config, log *slog.Logger) (*Client, error) {
	if !keyForm.MatchString(config.Key) {
		return nil, apperr.Invalid("stripe_key_invalid")
	}
	if !secretForm.MatchString(config.WebhookSecret) {
		return nil, apperr.Invalid("stripe_secret_invalid")
	}
	backend := &stripe.BackendConfig{
		HTTPClient:        &http.Client{Timeout: cmp.Or(config.Timeout, 10*time.Second)},
		MaxNetworkRetries: new(int64(1)), EnableTelemetry: new(false),
		LeveledLogger: &stripe.LeveledLogger{Level: stripe.LevelNull},
	}
	if config.APIURL != "" {
		backend.URL = &config.APIURL
	}
	api := stripe.NewClient(config.Key, stripe.WithBackends(stripe.NewBackendsWithConfig(backend)))
	return &Client{config, callsOf(api), log}, nil
}

// Live reports whether the key takes real money.
func (c *Client) Live() bool { return strings.HasPrefix(c.Key[len("sk_"):], "live") }

// maxReason is as much of Stripe's words as an operator's notice quotes.
const maxReason = 400

// classifyFailure logs why a request failed, and sorts that into what passes by itself and what the operator must mend.
func (c *Client) classifyFailure(what string, err error) error {
	if err == nil {
		return nil
	}
	answer, answered := errors.AsType[*stripe.Error](err)
	if !answered {
		c.log.Warn("Stripe: "+what+" failed", "error", err)
		return billing.ErrStripeDown
	}
	c.log.Warn("Stripe: "+what+" failed", "status", answer.HTTPStatusCode, "error", answer.Msg)
	switch answer.HTTPStatusCode {
	case http.StatusUnauthorized:
		return billing.Refusal{OfKey: true}
	case http.StatusBadRequest, http.StatusForbidden:
		return billing.Refusal{Reason: text.Safe(fmt.Sprintf("%.*s", maxReason, answer.Msg))}
	default:
		return billing.ErrStripeDown
	}
}

// Open makes an order's checkout. Stripe is told the order's reference, and nothing of its player.
func (c *Client) Open(ctx context.Context, o billing.Order, language i18n.Language) (session, address string, err error) {
	ours := map[string]string{orderKey: o.Reference}
	price := &stripe.CheckoutSessionCreateLineItemPriceDataParams{
		Currency: new(string(o.Bundle.Currency)), UnitAmount: new(int64(o.Bundle.Price)),
		ProductData: &stripe.CheckoutSessionCreateLineItemPriceDataProductDataParams{
			Name: &o.Bundle.Name, Description: new(language.Say(o.Bundle.Contents())),
		},
	}
	params := &stripe.CheckoutSessionCreateParams{
		Mode: new("payment"), ClientReferenceID: &o.Reference, Metadata: ours,
		ExpiresAt:  new(o.At.Add(billing.CheckoutLife).Unix()),
		LineItems:  []*stripe.CheckoutSessionCreateLineItemParams{{PriceData: price, Quantity: new(int64(1))}},
		SuccessURL: new(c.BaseURL + urls.Order(o.Reference)), CancelURL: new(c.BaseURL + urls.Orders),
	}
	if o.Bundle.Monthly {
		params.Mode, params.SubscriptionData = new("subscription"),
			&stripe.CheckoutSessionCreateSubscriptionDataParams{Metadata: ours}
		price.Recurring = &stripe.CheckoutSessionCreateLineItemPriceDataRecurringParams{Interval: new("month")}
	} else {
		params.PaymentIntentData = &stripe.CheckoutSessionCreatePaymentIntentDataParams{Metadata: ours}
	}
	// New accounts have Managed Payments on, which refuses a price without a tax code, and would add tax to it.
	params.AddExtra("managed_payments[enabled]", "false")
	params.SetIdempotencyKey("placar-" + o.Reference)
	made, err := c.api.createCheckout(ctx, params)
	if err != nil {
		return "", "", c.classifyFailure("making a checkout", err)
	}
	return made.ID, made.URL, nil
}

// Expire closes a checkout. Stripe answers 400 for one that has been paid or has expired.
func (c *Client) Expire(ctx context.Context, session string) error {
	_, err := c.api.expireCheckout(ctx, session, nil)
	if answer, ok := errors.AsType[*stripe.Error](err); ok && answer.HTTPStatusCode == http.StatusBadRequest {
		return nil
	}
	return c.classifyFailure("closing a checkout", err)
}

// Portal makes a visit to the customer portal.
func (c *Client) Portal(ctx context.Context, o billing.Order) (string, error) {
	visit, err := c.api.createPortalVisit(ctx,
		&stripe.BillingPortalSessionCreateParams{Customer: &o.Customer, ReturnURL: new(c.BaseURL + urls.Order(o.Reference))})
	if err != nil {
		return "", c.classifyFailure("opening the customer portal", err)
	}
	return visit.URL, nil
}

// Cancel ends a subscription at once.
func (c *Client) Cancel(ctx context.Context, subscription string) error {
	_, err := c.api.cancelSubscription(ctx, subscription, nil)
	return c.classifyFailure("cancelling a subscription", err)
}

// all reads every page of a list.
func all[T any](ctx context.Context, list *stripe.V1List[T]) (items []T, err error) {
	for item, err := range list.All(ctx) {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}
