package fakestripe

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// A Session is one checkout. Its exported fields can be changed before it is paid, to make it go wrong.
type Session struct {
	ID             string
	Amount         int
	Currency, Mode string
	Live           bool
	// Form is what it was made with.
	Form url.Values

	s        *Server
	status   string
	payments []*Payment
	// subscription is empty until there is one.
	subscription, subscribed string
	ending                   bool
}

// A Payment is one attempt to take money: a checkout's, or an invoice's.
type Payment struct {
	c *Session
	// invoice and reason are empty outside a subscription.
	intent, status, invoice, reason string
	amount                          int
	refunds, disputes               []object
}

// Session finds a checkout by its address.
func (s *Server) Session(address string) (c *Session) {
	s.change(func() { c = s.find(func(c *Session) bool { return address == s.URL+"/pay/"+c.ID }) })
	if c == nil {
		s.t.Fatalf("fakestripe: no checkout at %q", address)
	}
	return c
}

// Foreign makes a checkout that another program on the same account has made, with any metadata.
func (s *Server) Foreign(form url.Values) (c *Session) {
	s.change(func() {
		c = &Session{ID: s.newID("cs"), Form: form, Amount: 500, Currency: "usd", Mode: "payment", s: s, status: "open"}
		s.sessions = append(s.sessions, c)
	})
	return c
}

func (c *Session) customer() string { return "cus_of_" + c.ID }

// metadata is what a form gives under a prefix.
// Stripe copies none from one object to another, but a subscription's to its invoices.
func (c *Session) metadata(prefix string) object {
	found := object{}
	for name := range c.Form {
		if key, ok := strings.CutPrefix(name, prefix+"["); ok {
			found[strings.TrimSuffix(key, "]")] = c.Form.Get(name)
		}
	}
	return found
}

func (c *Session) wire(r *http.Request) object {
	o := object{
		"id": c.ID, "object": "checkout.session", "url": c.s.URL + "/pay/" + c.ID,
		"mode": c.Mode, "livemode": c.Live, "status": c.status,
		"payment_status": "unpaid", "amount_total": c.Amount, "currency": c.Currency, "metadata": c.metadata("metadata"),
		"payment_intent": nil, "subscription": nil, "customer": nil,
	}
	if len(c.payments) == 0 {
		return o
	}
	first := c.payments[0]
	if first.status == "succeeded" {
		o["payment_status"] = "paid"
	}
	if c.subscription != "" {
		o["subscription"], o["customer"] = expanded(r, "subscription", c.wireSubscription()), c.customer()
	} else {
		o["payment_intent"] = expanded(r, "payment_intent",
			object{"id": first.intent, "object": "payment_intent", "status": first.status})
	}
	return o
}

func (c *Session) wireSubscription() object {
	return object{
		"id": c.subscription, "object": "subscription", "status": c.subscribed, "cancel_at_period_end": c.ending,
		"metadata": c.metadata("subscription_data[metadata]"),
		"items": object{
			"object": "list",
			"data":   []object{{"id": "si", "current_period_end": time.Now().AddDate(0, len(c.payments), 0).Unix()}},
		},
	}
}

func (p *Payment) wireInvoice() object {
	o := object{
		"id": p.invoice, "object": "invoice", "status": "open", "amount_paid": 0,
		"currency": p.c.Currency, "billing_reason": p.reason, "metadata": object{},
		"parent": object{"subscription_details": object{
			"subscription": p.c.subscription, "metadata": p.c.metadata("subscription_data[metadata]"),
		}},
	}
	if p.status == "succeeded" {
		o["status"], o["amount_paid"] = "paid", p.amount
	}
	return o
}

func (p *Payment) wireInvoicePayment(r *http.Request) object {
	return object{
		"id": "inpay_of_" + p.invoice, "object": "invoice_payment", "invoice": expanded(r, "data.invoice", p.wireInvoice()),
		"payment": object{"type": "payment_intent", "payment_intent": p.intent},
	}
}

func (c *Session) attempt(reason string) *Payment {
	p := &Payment{c: c, intent: c.s.newID("pi"), status: "processing", amount: c.Amount}
	if c.Mode == "subscription" {
		p.invoice, p.reason, c.subscription = c.s.newID("in"), reason, cmp.Or(c.subscription, c.s.newID("sub"))
	}
	c.payments = append(c.payments, p)
	return p
}

