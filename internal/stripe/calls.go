package stripe

import (
	"context"

	"github.com/stripe/stripe-go/v85"
)

// calls are all that Placar asks of Stripe. They are held as functions because a field of the
// library's client would make the linker keep every other call too, which is some megabytes.
type calls struct {
	createCheckout      createCall[stripe.CheckoutSessionCreateParams, stripe.CheckoutSession]
	readCheckout        objectCall[stripe.CheckoutSessionRetrieveParams, stripe.CheckoutSession]
	expireCheckout      objectCall[stripe.CheckoutSessionExpireParams, stripe.CheckoutSession]
	listCheckouts       listCall[stripe.CheckoutSessionListParams, stripe.CheckoutSession]
	createPortalVisit   createCall[stripe.BillingPortalSessionCreateParams, stripe.BillingPortalSession]
	cancelSubscription  objectCall[stripe.SubscriptionCancelParams, stripe.Subscription]
	listInvoices        listCall[stripe.InvoiceListParams, stripe.Invoice]
	listInvoicePayments listCall[stripe.InvoicePaymentListParams, stripe.InvoicePayment]
	listRefunds         listCall[stripe.RefundListParams, stripe.Refund]
	listDisputes        listCall[stripe.DisputeListParams, stripe.Dispute]
	listEvents          listCall[stripe.EventListParams, stripe.Event]
}

type (
	createCall[Params, Object any] func(context.Context, *Params) (*Object, error)
	objectCall[Params, Object any] func(ctx context.Context, id string, params *Params) (*Object, error)
	listCall[Params, Object any]   func(context.Context, *Params) *stripe.V1List[*Object]
)

func callsOf(api *stripe.Client) calls {
	return calls{
		createCheckout:      api.V1CheckoutSessions.Create,
		readCheckout:        api.V1CheckoutSessions.Retrieve,
		expireCheckout:      api.V1CheckoutSessions.Expire,
		listCheckouts:       api.V1CheckoutSessions.List,
		createPortalVisit:   api.V1BillingPortalSessions.Create,
		cancelSubscription:  api.V1Subscriptions.Cancel,
		listInvoices:        api.V1Invoices.List,
		listInvoicePayments: api.V1InvoicePayments.List,
		listRefunds:         api.V1Refunds.List,
		listDisputes:        api.V1Disputes.List,
		listEvents:          api.V1Events.List,
	}
}
