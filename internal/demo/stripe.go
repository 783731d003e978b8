package demo

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/urls"
)

// A fakeStripe stands in for Stripe. Every checkout is paid at once, with nothing, and a visit to the portal cancels.
type fakeStripe struct {
	mu     sync.Mutex
	orders map[string]billing.ProviderState
}

func (*fakeStripe) Live() bool                                                 { return false }
func (*fakeStripe) FindOrder(context.Context, string) (string, error)          { return "", nil }
func (*fakeStripe) Events(context.Context, time.Time) ([]billing.Event, error) { return nil, nil }
func (*fakeStripe) Expire(context.Context, string) error                       { return nil }
func (*fakeStripe) Cancel(context.Context, string) error                       { return nil }

func (t *fakeStripe) Open(_ context.Context, o billing.Order, _ i18n.Language) (session, address string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := billing.ProviderState{
		Status:  billing.Paid,
		Charges: []billing.Charge{{External: fmt.Sprint("demo_", o.ID), Amount: o.Bundle.Price, Currency: o.Bundle.Currency}},
	}
	if o.Bundle.Monthly {
		now.Status, now.Monthly, now.Customer, now.Until = billing.Active, true, "demo", o.At.AddDate(0, 1, 0)
	}
	t.orders[o.Reference] = now
	return o.Reference, urls.Order(o.Reference), nil
}

func (t *fakeStripe) ReadCheckout(_ context.Context, session string) (billing.ProviderState, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.orders[session], nil
}

func (t *fakeStripe) Portal(_ context.Context, o billing.Order) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := t.orders[o.Session]
	now.Status = billing.Ending
	t.orders[o.Session] = now
	return urls.Order(o.Reference), nil
}

// sell puts some bundles on sale, and has a member buy each.
func (s *Site) sell(ctx context.Context) error {
	_, err := s.Billing.Configure(ctx, actor.CommandLine(), true, func(b *billing.Settings) {
		b.Selling, b.MonthlyLimit = true, 5000
	})
	if err != nil {
		return err
	}
	for i, b := range []billing.Bundle{
		{Name: "A handful", Rewbs: 1000, Price: 199},
		{Name: "A chest", Rewbs: 6000, Packs: 2, Price: 999},
		{Name: "Keepers' club", Rewbs: 2500, Packs: 4, Price: 399, Monthly: true},
	} {
		buyer := s.clubs[0].people[i+1].actor
		b, err := s.Billing.AddBundle(ctx, actor.CommandLine(), b)
		if err != nil {
			return err
		}
		o, err := s.Billing.Checkout(ctx, buyer, b.ID, i18n.English)
		if err != nil {
			return err
		}
		if err := s.Billing.Reconcile(ctx, o.ID); err != nil {
			return err
		}
	}
	return nil
}
