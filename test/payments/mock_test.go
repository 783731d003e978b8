package payments_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"sync"
	"testing"

	"github.com/stripe/stripe-mock/embedded"
	"github.com/stripe/stripe-mock/server"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakestripe"
)

// Stripe's own mock checks requests against its API's description, but keeps no
// state. So each request goes to it for a verdict, and to the fake for an answer.
func TestStripesOwnMockAcceptsEveryRequest(t *testing.T) {
	mock := Must(server.NewStubServer(Must(server.LoadFixtures(embedded.OpenAPIFixtures, ""))(t),
		Must(server.LoadSpec(embedded.OpenAPISpec, ""))(t), false, false))(t)
	s := scene{Site: Open(t, dbtest.SQLite(t), dbtest.NewClock()), t: t, fake: fakestripe.New(t)}
	fake := httputil.NewSingleHostReverseProxy(Must(url.Parse(s.fake.URL))(t))
	var routes sync.Map
	both := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		copied, verdict := r.Clone(r.Context()), httptest.NewRecorder()
		r.Body, copied.Body = io.NopCloser(bytes.NewReader(body)), io.NopCloser(bytes.NewReader(body))
		if mock.HandleRequest(verdict, copied); verdict.Code != http.StatusOK {
			t.Errorf("%s %s: %s", r.Method, r.URL, verdict.Body)
		}
		routes.Store(r.Method+regexp.MustCompile(`_test_\d+`).ReplaceAllString(r.URL.Path, ""), true)
		fake.ServeHTTP(w, r)
	}))
	defer both.Close()
	s.webhook = s.UseStripe(both.URL, "https://placar.example").Webhook(s.Billing)
	s.once, s.monthly = s.Sell()

	ana, _ := s.SignUp("Ana", "")
	s.checkOutAs(ana, s.once).Pay().Refund(1)
	s.checkOutAs(ana, s.anotherSubscription()) // which the next replaces
	subscriber := s.checkOutAs(ana, s.monthly)
	subscriber.Pay().Dispute()
	Check(t, s.Billing.QueuePolls(t.Context()))
	s.deliver()
	Must(s.Billing.Portal(t.Context(), ana, subscriber.reference))(t)
	Check(t, s.Deletions.Account(t.Context(), ana, Password))
	s.deliver()
	asked := 0
	for range routes.Range {
		asked++
	}
	Equal(t, asked, fakestripe.Routes)
}