func (c *Session) setSubscription(status, event string) {
	c.subscribed = status
	c.s.emit(event, c.wireSubscription())
}

// Pay completes the checkout with a card.
func (c *Session) Pay() (p *Payment) {
	c.s.change(func() {
		p, c.status = c.attempt("subscription_create"), "complete"
		p.succeed()
		c.s.emit("checkout.session.completed", c.wire(nil))
	})
	return p
}

// Delay completes the checkout with a method such as Boleto, which is paid later or never.
func (c *Session) Delay() (p *Payment) {
	c.s.change(func() {
		p, c.status, c.subscribed = c.attempt("subscription_create"), "complete", "incomplete"
		c.s.emit("checkout.session.completed", c.wire(nil))
	})
	return p
}

// Expire abandons the checkout.
func (c *Session) Expire() { c.s.change(c.expire) }

func (c *Session) expire() {
	c.status = "expired"
	c.s.emit("checkout.session.expired", c.wire(nil))
}

// Bill makes a subscription's next invoice, for a reason such as subscription_cycle.
func (c *Session) Bill(reason string) (p *Payment) {
	c.s.change(func() { p = c.attempt(reason) })
	return p
}

// CancelAtPeriodEnd is what a buyer does in the portal.
func (c *Session) CancelAtPeriodEnd() {
	c.s.change(func() {
		c.ending = true
		c.setSubscription(c.subscribed, "customer.subscription.updated")
	})
}

// End ends the subscription.
func (c *Session) End() {
	c.s.change(func() { c.setSubscription("canceled", "customer.subscription.deleted") })
}

// Ended reports whether the subscription has.
func (c *Session) Ended() (ended bool) {
	c.s.change(func() { ended = c.subscribed == "canceled" })
	return ended
}

func (p *Payment) succeed() {
	if p.status = "succeeded"; p.invoice != "" {
		p.c.setSubscription("active", "customer.subscription.updated")
		p.c.s.emit("invoice.paid", p.wireInvoice())
		p.c.s.emit("invoice.payment_succeeded", p.wireInvoice())
	}
}

// Succeed has a delayed payment, or an invoice, paid.
func (p *Payment) Succeed() *Payment {
	p.c.s.change(func() {
		if p.succeed(); p == p.c.payments[0] {
			p.c.s.emit("checkout.session.async_payment_succeeded", p.c.wire(nil))
		}
	})
	return p
}

// Fail has a delayed payment, or an invoice, fail.
func (p *Payment) Fail() *Payment {
	p.c.s.change(func() {
		if p.status = "requires_payment_method"; p.invoice == "" {
			p.c.s.emit("checkout.session.async_payment_failed", p.c.wire(nil))
			return
		}
		p.c.setSubscription("past_due", "customer.subscription.updated")
		p.c.s.emit("invoice.payment_failed", p.wireInvoice())
	})
	return p
}

// Refund gives some of a payment back, and gives the function that has that fail after all.
func (p *Payment) Refund(amount int) (fail func()) {
	refund := object{"object": "refund", "amount": amount, "status": "succeeded", "payment_intent": p.intent}
	p.c.s.change(func() {
		refund["id"], p.refunds = p.c.s.newID("re"), append(p.refunds, refund)
		p.c.s.emit("refund.created", refund)
		p.c.s.emit("charge.refunded",
			object{"id": "ch_of_" + p.intent, "object": "charge", "payment_intent": p.intent, "metadata": object{}})
	})
	return func() {
		p.c.s.change(func() {
			refund["status"] = "failed"
			p.c.s.emit("refund.failed", refund)
		})
	}
}

// Dispute disputes all of a payment, and gives the function that closes that as "won" or "lost".
func (p *Payment) Dispute() (decide func(status string)) {
	dispute := object{"object": "dispute", "amount": p.amount, "status": "needs_response", "payment_intent": p.intent}
	p.c.s.change(func() {
		dispute["id"], p.disputes = p.c.s.newID("dp"), append(p.disputes, dispute)
		p.c.s.emit("charge.dispute.created", dispute)
		p.c.s.emit("charge.dispute.funds_withdrawn", dispute)
	})
	return func(status string) {
		p.c.s.change(func() {
			dispute["status"] = status
			p.c.s.emit("charge.dispute.closed", dispute)
		})
	}
}
