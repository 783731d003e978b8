package stripe

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	stripe "github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/text"
)

// WebhookPath is where Stripe sends events.
const WebhookPath = "/stripe/webhook"

// MaxEventBytes is the limit of a webhook's body.
const MaxEventBytes = 1 << 20

// EventTypes lists the events that matter. The operator's endpoint need send no others.
func EventTypes() []string {
	return []string{
		"checkout.session.completed", "checkout.session.expired",
		"checkout.session.async_payment_succeeded", "checkout.session.async_payment_failed",
		"invoice.paid", "invoice.payment_failed", "invoice.payment_action_required",
		"customer.subscription.updated", "customer.subscription.deleted",
		"charge.refunded", "refund.updated", "refund.failed", "charge.dispute.created",
		"charge.dispute.updated", "charge.dispute.closed",
	}
}

type metadata struct {
	Metadata struct {
		Order string `json:"placar_order"`
	}
}

// eventReferences reads only what leads to an order, where every version of Stripe's API
// has put it. So it does not matter which version the operator's endpoint has.
func eventReferences(id, kind string, object []byte) (billing.Event, error) {
	var o struct {
		metadata
		ID     string
		Intent string   `json:"payment_intent"`
		Older  metadata `json:"subscription_details"`
		Parent struct {
			Newer metadata `json:"subscription_details"`
		}
	}
	err := json.Unmarshal(object, &o)
	e := billing.Event{
		ID: text.Safe(id), Reference: text.Safe(cmp.Or(o.Metadata.Order, o.Parent.Newer.Metadata.Order, o.Older.Metadata.Order)),
	}
	if strings.HasPrefix(kind, "checkout.") {
		e.Session, e.Completed = text.Safe(o.ID), kind == "checkout.session.completed"
	} else {
		e.Intent = o.Intent
	}
	return e, err
}

// Events lists those that matter since a time.
func (c *Client) Events(ctx context.Context, since time.Time) (found []billing.Event, err error) {
	params := &stripe.EventListParams{
		Types: stripe.StringSlice(EventTypes()), CreatedRange: &stripe.RangeQueryParams{GreaterThanOrEqual: since.Unix()},
	}
	params.Limit = new(int64(100))
	events, err := all(ctx, c.api.listEvents(ctx, params))
	for _, e := range events {
		if event, unreadable := eventReferences(e.ID, string(e.Type), cmp.Or(e.Data, &stripe.EventData{}).Raw); unreadable == nil {
			found = append(found, event)
		}
	}
	return found, c.classifyFailure("listing events", err)
}

// Webhook stores a signed event and answers at once. It is nil without a secret,
// under which anyone could sign.
func (c *Client) Webhook(payments *billing.Service) http.Handler {
	if c.WebhookSecret == "" {
		return nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxEventBytes))
		if err != nil {
			http.Error(w, "The body is too large.", http.StatusRequestEntityTooLarge)
			return
		}
		if webhook.ValidatePayload(body, r.Header.Get("Stripe-Signature"), c.WebhookSecret) != nil {
			http.Error(w, "The signature is wrong or stale.", http.StatusBadRequest)
			return
		}
		var envelope struct {
			ID, Type string
			Data     struct{ Object json.RawMessage }
		}
		if err = json.Unmarshal(body, &envelope); err == nil && !slices.Contains(EventTypes(), envelope.Type) {
			return
		}
		e, unreadable := eventReferences(envelope.ID, envelope.Type, envelope.Data.Object)
		if err != nil || unreadable != nil || e.ID == "" {
			http.Error(w, "This is not an event.", http.StatusBadRequest)
		} else if err := payments.Receive(r.Context(), e); err != nil {
			c.log.Error("a Stripe event could not be stored, and will be sent again", "error", err)
			http.Error(w, "Not stored; send it again.", http.StatusServiceUnavailable)
		}
	})
}
