// Package fakestripe is a Stripe for tests, on loopback. It keeps state, so it can
// play whole stories, and it holds their events until a test delivers them: in any
// order, and any number of times. Its wire format is its own, and not stripe-go's.
package fakestripe

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// What a site is configured with.
const (
	Key    = "sk_test_fake"
	Secret = "whsec_fake"
)

// Routes is how many of Stripe's it serves, which are all that Placar uses.
const Routes = 11

type object = map[string]any

// A Server is one Stripe account.
type Server struct {
	URL string

	t        testing.TB
	mu       sync.Mutex
	sessions []*Session
	byKey    map[string]*Session
	events   []Event
	ids      int
	// failure, unless zero, is the status of every answer.
	failure int
	hanging bool
	reads   int
	// reading, unless nil, is called between reading a checkout and answering with it.
	reading func()
}

// New starts a server until the test ends.
func New(t testing.TB) *Server {
	s := &Server{t: t, byKey: map[string]*Session{}}
	mux := http.NewServeMux()
	for pattern, answer := range map[string]func(*http.Request) object{
		"POST /v1/checkout/sessions":             s.createSession,
		"POST /v1/checkout/sessions/{id}/expire": s.expireSession,
		"GET /v1/checkout/sessions/{id}":         s.getSession,
		"GET /v1/checkout/sessions":              s.listSessions,
		"GET /v1/invoices":                       s.listInvoices,
		"GET /v1/invoice_payments":               s.listInvoicePayments,
		"GET /v1/refunds":                        s.listOfIntent(func(p *Payment) []object { return p.refunds }),
		"GET /v1/disputes":                       s.listOfIntent(func(p *Payment) []object { return p.disputes }),
		"GET /v1/events":                         s.listEvents,
		"DELETE /v1/subscriptions/{id}":          s.cancelSubscription,
		"POST /v1/billing_portal/sessions":       s.createPortal,
	} {
		mux.HandleFunc(pattern, s.serve(answer))
	}
	mux.HandleFunc("/pay/{id}", s.servePage)
	mux.HandleFunc("/v1/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("fakestripe: no route %s %s", r.Method, r.URL.Path)
		http.NotFound(w, r)
	})
	listening := httptest.NewServer(mux)
	t.Cleanup(listening.Close)
	s.URL = listening.URL
	return s
}

func (s *Server) serve(answer func(*http.Request) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		status, body := s.answer(r, answer)
		reading, hanging := s.reading, s.hanging
		encoded, err := json.Marshal(body)
		s.mu.Unlock()
		if err != nil {
			s.t.Error(err)
		}
		if hanging {
			<-r.Context().Done()
			return
		}
		if reading != nil && strings.HasPrefix(r.URL.Path, "/v1/disputes") {
			reading()
		}
		w.Header().Set("Stripe-Should-Retry", "false")
		w.WriteHeader(status)
		_, _ = w.Write(encoded)
	}
}

func (s *Server) answer(r *http.Request, route func(*http.Request) object) (status int, body object) {
	if r.Method == http.MethodGet {
		s.reads++
	}
	switch {
	case s.failure != 0:
		return s.failure, refusal(http.StatusText(s.failure))
	case r.Header.Get("Authorization") != "Bearer "+Key || r.ParseForm() != nil:
		return http.StatusUnauthorized, refusal("Invalid API Key provided")
	}
	switch body = route(r); {
	case body == nil:
		return http.StatusNotFound, refusal("No such object")
	case body["error"] != nil:
		return http.StatusBadRequest, body
	default:
		return http.StatusOK, body
	}
}

func refusal(message string) object {
	return object{"error": object{"type": "invalid_request_error", "message": message}}
}

func (s *Server) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// FailWith has every request answered with a status, or with zero served again.
func (s *Server) FailWith(status int) { s.change(func() { s.failure = status }) }

// SetHanging has every request carried out and never answered, or answered again.
func (s *Server) SetHanging(hanging bool) { s.change(func() { s.hanging = hanging }) }

// Reads counts the GET requests, of which Stripe allows a small account 10,000 a month.
func (s *Server) Reads() (reads int) {
	s.change(func() { reads = s.reads })
	return reads
}

// WhileReading calls a function after the last request of each look at a payment has been served, and before it is answered.
func (s *Server) WhileReading(do func()) { s.change(func() { s.reading = do }) }

func (s *Server) newID(prefix string) string {
	s.ids++
	return fmt.Sprint(prefix, "_test_", s.ids)
}

// list gives a page of items, the latest first. Its pages are short, so that clients must turn them.
func list(r *http.Request, items []object) object {
	const perPage = 3
	items = slices.Clone(items)
	slices.Reverse(items)
	items = items[1+slices.IndexFunc(items, func(o object) bool { return o["id"] == r.Form.Get("starting_after") }):]
	return object{
		"object": "list", "data": append([]object{}, items[:min(len(items), perPage)]...), "has_more": len(items) > perPage,
	}
}

// expands reports whether a request asks for an object in place of its id.
func expands(r *http.Request, field string) bool {
	for name, values := range r.Form {
		if strings.HasPrefix(name, "expand[") && values[0] == field {
			return true
		}
	}
	return false
}

func expanded(r *http.Request, field string, whole object) any {
	if r != nil && expands(r, field) {
		return whole
	}
	return whole["id"]
}
