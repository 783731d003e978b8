package payments_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/stripe"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakestripe"
)

func TestABadWebhookIsRefused(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		b := s.checkOut("Ana", s.once)
		b.Pay()
		body := s.fake.Events()[0].Body()
		Equal(t, []int{
			s.send(body, "whsec_guessed", time.Now()),
			s.send(body, fakestripe.Secret, time.Now().Add(-6*time.Minute)),
			s.send([]byte(`[]`), fakestripe.Secret, time.Now()),
			s.send(append(body, bytes.Repeat([]byte(" "), stripe.MaxEventBytes)...), fakestripe.Secret, time.Now()),
			s.send([]byte(`{"id":"evt","type":"payout.paid"}`), fakestripe.Secret, time.Now()),
		}, []int{
			http.StatusBadRequest, http.StatusBadRequest, http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusOK,
		})
		Equal(t, s.send(fmt.Appendf(nil, `{"id":"evt"%s}`, strings.Repeat(" ", stripe.MaxEventBytes-12)),
			fakestripe.Secret, time.Now().Add(-4*time.Minute)), http.StatusOK)
		Check(t, s.StripeJobs.RunDue(t.Context()))
		Equal(t, s.outcome(b), outcome{Status: billing.Open})
	})
}

func TestAPaymentThatDiffersFromItsOrderCreditsNothing(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		boss, _ := s.SignUp("Boss", "")
		Check(t, s.Accounts.Appoint(t.Context(), s.Operator, "Boss"))
		amount, currency, mode, copied := s.checkOut("Ana", s.once), s.checkOut("Bia",
			s.once), s.checkOut("Caio", s.once), s.checkOut("Duda", s.once)
		amount.Amount, currency.Currency, mode.Live = 999, "brl", true
		for _, b := range []buyer{amount, currency, mode} {
			b.Pay()
			s.deliver()
			Equal(t, s.outcome(b), outcome{Status: billing.Held})
		}
		s.fake.Foreign(nil).Pay()
		s.fake.Foreign(url.Values{"metadata[placar_order]": {copied.reference}}).Pay()
		s.fake.Foreign(nil).Expire()
		s.deliver()
		Equal(t, s.outcome(copied), outcome{Status: billing.Open})
		Equal(t, s.anomalies(), []billing.AnomalyReason{
			billing.NotOurs, billing.NotOurs, billing.WrongMode, billing.WrongCurrency, billing.WrongAmount,
		})
		wrong := Must(s.Billing.Anomalies(t.Context(), s.Operator, pagination.Request{}))(t).Items[3]
		if said := i18n.Portuguese.Say(wrong.Message()); !regexp.MustCompile(`R\$.?\d+,\d\d`).MatchString(said) {
			t.Errorf("the sum is not in Portuguese: %s", said)
		}
		Equal(t, len(Must(s.Inbox.List(t.Context(), boss, pagination.Request{}))(t).Items), 3)
	})
}

func TestASlowReadingCannotUndoALaterOne(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		b := s.checkOut("Ana", s.once)
		p := b.Pay()
		s.fake.WhileReading(func() {
			s.fake.WhileReading(nil)
			p.Refund(1000)
			s.deliver()
		})
		Must(s.Billing.Confirm(t.Context(), b.Actor, b.reference))(t)
		Equal(t, s.outcome(b), outcome{Status: billing.Paid})
	})
}

func TestWithStripeDownNothingIsLost(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		b := s.checkOut("Ana", s.once)
		b.Pay()
		s.fake.FailWith(http.StatusServiceUnavailable)
		Refused(t, Err(s.Billing.Checkout(t.Context(), s.Player("Bia"), s.once.ID, i18n.English)), "stripe_down")
		s.post(s.fake.Events()[0])
		Refused(t, s.StripeJobs.RunDue(t.Context()), "stripe_down")
		s.fake.FailWith(0)
		s.Clock.Advance(time.Minute)
		Check(t, s.StripeJobs.RunDue(t.Context()))
		Equal(t, s.outcome(b), outcome{billing.Paid, 1000, 0})
		s.checkOut("Bia", s.once)
	})
}

func TestAPaymentOfWhichNothingIsHeardIsFoundAnyway(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		b := s.checkOut("Ana", s.once)
		b.Pay()
		s.Clock.Advance(2 * billing.CheckoutLife)
		Check(t, s.StripeJobs.RunDue(t.Context()))
		Equal(t, s.outcome(b), outcome{billing.Paid, 1000, 0})
	})
}

