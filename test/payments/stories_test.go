package payments_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/rules/money"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakestripe"
)

// A story is what happens at Stripe. At each stop it says how things should then stand.
type story struct {
	name    string
	monthly bool
	tell    func(c *fakestripe.Session, stop func(billing.Status, int, int))
}

const cycle = "subscription_cycle"

var stories = []story{
	{"paid", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		stop(billing.Open, 0, 0)
		c.Pay()
		stop(billing.Paid, 1000, 0)
	}},
	{"abandoned", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		c.Expire()
		stop(billing.Abandoned, 0, 0)
	}},
	{"delayed then paid", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		p := c.Delay()
		stop(billing.Waiting, 0, 0)
		p.Succeed()
		stop(billing.Paid, 1000, 0)
	}},
	{"delayed then failed", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		p := c.Delay()
		stop(billing.Waiting, 0, 0)
		p.Fail()
		stop(billing.Failed, 0, 0)
	}},
	{"refunded in two parts", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		p := c.Pay()
		stop(billing.Paid, 1000, 0)
		p.Refund(333)
		stop(billing.Paid, 667, 0)
		p.Refund(667)
		stop(billing.Paid, 0, 0)
	}},
	{"a refund that fails", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		fail := c.Pay().Refund(400)
		stop(billing.Paid, 600, 0)
		fail()
		stop(billing.Paid, 1000, 0)
	}},
	{"disputed and won", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		p := c.Pay()
		stop(billing.Paid, 1000, 0)
		decide := p.Dispute()
		stop(billing.Paid, 0, 0)
		decide("won")
		stop(billing.Paid, 1000, 0)
	}},
	{"partly refunded, disputed and lost", false, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		p := c.Pay()
		p.Refund(100)
		stop(billing.Paid, 900, 0)
		p.Dispute()("lost")
		stop(billing.Paid, 0, 0)
	}},
	{"renewed, and one month refunded", true, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		c.Pay()
		stop(billing.Active, 300, 2)
		second := c.Bill(cycle).Succeed()
		c.Bill("subscription_update").Succeed()
		stop(billing.Active, 600, 4)
		c.Bill(cycle).Succeed()
		c.Bill(cycle).Succeed()
		second.Refund(500)
		stop(billing.Active, 900, 6)
	}},
	{"a failed renewal", true, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		c.Pay()
		retried := c.Bill(cycle).Fail()
		stop(billing.Overdue, 300, 2)
		retried.Succeed()
		stop(billing.Active, 600, 4)
		c.Bill(cycle).Fail()
		c.End()
		stop(billing.Ended, 600, 4)
	}},
	{"cancelled", true, func(c *fakestripe.Session, stop func(billing.Status, int, int)) {
		p := c.Delay()
		stop(billing.Waiting, 0, 0)
		p.Succeed()
		c.CancelAtPeriodEnd()
		stop(billing.Ending, 300, 2)
		c.End()
		stop(billing.Ended, 300, 2)
	}},
}

// play tells a story to a new buyer, and gives the outcome that it should end with.
func (s scene) play(nickname string, st story, atStop func(buyer, outcome)) (b buyer, last outcome) {
	s.t.Helper()
	b = s.checkOut(nickname, map[bool]billing.Bundle{false: s.once, true: s.monthly}[st.monthly])
	st.tell(b.Session, func(status billing.Status, rewbs, packs int) {
		last = outcome{status, money.Amount(rewbs), packs}
		atStop(b, last)
	})
	return b, last
}

func (s scene) expect(st story, b buyer, want outcome) {
	s.t.Helper()
	if got := s.outcome(b); got != want {
		s.t.Errorf("%s: %+v, want %+v", st.name, got, want)
	}
}

func TestEveryStoryByWebhookAndByPolling(t *testing.T) {
	for name, hear := range map[string]func(scene){
		"webhook": scene.deliver,
		"polling": func(s scene) {
			Check(s.t, s.Billing.QueuePolls(s.t.Context()))
			Check(s.t, s.StripeJobs.RunDue(s.t.Context()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, func(t *testing.T, s scene) {
				for i, st := range stories {
					s.play(fmt.Sprint("buyer", i), st, func(b buyer, want outcome) {
						hear(s)
						s.expect(st, b, want)
					})
				}
				Equal(t, s.anomalies(), nil)
			})
		})
	}
}

func TestNoOrderOfEventsChangesTheOutcome(t *testing.T) {
	each(t, func(t *testing.T, s scene) {
		for seed := range uint64(4) {
			random := rand.New(rand.NewPCG(seed, 8))
			for i, st := range stories {
				var flying sync.WaitGroup
				earlier := len(s.fake.Events())
				// The story goes on while what was sent of it is still being handled.
				scatter := func(least int) {
					events := s.fake.Events()[earlier:]
					for _, at := range random.Perm(len(events)) {
						for range least + random.IntN(2) {
							flying.Go(func() {
								s.post(events[at])
								if err := s.StripeJobs.RunDue(t.Context()); err != nil {
									t.Error(err)
								}
							})
						}
					}
				}
				b, want := s.play(fmt.Sprintf("buyer%d_%d", seed, i), st, func(b buyer, _ outcome) {
					scatter(0)
					flying.Go(func() {
						if _, err := s.Billing.Confirm(t.Context(), b.Actor, b.reference); err != nil {
							t.Error(err)
						}
					})
				})
				scatter(1)
				flying.Wait()
				st.name = fmt.Sprint(st.name, ", seed ", seed)
				s.expect(st, b, want)
			}
		}
	})
}
