package stripe

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/rules/price"

	stripe "github.com/stripe/stripe-go/v85"
)

// ReadCheckout reads how a checkout stands now, with every payment that has come of it.
func (c *Client) ReadCheckout(ctx context.Context, session string) (billing.ProviderState, error) {
	params := &stripe.CheckoutSessionRetrieveParams{}
	params.AddExpand("payment_intent")
	params.AddExpand("subscription")
	s, err := c.api.readCheckout(ctx, session, params)
	if err != nil {
		return billing.ProviderState{}, c.classifyFailure("reading a checkout", err)
	}
	now := billing.ProviderState{Status: billing.Waiting, Live: s.Livemode, Monthly: s.Mode == stripe.CheckoutSessionModeSubscription}
	if s.Customer != nil {
		now.Customer = s.Customer.ID
	}
	switch {
	case s.Status == stripe.CheckoutSessionStatusOpen:
		now.Status = billing.Open
	case s.Status == stripe.CheckoutSessionStatusExpired:
		now.Status = billing.Abandoned
	case s.Subscription != nil:
		now.Subscription = s.Subscription.ID
		now.Status, now.Until = statusOf(s.Subscription)
		now.Charges, err = c.invoices(ctx, s.Subscription.ID)
	case s.PaymentStatus != stripe.CheckoutSessionPaymentStatusUnpaid:
		// One that needed no payment has no intent, and is for the wrong amount.
		charge := billing.Charge{External: s.ID, Amount: price.Amount(s.AmountTotal), Currency: price.Currency(s.Currency)}
		if s.PaymentIntent != nil {
			charge.External = s.PaymentIntent.ID
			charge.Returned, err = c.returned(ctx, s.PaymentIntent.ID)
		}
		now.Status, now.Charges = billing.Paid, []billing.Charge{charge}
	case s.PaymentIntent != nil && hasFailed(s.PaymentIntent.Status):
		now.Status = billing.Failed
	}
	return now, c.classifyFailure("reading a checkout's payments", err)
}

// hasFailed is for the intent of a completed checkout, whose buyer cannot give it another method.
func hasFailed(status stripe.PaymentIntentStatus) bool {
	return status == stripe.PaymentIntentStatusCanceled || status == stripe.PaymentIntentStatusRequiresPaymentMethod
}

func statusOf(s *stripe.Subscription) (status billing.Status, until time.Time) {
	if s.Items != nil && len(s.Items.Data) > 0 {
		until = time.Unix(cmp.Or(s.CancelAt, s.Items.Data[0].CurrentPeriodEnd), 0)
	}
	switch s.Status {
	case stripe.SubscriptionStatusIncomplete:
		return billing.Waiting, time.Time{}
	case stripe.SubscriptionStatusIncompleteExpired:
		return billing.Failed, time.Time{}
	case stripe.SubscriptionStatusCanceled:
		return billing.Ended, time.Time{}
	case stripe.SubscriptionStatusActive, stripe.SubscriptionStatusTrialing:
		if s.CancelAtPeriodEnd || s.CancelAt != 0 {
			return billing.Ending, until
		}
		return billing.Active, until
	default:
		return billing.Overdue, time.Time{}
	}
}

// invoices gives the months that have been paid for, and not a change of plan.
func (c *Client) invoices(ctx context.Context, subscription string) (charges []billing.Charge, err error) {
	params := &stripe.InvoiceListParams{Subscription: &subscription, Status: new("paid")}
	params.AddExpand("data.payments")
	invoices, err := all(ctx, c.api.listInvoices(ctx, params))
	for _, invoice := range slices.Backward(invoices) {
		if invoice.BillingReason != stripe.InvoiceBillingReasonSubscriptionCreate &&
			invoice.BillingReason != stripe.InvoiceBillingReasonSubscriptionCycle {
			continue
		}
		charge := billing.Charge{
			External: invoice.ID, Amount: price.Amount(invoice.AmountPaid), Currency: price.Currency(invoice.Currency),
		}
		for _, p := range cmp.Or(invoice.Payments, &stripe.InvoicePaymentList{}).Data {
			if p.Payment != nil && p.Payment.PaymentIntent != nil {
				returned, err := c.returned(ctx, p.Payment.PaymentIntent.ID)
				if err != nil {
					return nil, err
				}
				charge.Returned += returned
			}
		}
		charges = append(charges, charge)
	}
	return charges, err
}

// returned adds up what has gone back of a payment, or is on its way. An inquiry
// that is no dispute yet takes no money, and so counts for nothing.
func (c *Client) returned(ctx context.Context, intent string) (sum price.Amount, err error) {
	refunds, err := all(ctx, c.api.listRefunds(ctx, &stripe.RefundListParams{PaymentIntent: &intent}))
	if err != nil {
		return 0, err
	}
	for _, r := range refunds {
		if r.Status != stripe.RefundStatusFailed && r.Status != stripe.RefundStatusCanceled {
			sum += price.Amount(r.Amount)
		}
	}
	disputes, err := all(ctx, c.api.listDisputes(ctx, &stripe.DisputeListParams{PaymentIntent: &intent}))
	if err != nil {
		return 0, err
	}
	for _, d := range disputes {
		if d.Status == stripe.DisputeStatusNeedsResponse ||
			d.Status == stripe.DisputeStatusUnderReview || d.Status == stripe.DisputeStatusLost {
			sum += price.Amount(d.Amount)
		}
	}
	return sum, nil
}

// FindOrder finds the order that a payment intent pays: by its checkout, or else by its invoice.
func (c *Client) FindOrder(ctx context.Context, intent string) (string, error) {
	sessions, err := all(ctx, c.api.listCheckouts(ctx, &stripe.CheckoutSessionListParams{PaymentIntent: &intent}))
	if err != nil {
		return "", c.classifyFailure("tracing a payment", err)
	}
	if len(sessions) > 0 {
		return sessions[0].Metadata[orderKey], nil
	}
	params := &stripe.InvoicePaymentListParams{Payment: &stripe.InvoicePaymentListPaymentParams{
		Type: new("payment_intent"), PaymentIntent: &intent,
	}}
	params.AddExpand("data.invoice")
	payments, err := all(ctx, c.api.listInvoicePayments(ctx, params))
	for _, p := range payments {
		if i := p.Invoice; i != nil && i.Parent != nil && i.Parent.SubscriptionDetails != nil {
			return i.Parent.SubscriptionDetails.Metadata[orderKey], nil
		}
	}
	return "", c.classifyFailure("tracing a payment", err)
}
