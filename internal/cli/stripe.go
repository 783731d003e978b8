package cli

import (
	"log/slog"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/stripe"
)

// Stripe is the flags that let the operator sell rewbs.
type Stripe struct {
	Key           string `placeholder:"sk_…" help:"Stripe's secret key. Prefer the variable, which other users cannot see."`
	WebhookSecret string `placeholder:"whsec_…" help:"The signing secret of /stripe/webhook. Without it, events are only polled."`
	APIURL        string `name:"api-url" placeholder:"URL" help:"Another address for Stripe's API, for tests."`
}

// client is nil for a site without Stripe.
func (s Stripe) client(baseURL string, log *slog.Logger) (*stripe.Client, error) {
	switch {
	case s.Key == "" && s.WebhookSecret == "":
		return nil, nil //nolint:nilnil // it is optional
	case s.Key == "":
		return nil, apperr.Invalid("flag_needs").With("Flag", "--stripe-webhook-secret").With("Needs", "--stripe-key")
	}
	if err := checkAPIURL("--stripe-api-url", s.APIURL); err != nil {
		return nil, err
	}
	return stripe.New(stripe.Config{Key: s.Key, WebhookSecret: s.WebhookSecret, APIURL: s.APIURL, BaseURL: baseURL}, log)
}
