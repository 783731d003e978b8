package fakestripe

import (
	"fmt"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func (s *Server) find(match func(*Session) bool) *Session {
	if i := slices.IndexFunc(s.sessions, match); i >= 0 {
		return s.sessions[i]
	}
	return nil
}

func (s *Server) createSession(r *http.Request) object {
	// The account is a new one.
	if r.Form.Get("managed_payments[enabled]") != "false" {
		return refusal("A product tax code is required for Managed Payments, which is enabled by default on your account.")
	}
	key := r.Header.Get("Idempotency-Key")
	if first := s.byKey[key]; first != nil {
		if first.Form.Encode() != r.Form.Encode() {
			s.t.Errorf("fakestripe: the idempotency key %s came with other parameters", key)
		}
		return first.wire(r)
	}
	amount, _ := strconv.Atoi(r.Form.Get("line_items[0][price_data][unit_amount]"))
	c := &Session{
		ID: s.newID("cs"), Form: r.Form, Amount: amount,
		Currency: r.Form.Get("line_items[0][price_data][currency]"), Mode: r.Form.Get("mode"),
		s: s, status: "open",
	}
	if monthly := r.Form.Get("line_items[0][price_data][recurring][interval]") == "month"; monthly != (c.Mode == "subscription") {
		s.t.Errorf("fakestripe: the mode %s does not suit the price", c.Mode)
	}
	s.sessions, s.byKey[key] = append(s.sessions, c), c
	return c.wire(r)
}

func (s *Server) getSession(r *http.Request) object {
	if c := s.find(func(c *Session) bool { return c.ID == r.PathValue("id") }); c != nil {
		return c.wire(r)
	}
	return nil
}

func (s *Server) expireSession(r *http.Request) object {
	c := s.find(func(c *Session) bool { return c.ID == r.PathValue("id") })
	switch {
	case c == nil:
		return nil
	case c.status != "open":
		return refusal("Only Checkout Sessions with a status in [open] can be expired.")
	}
	c.expire()
	return c.wire(r)
}

// each gives an object for every payment that there is one for.
func (s *Server) each(of func(*Session, *Payment) []object) (found []object) {
	for _, c := range s.sessions {
		for _, p := range c.payments {
			found = append(found, of(c, p)...)
		}
	}
	return found
}

func only(wanted bool, objects ...object) []object {
	if !wanted {
		return nil
	}
	return objects
}

func (s *Server) listSessions(r *http.Request) object {
	return list(r, s.each(func(c *Session, p *Payment) []object {
		return only(p.invoice == "" && p.intent == r.Form.Get("payment_intent"), c.wire(r))
	}))
}

func (s *Server) listInvoices(r *http.Request) object {
	return list(r, s.each(func(c *Session, p *Payment) []object {
		invoice := p.wireInvoice()
		if expands(r, "data.payments") {
			invoice["payments"] = object{"object": "list", "data": []object{p.wireInvoicePayment(r)}}
		}
		return only(p.invoice != "" && c.subscription == r.Form.Get("subscription") &&
			invoice["status"] == r.Form.Get("status"), invoice)
	}))
}

func (s *Server) listInvoicePayments(r *http.Request) object {
	return list(r, s.each(func(_ *Session, p *Payment) []object {
		return only(p.invoice != "" && p.intent == r.Form.Get("payment[payment_intent]"), p.wireInvoicePayment(r))
	}))
}

func (s *Server) listOfIntent(of func(*Payment) []object) func(*http.Request) object {
	return func(r *http.Request) object {
		return list(r, s.each(func(_ *Session, p *Payment) []object {
			return only(p.intent == r.Form.Get("payment_intent"), of(p)...)
		}))
	}
}

func (s *Server) listEvents(r *http.Request) object {
	since, _ := strconv.ParseInt(r.Form.Get("created[gte]"), 10, 64)
	var found []object
	for _, e := range s.events {
		for name, values := range r.Form {
			if strings.HasPrefix(name, "types[") && values[0] == e.Type && e.created >= since {
				found = append(found, e.wire())
			}
		}
	}
	return list(r, found)
}

func (s *Server) cancelSubscription(r *http.Request) object {
	c := s.find(func(c *Session) bool { return c.subscription == r.PathValue("id") })
	if c == nil {
		return nil
	}
	c.setSubscription("canceled", "customer.subscription.deleted")
	return c.wireSubscription()
}

func (s *Server) createPortal(r *http.Request) object {
	c := s.find(func(c *Session) bool { return c.customer() == r.Form.Get("customer") })
	if c == nil {
		return nil
	}
	return object{"id": s.newID("bps"), "url": s.URL + "/pay/" + c.ID}
}

// servePage is the checkout for a real browser, and for a subscription that has begun its portal.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	var c *Session
	var open bool
	s.change(func() {
		c = s.find(func(c *Session) bool { return c.ID == r.PathValue("id") })
		open = c != nil && c.status == "open"
	})
	action, act := "Cancel the subscription", c.CancelAtPeriodEnd
	if open {
		action, act = "Pay", func() { c.Pay() }
	}
	switch {
	case c == nil:
		http.NotFound(w, r)
	case r.Method == http.MethodPost:
		act()
		http.Redirect(w, r, c.Form.Get("success_url"), http.StatusSeeOther)
	default:
		fmt.Fprintf(w,
			`<!doctype html><title>Stripe</title><link rel="icon" href="data:,"><h1>%s</h1><form method="post">`+
				`<button id="stripe">%s</button></form>`,
			html.EscapeString(c.Form.Get("line_items[0][price_data][product_data][name]")), action)
	}
}
