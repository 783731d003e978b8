package stripe

import (
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/checklist"
)

// Checklist asks Stripe whether it takes the key.
func (c *Client) Checklist(ctx context.Context) checklist.Line {
	_, err := c.Events(ctx, time.Now())
	refusal, refused := errors.AsType[billing.Refusal](err)
	switch {
	case refused && refusal.OfKey:
		return checklist.Line{State: checklist.Wrong, Message: i18n.M("checklist.stripe.key")}
	case refused:
		return checklist.Line{State: checklist.Wrong, Message: i18n.M("checklist.stripe.refused").With("Reason", refusal.Reason)}
	case err != nil:
		return checklist.Line{State: checklist.Wrong, Message: i18n.M("checklist.stripe.down")}
	case !c.Live():
		return checklist.Line{State: checklist.Off, Message: i18n.M("checklist.stripe.test")}
	case c.WebhookSecret == "":
		return checklist.Line{State: checklist.Fine, Message: i18n.M("checklist.stripe.polled")}
	default:
		return checklist.Line{State: checklist.Fine, Message: i18n.M("checklist.stripe.fine")}
	}
}
