package payments_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/stripe"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakestripe"
)

// A visitor is a player who is signed in to the website.
type visitor struct {
	actor.Actor
	*webtest.Client
}

func (s scene) ana() visitor {
	who, token := s.SignUp("Ana", "")
	return visitor{who, webtest.NewClient(s.t, webtest.Serve(s.t, s.Site)).SignIn(token)}
}

func (v visitor) buy(b billing.Bundle) webtest.Answer {
	return v.Post(urls.Orders, url.Values{"bundle": {fmt.Sprint(b.ID)}})
}

func (s scene) operator() actor.Actor {
	boss, _ := s.SignUp("Boss", "")
	Check(s.t, s.Accounts.Appoint(s.t.Context(), s.Operator, "Boss"))
	return boss
}

// told counts the notices in a player's inbox that hold a phrase.
func (s scene) told(who actor.Actor, phrase string) (count int) {
	for _, n := range Must(s.Inbox.List(s.t.Context(), who, pagination.Request{}))(s.t).Items {
		if strings.Contains(i18n.English.Say(n.Message()), phrase) {
			count++
		}
	}
	return count
}

func (s scene) anotherSubscription() billing.Bundle {
	b := billing.Bundle{Name: "Big club", Rewbs: 900, Price: 900, Monthly: true}
	return Must(s.Billing.AddBundle(s.t.Context(), s.Operator, b))(s.t)
}

// after moves the clock on, and runs the jobs that are then due.
func (s scene) after(d time.Duration) {
	s.t.Helper()
	s.Clock.Advance(d)
	Check(s.t, s.StripeJobs.RunDue(s.t.Context()))
}

func TestReloadingAnOrdersPageSoonStopsAskingStripe(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		ana := s.ana()
		readsInReloads := func(b buyer) int {
			before := s.fake.Reads()
			for range 12 {
				ana.Get(urls.Order(b.reference)).Is(http.StatusOK)
			}
			return s.fake.Reads() - before
		}
		paid := s.checkOutAs(ana.Actor, s.once)
		paid.Pay()
		ana.Get(urls.Order(paid.reference)).Is(http.StatusOK)
		Equal(t, s.outcome(paid), outcome{billing.Paid, 1000, 0})
		Equal(t, readsInReloads(paid), 0)

		unpaid := s.checkOutAs(ana.Actor, s.once)
		Equal(t, readsInReloads(unpaid) > 0, true)
		Equal(t, readsInReloads(unpaid), 0)
	})
}

func TestAPaymentThatStripeCannotConfirmIsNotAskedForAgain(t *testing.T) {
	each(t, func(_ *testing.T, s scene) {
		ana := s.ana()
		b := s.checkOutAs(ana.Actor, s.once)
		ana.Get(urls.Order(b.reference)).Is(http.StatusOK, "Nothing has been paid", "Go to the checkout")
		b.Pay()
		for _, status := range []int{http.StatusInternalServerError, http.StatusUnauthorized} {
			s.fake.FailWith(status)
			ana.Get(urls.Order(b.reference)).Is(http.StatusOK, "Not confirmed yet", "do not pay again").
				Lacks("Nothing has been paid").Lacks(s.fake.URL)
		}
		s.fake.FailWith(0)
		ana.Get(urls.Order(b.reference)).Is(http.StatusOK, "Your rewbs have been credited")
	})
}

