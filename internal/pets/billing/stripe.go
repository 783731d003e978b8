package billing

import (
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
)

// Stripe is what billing asks of it, never with a transaction open.
type Stripe interface {
	// Live is false for a key that takes no real money.
	Live() bool
	// Open makes an order's checkout, and gives the same one if it is asked again.
	Open(ctx context.Context, o Order, language i18n.Language) (session, address string, err error)
	// Expire closes a checkout, and does nothing to one that is no longer open.
	Expire(ctx context.Context, session string) error
	ReadCheckout(ctx context.Context, session string) (ProviderState, error)
	// FindOrder gives the reference of the order that a payment intent pays, if it pays one.
	FindOrder(ctx context.Context, intent string) (string, error)
	Events(ctx context.Context, since time.Time) ([]Event, error)
	Portal(ctx context.Context, o Order) (string, error)
	Cancel(ctx context.Context, subscription string) error
}

// An Event is a hint that an order may have changed. It is stored as JSON.
type Event struct {
	ID string `json:"-"`
	// Reference is the order that the event's object claims to be, if any.
	Reference string `json:"reference,omitempty"`
	// Session is set where the object is a checkout, and Completed once its buyer is through it.
	Session   string `json:"session,omitempty"`
	Completed bool   `json:"completed,omitempty"`
	// Intent is set where the object is a charge, a refund or a dispute.
	Intent string `json:"intent,omitempty"`
}

// The jobs of Stripe's events.
const (
	EventJob jobs.Kind = "billing.event"
	PollJob  jobs.Kind = "billing.poll"
)

// Receive stores events that Stripe has vouched for. Once it returns, they cannot be lost.
func (s *Service) Receive(ctx context.Context, events ...Event) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error { return receive(tx, events) })
}

func receive(tx *db.Tx, events []Event) error {
	for _, e := range events {
		var key int64
		first, err := tx.Row(`INSERT INTO stripe_events (event, at, clues) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING id`,
			e.ID, tx.Now(), db.JSON(&e)).Find(&key)
		if err != nil {
			return err
		}
		if first {
			if err := jobs.Queue(tx, EventJob, key, tx.Now()); err != nil {
				return err
			}
		}
	}
	return nil
}

// HandleEvent handles EventJob: it finds the order that an event is about, and reconciles that.
func (s *Service) HandleEvent(ctx context.Context, key int64) error {
	e, err := db.Read(ctx, s.db, func(tx *db.Tx) (e Event, err error) {
		err = tx.Row(`SELECT clues FROM stripe_events WHERE id = $1`, key).Scan(db.JSON(&e))
		return e, err
	})
	if err == nil && e.Reference == "" && e.Intent != "" {
		e.Reference, err = s.stripe.FindOrder(ctx, e.Intent)
	}
	if err != nil {
		return db.Missing(s.reportRefusal(ctx, err), nil)
	}
	o, err := db.Read(ctx, s.db, func(tx *db.Tx) (Order, error) {
		return order(tx, `WHERE reference = $1 AND provider = $2`, e.Reference, ViaStripe)
	})
	switch foreign := errors.Is(err, ErrUnknown) || err == nil && e.Session != "" && e.Session != o.Session; {
	case foreign && e.Completed:
		return db.Do(ctx, s.db, func(tx *db.Tx) error { return recordAnomaly(tx, Anomaly{External: e.Session, Reason: NotOurs}) })
	case foreign:
		return nil
	case err != nil:
		return err
	default:
		return s.Reconcile(ctx, o.ID)
	}
}
