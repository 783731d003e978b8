package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/webhookclient"
)

func (s *server) webhookRoutes(a area) {
	const webhooks = communityPath + "/webhooks"
	write(a, route{
		"POST " + webhooks, "createWebhook",
		"Add a webhook; a key needs read too", actor.Keys, http.StatusCreated,
	}, s.createWebhook)
	read(a, route{"GET " + webhooks, "listWebhooks", "List a community's webhooks", actor.Keys, http.StatusOK}, s.listWebhooks)
	write(a, route{
		"DELETE " + webhooks + "/{id}", "deleteWebhook",
		"Remove a webhook and its queued messages", actor.Keys, http.StatusNoContent,
	}, s.deleteWebhook)
	write(a, route{
		"POST " + webhooks + "/{id}/ping", "pingWebhook",
		"Send a test, and retry queued messages at once", actor.Keys, http.StatusNoContent,
	}, s.pingWebhook)
	write(a, route{
		"POST " + webhooks + "/{id}/adopt", "adoptWebhook",
		"Adopt a webhook, which ends any suspension", inPerson, http.StatusNoContent,
	}, s.adoptWebhook)
	read(a, route{"GET " + webhooks + "/{id}/deliveries", "listDeliveries", "Read a webhook's log", actor.Keys, http.StatusOK},
		s.listDeliveries)
}

// OfWebhook is the parameters that name a webhook.
type OfWebhook struct {
	InCommunity
	ID id.Webhook `path:"id" doc:"The webhook's id."`
}

type newWebhook struct {
	URL    string          `json:"url" doc:"Where to post."`
	Events []webhook.Event `json:"events,omitempty" doc:"Any of result.approved, result.reversed, level.gained, purchase.made and auction.ended; by default all."`
}

type webhookAnswer struct {
	ID        id.Webhook      `json:"id" doc:"Its id."`
	URL       string          `json:"url" doc:"Where it posts."`
	Events    []webhook.Event `json:"events" doc:"The events that it is sent."`
	CreatedAt time.Time       `json:"created_at" doc:"When it was added."`
	Secret    string          `json:"secret,omitempty" doc:"The signing secret. It is given once, when the webhook is added."`
	Failing   bool            `json:"failing" doc:"Whether the last attempt failed."`
	Gone      bool            `json:"gone" doc:"Whether an answer of 410 has stopped it until the next test."`
	Maker
}

func webhookOf(w webhook.Webhook) webhookAnswer {
	return webhookAnswer{
		ID: w.ID, URL: w.URL, Events: w.Events, CreatedAt: w.CreatedAt, Secret: w.Secret,
		Failing: w.Failing, Gone: w.Gone, Maker: makerOf(w.Grant),
	}
}

func (s *server) createWebhook(ctx context.Context, by actor.Actor, in InCommunity, body newWebhook) (webhookAnswer, error) {
	w, err := s.app.Webhooks.Create(ctx, by, in.Community, body.URL, body.Events)
	return webhookOf(w), err
}

type webhookList struct {
	Webhooks []webhookAnswer `json:"webhooks" doc:"The oldest first."`
}

func (s *server) listWebhooks(ctx context.Context, by actor.Actor, in InCommunity) (webhookList, error) {
	all, err := s.app.Webhooks.List(ctx, by, in.Community)
	return webhookList{each(all, webhookOf)}, err
}

func (s *server) deleteWebhook(ctx context.Context, by actor.Actor, in OfWebhook, _ nothing) (nothing, error) {
	return nothing{}, s.app.Webhooks.Delete(ctx, by, in.Community, in.ID)
}

func (s *server) pingWebhook(ctx context.Context, by actor.Actor, in OfWebhook, _ nothing) (nothing, error) {
	return nothing{}, s.app.Webhooks.Ping(ctx, by, in.Community, in.ID)
}

func (s *server) adoptWebhook(ctx context.Context, by actor.Actor, in OfWebhook, _ nothing) (nothing, error) {
	return nothing{}, s.app.Webhooks.Adopt(ctx, by, in.Community, in.ID)
}

type deliveryQuery struct {
	OfWebhook
	Paging
}

type delivery struct {
	ID       string                `json:"id" doc:"The webhook-id header."`
	Event    webhook.Event         `json:"event" doc:"What happened."`
	Body     string                `json:"body" doc:"The JSON that is posted."`
	At       time.Time             `json:"at" doc:"When it happened."`
	State    webhook.State         `json:"state" enum:"waiting,delivered,failed" doc:"The state of the delivery."`
	Attempts int                   `json:"attempts" doc:"How often it was tried."`
	TriedAt  time.Time             `json:"tried_at,omitzero" doc:"When it was last tried."`
	DueAt    time.Time             `json:"due_at,omitzero" doc:"When it is next tried, if no earlier one waits."`
	Status   int                   `json:"status,omitempty" doc:"The HTTP status of the last response."`
	Failure  webhookclient.Failure `json:"failure,omitempty" doc:"Why the last attempt got no response: forbidden, unreachable, timed_out or untrusted."`
}

type deliveryList struct {
	Deliveries []delivery `json:"deliveries" doc:"The latest first."`
	Continuation
}

func (s *server) listDeliveries(ctx context.Context, by actor.Actor, in deliveryQuery) (deliveryList, error) {
	log, err := s.app.Webhooks.Log(ctx, by, in.Community, in.ID, in.request())
	return deliveryList{each(log.Deliveries.Items, func(d webhook.Delivery) delivery {
		return delivery{d.Message, d.Event, d.Body, d.At, d.State(), d.Attempts, d.TriedAt, d.DueAt, d.Status, d.Failure}
	}), Continuation{log.Deliveries.More}}, err
}
