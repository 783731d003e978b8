package apptest

import (
	"log/slog"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/stripe"
	"github.com/placar/placar/test/fakestripe"
)

// Stripe gives the site a Stripe of its own.
func (s *Site) Stripe() *fakestripe.Server {
	s.tb.Helper()
	fake := fakestripe.New(s.tb)
	s.UseStripe(fake.URL, "http://placar.test")
	return fake
}

// UseStripe points the real client at an address.
func (s *Site) UseStripe(address, baseURL string) *stripe.Client {
	s.tb.Helper()
	config := stripe.Config{Key: fakestripe.Key, WebhookSecret: fakestripe.Secret, APIURL: address, BaseURL: baseURL}
	client := Must(stripe.New(config, slog.New(slog.NewTextHandler(s.tb.Output(), nil))))(s.tb)
	s.Connect(func(c *app.Connections) { c.Stripe = client })
	return client
}

// Sell turns sales on, with a bundle of 1,000 rewbs for 10.00 and a subscription of 300 and 2 packs for 5.00.
func (s *Site) Sell() (once, monthly billing.Bundle) {
	s.tb.Helper()
	Must(s.Billing.Configure(s.tb.Context(), s.Operator, true, func(settings *billing.Settings) { settings.Selling = true }))(s.tb)
	return Must(s.Billing.AddBundle(s.tb.Context(), s.Operator, billing.Bundle{Name: "Sack", Rewbs: 1000, Price: 1000}))(s.tb),
		Must(s.Billing.AddBundle(s.tb.Context(), s.Operator,
			billing.Bundle{Name: "Club", Rewbs: 300, Packs: 2, Price: 500, Monthly: true}))(s.tb)
}
