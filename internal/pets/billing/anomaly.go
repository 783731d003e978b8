package billing

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
)

// An AnomalyReason is why a payment credited nothing.
type AnomalyReason string

// The oddities.
const (
	WrongAmount   AnomalyReason = "amount"
	WrongCurrency AnomalyReason = "currency"
	WrongMode     AnomalyReason = "mode" // test for live, or once for monthly
	NotOurs       AnomalyReason = "foreign"
)

// An Anomaly is a payment for the operator to look into.
type Anomaly struct {
	// External is the provider's id for it.
	External string
	// Order and Nickname are zero for what is no order of this site's.
	Order    int64
	Nickname string
	At       time.Time
	Reason   AnomalyReason
	// Paid is the sum, where that is known.
	Paid i18n.Message
}

// Message describes the anomaly.
func (a Anomaly) Message() i18n.Message {
	return i18n.M("anomaly."+string(a.Reason)).Nest("Paid", a.Paid)
}

// recordAnomaly records an anomaly once. The operator is told of those that concern an
// order: the rest are everyday on a Stripe account that is shared.
func recordAnomaly(tx *db.Tx, a Anomaly) error {
	first, err := tx.Changed(`INSERT INTO anomalies (external, order_id, at, reason, detail) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT DO NOTHING`,
		a.External, db.Null(&a.Order), tx.Now(), a.Reason, db.JSON(&a.Paid))
	if err != nil || !first || a.Order == 0 {
		return err
	}
	operators, err := db.Column[id.Player](tx, `SELECT id FROM players WHERE operator`)
	if err != nil {
		return err
	}
	return notification.Send(tx, notification.Event{Kind: notification.PaymentAnomaly, Detail: a.External}, 0, operators...)
}

// Anomalies lists them for the operator, the latest first.
func (s *Service) Anomalies(ctx context.Context, by actor.Actor, request pagination.Request) (pagination.Of[Anomaly], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (pagination.Of[Anomaly], error) {
		request, err := request.Check()
		if err := cmp.Or(by.RequireOperator(actor.Read), err); err != nil {
			return pagination.Of[Anomaly]{}, err
		}
		found, err := db.All(tx, func(a *Anomaly) []any {
			return []any{&a.External, db.Null(&a.Order), db.Null(&a.Nickname), &a.At, &a.Reason, db.JSON(&a.Paid)}
		}, `
			SELECT external, order_id, nickname, a.at, reason, detail
			FROM anomalies a LEFT JOIN orders o ON o.id = a.order_id LEFT JOIN players p ON p.id = o.player_id
			ORDER BY a.id DESC LIMIT $1 OFFSET $2`, request.Limit+1, request.Offset)
		return pagination.Cut(request, found), err
	})
}