func TestARefundOfWhatWasSpentLeavesADebt(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		b := s.checkOut("Ana", s.monthly)
		p := b.Pay()
		s.deliver()
		Must(s.Collections.OpenPack(t.Context(), b.Actor, nil))(t)
		Equal(t, s.outcome(b), outcome{billing.Active, 300, 1})
		for own := s.Collection(b.Actor); own.Balance >= 300; own = s.Collection(b.Actor) {
			Must(s.Collections.OpenPack(t.Context(), b.Actor, nil))(t)
		}
		spent := s.Collection(b.Actor).Balance
		p.Refund(500)
		s.deliver()
		Equal(t, s.Collection(b.Actor).Balance, spent-300)
		Equal(t, s.told(b.Actor, "in debt"), 1)
		Equal(t, Err(s.Collections.OpenPack(t.Context(), b.Actor, nil)) != nil, true)

		// The packs that were opened are owed, and the next month's settle that.
		b.Bill(cycle).Succeed()
		s.deliver()
		Equal(t, s.Collection(b.Actor).FreePacks, 0)
	})
}

func TestTheMonthlyLimitCountsPaymentsAndForgetsRefunds(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		Must(s.Billing.Configure(t.Context(), s.Operator, false, func(settings *billing.Settings) {
			settings.MonthlyLimit = 1200
		}))(t)
		ana := s.Player("Ana")
		order := func(b billing.Bundle) error { return Err(s.Billing.Checkout(t.Context(), ana, b.ID, i18n.English)) }
		b := s.checkOut("Ana", s.once)
		p := b.Pay()
		Refused(t, order(s.monthly), "spending_limit") // though no event has come yet
		s.deliver()
		Refused(t, order(s.once), "spending_limit")
		p.Refund(300)
		s.deliver()
		s.checkOut("Ana", s.monthly).Pay()
		s.deliver()
		Refused(t, order(s.once), "spending_limit")
		s.Clock.Advance(31 * 24 * time.Hour)
		Check(t, order(s.once))
		Refused(t, order(s.monthly), "subscribed_already")
	})
}

func TestClicksAtOnceOpenOneCheckout(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		ana, addresses := s.Player("Ana"), make([]string, 6)
		var clicks sync.WaitGroup
		for i := range addresses {
			clicks.Go(func() {
				o, err := s.Billing.Checkout(t.Context(), ana, s.once.ID, i18n.English)
				if addresses[i] = o.URL; err != nil {
					t.Error(err)
				}
			})
		}
		clicks.Wait()
		Equal(t, len(slices.Compact(addresses)), 1)
	})
}

func TestWhatWasPaidIsCreditedAfterSalesAndTheGameAreOff(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		b := s.checkOut("Ana", s.once)
		Must(s.Billing.Configure(t.Context(), s.Operator, false, func(settings *billing.Settings) { settings.Selling = false }))(t)
		Refused(t, Err(s.Billing.Checkout(t.Context(), b.Actor, s.monthly.ID, i18n.English)), "billing_off")
		Check(t, s.Billing.RetireBundle(t.Context(), s.Operator, s.once.ID))
		Must(s.Site.Site.Update(t.Context(), s.Operator, func(settings *settings.Settings) { settings.RewbsOff = true }))(t)
		b.Pay()
		s.deliver()
		Must(s.Site.Site.Update(t.Context(), s.Operator, func(settings *settings.Settings) { settings.RewbsOff = false }))(t)
		Equal(t, s.outcome(b), outcome{billing.Paid, 1000, 0})
		Refused(t, Err(s.Billing.Confirm(t.Context(), s.Player("Bia"), b.reference)), "order_unknown")
	})
}

func TestDeletingAnAccountCancelsItsSubscription(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		ana, _ := s.SignUp("Ana", "")
		b := s.checkOutAs(ana, s.monthly)
		p := b.Pay()
		s.deliver()
		Check(t, s.Deletions.Account(t.Context(), ana, Password))
		s.deliver()
		Equal(t, b.Ended(), true)
		p.Refund(500)
		s.deliver()
		o := Must(s.Billing.Get(t.Context(), s.Operator, b.reference))(t)
		Equal(t, outcome{o.Status, o.Payments[0].Rewbs, o.Payments[0].Packs}, outcome{Status: billing.Ended})
	})
}

func TestTheAuditFindsACreditWithoutAPayment(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		s.checkOut("Ana", s.once).Pay()
		s.deliver()
		s.Tamper(`UPDATE transfers SET note = 'stripe:invented' WHERE reason = 'bought'`)
		if said := s.Findings(); !strings.Contains(said, "1,000 rewbs were credited for stripe:invented") {
			t.Error(said)
		}
		s.Tamper(`UPDATE transfers SET note = (SELECT 'stripe:' || external FROM payments) WHERE reason = 'bought'`)
	})
}
