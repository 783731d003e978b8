package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakestripe"
)

// BenchmarkWebhook is a signed event of Stripe's over HTTP, on disk when answered.
func BenchmarkWebhook(b *testing.B) {
	s := Open(b, dbtest.SQLite(b), dbtest.NewClock())
	site := httptest.NewServer(s.UseStripe(fakestripe.New(b).URL, "").Webhook(s.Billing))
	defer site.Close()
	for n := 0; b.Loop(); n++ {
		event := fmt.Appendf(nil, `{"id":"evt_%d","type":"charge.refunded","data":{"object":{"payment_intent":"pi"}}}`, n)
		//nolint:bodyclose // it is closed
		answer := Must(site.Client().Do(fakestripe.Signed(site.URL, event, fakestripe.Secret, time.Now())))(b)
		Check(b, answer.Body.Close())
		Equal(b, answer.StatusCode, http.StatusOK)
	}
}
