package simulation

import (
	"context"
	"fmt"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/price"
	. "github.com/placar/placar/test/apptest"
)

const bundlePrice, bundleRewbs, bundlePacks = 700, 1000, 2

// stripe stands in for the provider, on the simulation's clock. test/payments has the real client.
type stripe struct {
	billing.Stripe // the rest is not called
	now            func() time.Time
	bundle         billing.Bundle
	checkouts      map[string]*checkout
	paid           []*checkout
	events         []event
}

type checkout struct {
	reference string
	at        time.Time
	// buyer is set once it is paid.
	buyer    *person
	returned int
}

type event struct {
	billing.Event
	at time.Time
}

func (*stripe) Live() bool { return false }

func (s *stripe) Open(_ context.Context, o billing.Order, _ i18n.Language) (session, address string, err error) {
	if s.checkouts[o.Reference] == nil {
		s.checkouts[o.Reference] = &checkout{reference: o.Reference, at: o.At}
	}
	return o.Reference, "https://checkout.test/" + o.Reference, nil
}

func (s *stripe) ReadCheckout(_ context.Context, session string) (billing.ProviderState, error) {
	switch c := s.checkouts[session]; {
	case c.buyer != nil:
		charge := billing.Charge{
			External: session, Amount: bundlePrice, Currency: s.bundle.Currency, Returned: price.Amount(c.returned),
		}
		return billing.ProviderState{Status: billing.Paid, Charges: []billing.Charge{charge}}, nil
	case s.now().Sub(c.at) < billing.CheckoutLife:
		return billing.ProviderState{Status: billing.Open}, nil
	default:
		return billing.ProviderState{Status: billing.Abandoned}, nil
	}
}

func (s *stripe) Events(_ context.Context, since time.Time) (events []billing.Event, err error) {
	for _, e := range s.events {
		if !e.at.Before(since) {
			events = append(events, e.Event)
		}
	}
	return events, nil
}

func (w *world) sellRewbs() {
	w.stripe = stripe{now: w.Clock.Now, checkouts: map[string]*checkout{}}
	for _, server := range w.servers {
		server.Connect(func(c *app.Connections) { c.Stripe = &w.stripe })
	}
	Must(w.Billing.Configure(w.ctx, w.Operator, true, func(s *billing.Settings) { s.Selling = true }))(w.t)
	w.bundle = Must(w.Billing.AddBundle(w.ctx, w.Operator,
		billing.Bundle{Name: "Sack", Rewbs: bundleRewbs, Packs: bundlePacks, Price: bundlePrice}))(w.t)
	Check(w.t, w.Billing.QueuePolls(w.ctx))
}

func (w *world) payForRewbs() {
	p := pick(w, w.members)
	order, ok := call(w, nil, func(ctx context.Context) (billing.Order, error) {
		return w.Billing.Checkout(ctx, w.actors[p], w.bundle.ID, i18n.English)
	})
	if ok && !w.oneIn(5) {
		c := w.checkouts[order.Session]
		c.buyer, w.paid = p, append(w.paid, c)
		c.credit(1)
		w.tell(c)
	}
}

// refund gives back some or all of a payment, or has a refund fail after all.
func (w *world) refund() {
	if len(w.paid) > 0 {
		c := pick(w, w.paid)
		c.credit(-1)
		c.returned = pick(w, []int{0, w.IntN(bundlePrice), bundlePrice})
		c.credit(1)
		w.tell(c)
	}
}

func (c *checkout) credit(sign int) {
	c.buyer.rewbs += sign * (bundleRewbs * (bundlePrice - c.returned) / bundlePrice)
	c.buyer.boughtPacks += sign * (bundlePacks * (bundlePrice - c.returned) / bundlePrice)
}

// tell lets the site hear of a change by its webhook and its buyer, in any number, and by its own poll in any case.
func (w *world) tell(c *checkout) {
	e := billing.Event{ID: fmt.Sprint("evt_", len(w.events)), Reference: c.reference}
	w.events = append(w.events, event{e, w.Clock.Now()})
	for range w.IntN(3) {
		broke, err := w.attempt(w.oneIn(4), func() error {
			if w.oneIn(2) {
				return Err(w.Billing.Confirm(w.ctx, w.actors[c.buyer], c.reference))
			}
			return w.Billing.Receive(w.ctx, e)
		})
		if !broke {
			Check(w.t, err)
		}
	}
	w.wait(billing.PollOtherwise)
}
