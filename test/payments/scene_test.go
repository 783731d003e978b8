// Package payments_test sells rewbs, with the real Stripe client, against a fake that plays whole stories.
package payments_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/stripe"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakestripe"
)

// A scene is a site that sells a bundle and a subscription: see Site.Sell.
type scene struct {
	*Site
	t             *testing.T
	fake          *fakestripe.Server
	webhook       http.Handler
	once, monthly billing.Bundle
}

func each(t *testing.T, test func(*testing.T, scene)) {
	t.Helper()
	Each(t, func(t *testing.T, site *Site) {
		t.Helper()
		s := scene{Site: site, t: t, fake: fakestripe.New(t)}
		s.webhook = s.UseStripe(s.fake.URL, "http://placar.test").Webhook(s.Billing)
		s.once, s.monthly = s.Sell()
		test(t, s)
	})
}

// A buyer is a player at a checkout.
type buyer struct {
	actor.Actor
	*fakestripe.Session
	reference string
	// start is their balance before it.
	start money.Amount
}

func (s scene) checkOut(nickname string, b billing.Bundle) buyer {
	s.t.Helper()
	return s.checkOutAs(s.Player(nickname), b)
}

func (s scene) checkOutAs(who actor.Actor, b billing.Bundle) buyer {
	s.t.Helper()
	o := Must(s.Billing.Checkout(s.t.Context(), who, b.ID, i18n.English))(s.t)
	return buyer{who, s.fake.Session(o.URL), o.Reference, s.Collection(who).Balance}
}

func (s scene) send(body []byte, secret string, at time.Time) int {
	answer := httptest.NewRecorder()
	s.webhook.ServeHTTP(answer, fakestripe.Signed(stripe.WebhookPath, body, secret, at))
	return answer.Code
}

// post delivers an event, and leaves it at that.
func (s scene) post(e fakestripe.Event) {
	if status := s.send(e.Body(), fakestripe.Secret, time.Now()); status != http.StatusOK {
		s.t.Errorf("%s was answered %d", e.Type, status)
	}
}

// deliver posts every event so far, and runs the jobs that follow.
func (s scene) deliver() {
	s.t.Helper()
	for _, e := range s.fake.Events() {
		s.post(e)
	}
	Check(s.t, s.StripeJobs.RunDue(s.t.Context()))
}

// An outcome is what an order has come to.
type outcome struct {
	Status billing.Status
	Rewbs  money.Amount
	Packs  int
}

func (s scene) outcome(b buyer) outcome {
	s.t.Helper()
	own := s.Collection(b.Actor)
	return outcome{Must(s.Billing.Get(s.t.Context(), b.Actor, b.reference))(s.t).Status, own.Balance - b.start, own.FreePacks}
}

func (s scene) anomalies() (reasons []billing.AnomalyReason) {
	s.t.Helper()
	for _, a := range Must(s.Billing.Anomalies(s.t.Context(), s.Operator, pagination.Request{}))(s.t).Items {
		reasons = append(reasons, a.Reason)
	}
	return reasons
}
