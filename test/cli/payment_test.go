package cli_test

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/stripe"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakestripe"
)

func TestAServerKilledAfterAWebhookLosesNoPayment(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		fake := fakestripe.New(t)
		t.Setenv("PLACAR_DB", kind(t))
		t.Setenv("PLACAR_STRIPE_KEY", fakestripe.Key)
		t.Setenv("PLACAR_STRIPE_WEBHOOK_SECRET", fakestripe.Secret)
		t.Setenv("PLACAR_STRIPE_API_URL", fake.URL)
		doomed := exec.CommandContext(t.Context(), "placar", "serve", "--addr", "127.0.0.1:0")
		lines := bufio.NewReader(Must(doomed.StdoutPipe())(t))
		Check(t, doomed.Start())
		words := strings.Fields(Must(lines.ReadString('\n'))(t))
		site, key := words[len(words)-1], placar(t, "key", "create", "--name", "App")
		Must(ask(http.MethodPatch, site+"/api/v1/billing", key, `{"selling":true,"checked":true}`))(t)
		Must(ask(http.MethodPost, site+"/api/v1/bundles", key, `{"name":"Sack","rewbs":777,"price":500}`))(t)
		Must(ask(http.MethodPost, site+"/api/v1/players", key, `{"nickname":"Ana"}`))(t)
		var order struct{ URL string }
		Check(t, json.Unmarshal([]byte(Must(ask(http.MethodPost, site+"/api/v1/players/Ana/orders", key, `{"bundle_id":1}`))(t)),
			&order))

		// The webhook is answered while Stripe is still being asked, and the server dies there.
		reading, dead := make(chan struct{}), make(chan struct{})
		fake.WhileReading(func() {
			fake.WhileReading(nil)
			close(reading)
			<-dead
		})
		fake.Session(order.URL).Pay()
		//nolint:bodyclose // it is closed
		answer := Must(http.DefaultClient.Do(
			fakestripe.Signed(site+stripe.WebhookPath, fake.Events()[0].Body(), fakestripe.Secret, time.Now())))(t)
		Check(t, answer.Body.Close())
		Equal(t, answer.StatusCode, http.StatusOK)
		<-reading
		Check(t, doomed.Process.Kill())
		_ = doomed.Wait() // it says that it was killed
		close(dead)

		// The dead server's claim on the job runs out.
		clock := dbtest.RunningClock()
		clock.Advance(time.Until(time.Now().Add(10*time.Minute)) + time.Since(clock.Now()))
		s := Open(t, os.Getenv("PLACAR_DB"), clock)
		s.UseStripe(fake.URL, site)
		Check(t, s.StripeJobs.RunDue(t.Context()))
		payments := Must(s.Billing.Orders(t.Context(), s.Operator, pagination.Request{}))(t).Items[0].Payments
		Equal(t, len(payments), 1)
		Equal(t, payments[0].Rewbs, 777)
		placar(t, "audit")
	})
}
