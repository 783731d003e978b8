package billing

import (
	"context"
	"errors"

	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

var (
	// ErrStripeDown says that Stripe did not answer, or failed. That passes by itself.
	ErrStripeDown = apperr.Unavailable("stripe_down")
	// ErrSalesUnavailable is what a buyer is told of a Refusal.
	ErrSalesUnavailable = apperr.Unavailable("sales_unavailable")
)

// A Refusal is Stripe's, of the site's key or of a request. It lasts until the operator mends something.
type Refusal struct {
	OfKey bool
	// Reason is in Stripe's words. It is empty for the key, which those quote.
	Reason string
}

func (r Refusal) Error() string { return "Stripe refused the site: " + r.Reason }

// Unwrap keeps the reason from buyers.
func (Refusal) Unwrap() error { return ErrSalesUnavailable }

// Unanswered reports whether an error means that Stripe could not be asked.
func Unanswered(err error) bool {
	return errors.Is(err, ErrStripeDown) || errors.Is(err, ErrSalesUnavailable)
}

// reportRefusal passes on the error of a call to Stripe. If that is a Refusal it tells the
// operators first, and for the key it stops sales until Poll finds it accepted.
func (s *Service) reportRefusal(ctx context.Context, failure error) error {
	refusal, refused := errors.AsType[Refusal](failure)
	if !refused {
		return failure
	}
	err := db.Do(db.WithoutOnce(context.WithoutCancel(ctx)), s.db, func(tx *db.Tx) error {
		if !refusal.OfKey {
			return notification.WarnOperators(tx,
				notification.Event{Kind: notification.SalesRequestRefused, Detail: refusal.Reason})
		}
		if err := tx.Exec(`UPDATE billing SET key_refused = TRUE`); err != nil {
			return err
		}
		if err := pollSoon(tx); err != nil {
			return err
		}
		return notification.WarnOperators(tx, notification.Event{Kind: notification.SalesKeyRefused})
	})
	return errors.Join(failure, err)
}

func keyRefused(tx *db.Tx) (refused bool, err error) {
	_, err = tx.Row(`SELECT key_refused FROM billing`).Find(&refused)
	return refused, err
}
