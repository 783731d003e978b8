package webhook_test

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/platform/webhookclient"
	. "github.com/placar/placar/test/apptest"
)

const slowURL, quickURL = "https://slow.example", "https://quick.example"

// A stallingSender calls nobody. A message to slowURL is never answered, and one to quickURL at once.
type stallingSender struct{ reachedQuick chan struct{} }

func (stallingSender) Check(string) error { return nil }

func (c stallingSender) Post(ctx context.Context, m webhookclient.Message) webhookclient.Answer {
	if m.URL == slowURL {
		<-ctx.Done()
		return webhookclient.Answer{Failure: webhookclient.TimedOut}
	}
	close(c.reachedQuick)
	return webhookclient.Answer{Status: http.StatusOK}
}

func TestOneCommunitysSlowReceiversLeaveWorkersForTheOthers(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		sender := stallingSender{make(chan struct{})}
		s.Connect(func(c *app.Connections) {
			c.Webhooks = sender
		})
		ping := func(slug, url string) {
			w := Must(s.Webhooks.Create(t.Context(), s.Operator, s.Community(slug), url, nil))(t)
			Check(t, s.Webhooks.Ping(t.Context(), s.Operator, slug, w.ID))
		}
		for range webhook.MaxWebhooks {
			ping("slow", slowURL)
		}
		s.Clock.Advance(time.Millisecond) // so that it is last in line
		ping("quick", quickURL)

		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		var running sync.WaitGroup
		running.Go(func() { s.WebhookJobs.Run(ctx, slog.New(slog.DiscardHandler)) })
		select {
		case <-sender.reachedQuick:
		case <-ctx.Done():
			t.Error("the other community's webhook got no worker")
		}
		stop()
		running.Wait()
	})
}
