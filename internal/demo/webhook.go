package demo

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/webhookclient"
)

// receiver is at a name that is reserved for examples.
const receiver = "https://overlay.example/placar"

// notSent is the failure of any other address.
const notSent webhookclient.Failure = "demo"

// An offlineSender sender dials nothing. It answers for the receiver itself.
type offlineSender struct{ webhook.Sender }

func (offlineSender) Post(_ context.Context, m webhookclient.Message) webhookclient.Answer {
	if m.URL == receiver {
		return webhookclient.Answer{Status: http.StatusNoContent}
	}
	return webhookclient.Answer{Failure: notSent}
}

// addWebhook gives the first club a webhook, whose log fills as results trickle in.
func (s *Site) addWebhook(ctx context.Context) error {
	w, err := s.Webhooks.Create(ctx, actor.CommandLine(), s.clubs[0].slug, receiver, nil)
	if err != nil {
		return err
	}
	if err := s.Webhooks.Ping(ctx, actor.CommandLine(), s.clubs[0].slug, w.ID); err != nil {
		return err
	}
	return s.WebhookJobs.RunDue(ctx)
}