func TestACheckoutThatCannotBeOpenedLeavesNoOrder(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		ana, boss := s.ana(), s.operator()
		s.fake.FailWith(http.StatusInternalServerError)
		ana.buy(s.once).Is(http.StatusServiceUnavailable, "Stripe is not answering").Lacks("Your purchases")
		s.fake.FailWith(http.StatusBadRequest)
		ana.buy(s.once).Is(http.StatusServiceUnavailable, "Sales are unavailable").Lacks("Your purchases").Lacks("Bad Request")
		Equal(t, s.told(boss, "It said: Bad Request"), 1)

		s.fake.FailWith(0)
		s.fake.SetHanging(true)
		impatient := stripe.Config{Key: fakestripe.Key, APIURL: s.fake.URL, Timeout: 100 * time.Millisecond}
		var patient billing.Stripe
		s.Connect(func(c *app.Connections) {
			patient = c.Stripe
			c.Stripe = Must(stripe.New(impatient, slog.New(slog.DiscardHandler)))(t)
		})
		ana.buy(s.once).Is(http.StatusServiceUnavailable, "Stripe is not answering").Lacks("Your purchases")

		s.fake.SetHanging(false)
		s.Connect(func(c *app.Connections) { c.Stripe = patient })
		s.after(2 * billing.CheckoutLife)
		ana.buy(s.once).Is(http.StatusOK, "Taking you to Stripe")
	})
}

func TestARefusedKeyStopsSalesAndTellsTheOperator(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		ana, boss := s.ana(), s.operator()
		s.fake.FailWith(http.StatusUnauthorized)
		ana.buy(s.once).Is(http.StatusServiceUnavailable, "Sales are unavailable").Lacks("few minutes")
		s.after(billing.PollWhileOpen)
		ana.Get(urls.Orders).Is(http.StatusOK, "Sales are unavailable").Lacks(`name="bundle"`)
		Equal(t, s.told(boss, "Stripe refuses the site's key"), 1)
		Check(t, s.Accounts.Appoint(t.Context(), s.Operator, "Ana"))
		ana.Get("/operator/billing").Is(http.StatusOK, "Stripe refuses the site's key")

		s.fake.FailWith(0)
		Check(t, s.Billing.QueuePolls(t.Context())) // as a restart with another key does
		s.after(0)
		ana.buy(s.once).Is(http.StatusOK, "Taking you to Stripe")
	})
}

func TestASubscriptionsWrongInvoiceIsExplained(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		ana := s.ana()
		b := s.checkOutAs(ana.Actor, s.monthly)
		b.Amount--
		b.Pay()
		s.deliver()
		ana.Get(urls.Order(b.reference)).Is(http.StatusOK, "Held", "did not match the order", "Manage or cancel").
			Lacks("Active")
		Equal(t, s.told(ana.Actor, "did not match the order"), 1)

		b.Amount++
		s.Clock.Advance(time.Hour)
		b.Bill(cycle).Succeed()
		ana.Get(urls.Order(b.reference)).Is(http.StatusOK, "Active", "Held").Lacks("did not match the order")
	})
}

func TestACheckoutThatWasLeftIsResumedOrReplaced(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		limit := func(settings *billing.Settings) { settings.MonthlyLimit = 1200 }
		Must(s.Billing.Configure(t.Context(), s.Operator, false, limit))(t)
		ana, bigger := s.ana(), s.anotherSubscription()
		first := s.checkOutAs(ana.Actor, s.monthly)
		ana.Get(urls.Orders).Lacks("disabled")
		Equal(t, s.checkOutAs(ana.Actor, s.monthly).reference, first.reference)

		second := s.checkOutAs(ana.Actor, bigger) // a second subscription
		third := s.checkOutAs(ana.Actor, s.once)  // past the limit, with the second
		for _, replaced := range []buyer{first, second} {
			ana.Get(urls.Order(replaced.reference)).Is(http.StatusOK, "you started another")
		}
		third.Pay()
		s.deliver()
		Equal(t, s.outcome(third), outcome{billing.Paid, 1000, 0})
	})
}

func TestStripeIsPolledOftenOnlyWhileACheckoutIsOpen(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		readsInTwoHours := func() int {
			before := s.fake.Reads()
			for range 120 {
				s.after(time.Minute)
			}
			return s.fake.Reads() - before
		}
		Check(t, s.Billing.QueuePolls(t.Context()))
		Equal(t, readsInTwoHours(), 0)

		b := s.checkOut("Ana", s.once)
		b.Pay()
		s.after(billing.PollWhileOpen)
		Equal(t, s.outcome(b), outcome{billing.Paid, 1000, 0})
		readsInTwoHours()
		Equal(t, readsInTwoHours(), 2)
	})
}
