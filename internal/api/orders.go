package api

import (
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
)

type orderAnswer struct {
	Reference string           `json:"reference" doc:"The reference with which to confirm the order."`
	Nickname  string           `json:"nickname" doc:"The buyer's nickname; empty for a deleted account."`
	Provider  billing.Provider `json:"provider" enum:"stripe,discord" doc:"Who takes the payment."`
	Status    billing.Status   `json:"status" enum:"open,waiting,paid,failed,abandoned,held,active,overdue,ending,ended" doc:"The last four values apply only to subscriptions."`
	Bundle    bundleAnswer     `json:"bundle" doc:"What was ordered."`
	At        time.Time        `json:"at" doc:"When it happened."`
	URL       string           `json:"url,omitempty" doc:"Where to pay, while it is open."`
	Until     time.Time        `json:"until,omitzero" doc:"When a subscription renews, or ends."`
	Payments  []paymentAnswer  `json:"payments" doc:"Those that have been credited, the earliest first."`
	Held      []string         `json:"held,omitempty" doc:"The ids of payments that did not match the order."`
}

// paymentAnswer mirrors billing.Payment, field for field.
type paymentAnswer struct {
	External string       `json:"id" doc:"The provider's id for it."`
	At       time.Time    `json:"at" doc:"When it was credited."`
	Returned price.Amount `json:"returned" doc:"What has been refunded, or is disputed."`
	Rewbs    money.Amount `json:"rewbs" doc:"The rewbs that are currently credited."`
	Packs    int          `json:"packs" doc:"The packs that are currently credited."`
}

func orderOf(o billing.Order) orderAnswer {
	if o.Status != billing.Open {
		o.URL = ""
	}
	return orderAnswer{o.Reference, o.Nickname, o.Provider, o.Status, bundleOf(o.Bundle), o.At, o.URL, o.Until,
		each(o.Payments, func(p billing.Payment) paymentAnswer { return paymentAnswer(p) }),
		each(o.Held, func(p billing.HeldPayment) string { return p.External })}
}

type orderList struct {
	Orders []orderAnswer `json:"orders" doc:"The latest first."`
	Continuation
}

func ordersOf(found pagination.Of[billing.Order], err error) (orderList, error) {
	return orderList{each(found.Items, orderOf), Continuation{found.More}}, err
}

type newOrder struct {
	Bundle int64 `json:"bundle_id" doc:"The id of a bundle that is on sale."`
}

func (s *server) placeOrder(ctx context.Context, by actor.Actor, _ Playing, body newOrder) (orderAnswer, error) {
	o, err := s.app.Billing.Checkout(ctx, by, body.Bundle, httpserver.Language(callOf(ctx).request))
	return orderOf(o), err
}

type ownOrders struct {
	Playing
	Paging
}

func (s *server) listOwnOrders(ctx context.Context, by actor.Actor, in ownOrders) (orderList, error) {
	return ordersOf(s.app.Billing.History(ctx, by, in.request()))
}

func (s *server) listOrders(ctx context.Context, by actor.Actor, in Paging) (orderList, error) {
	return ordersOf(s.app.Billing.Orders(ctx, by, in.request()))
}

type ofOrder struct {
	Reference string `path:"reference" doc:"An order's reference, or the id of a Discord entitlement."`
}

func (s *server) confirmOrder(ctx context.Context, by actor.Actor, in ofOrder, _ nothing) (orderAnswer, error) {
	o, err := s.app.Billing.Confirm(ctx, by, in.Reference)
	return orderOf(o), err
}

type anomalyAnswer struct {
	ID       string                `json:"id" doc:"The provider's id for the payment or the checkout."`
	Nickname string                `json:"nickname,omitempty" doc:"The buyer's nickname, if the order was made on this site."`
	At       time.Time             `json:"at" doc:"When it was found."`
	Reason   billing.AnomalyReason `json:"reason" enum:"amount,currency,mode,foreign" doc:"What is wrong with it."`
}

type anomalyList struct {
	Anomalies []anomalyAnswer `json:"anomalies" doc:"The latest first."`
	Continuation
}

func (s *server) listAnomalies(ctx context.Context, by actor.Actor, in Paging) (anomalyList, error) {
	found, err := s.app.Billing.Anomalies(ctx, by, in.request())
	return anomalyList{each(found.Items, func(a billing.Anomaly) anomalyAnswer {
		return anomalyAnswer{a.External, a.Nickname, a.At, a.Reason}
	}), Continuation{found.More}}, err
}
