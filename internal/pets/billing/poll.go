package billing

import (
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// How soon an event is found that no webhook brought. Stripe allows a small account 10,000 reads a
// month, and even the quicker of these makes fewer.
const (
	PollWhileOpen = 5 * time.Minute
	// PollOtherwise is for renewals, late payments, refunds and disputes.
	PollOtherwise = time.Hour
)

const (
	// overlap covers events that Stripe lists late, and clocks that differ.
	overlap = 10 * time.Minute
	// eventRetention is a little over how long Stripe lists or resends an event.
	eventRetention = 31 * 24 * time.Hour
)

func pollSoon(tx *db.Tx) error { return jobs.QueueDebounced(tx, PollJob, 0, PollWhileOpen) }

// A pollState is what decides whether to ask Stripe for events, and how soon again.
type pollState struct {
	// since is when it was last asked, or else when the first order was placed.
	since time.Time
	// open is whether a checkout is, and changeable whether any order could still change.
	open, changeable, keyRefused bool
}

func readPollState(tx *db.Tx) (p pollState, err error) {
	err = tx.Row(`
		SELECT COALESCE((SELECT stripe_at FROM billing), MIN(at), $2),
			COUNT(*) FILTER (WHERE status = 'open') > 0,
			COUNT(*) FILTER (WHERE status NOT IN ('abandoned', 'failed')) > 0
		FROM orders WHERE provider = $1`, ViaStripe, tx.Now()).Scan(&p.since, &p.open, &p.changeable)
	if err != nil {
		return p, err
	}
	p.keyRefused, err = keyRefused(tx)
	return p, err
}

// Poll handles PollJob. It finds the events that the webhook missed, or all of them for a site that has none.
func (s *Service) Poll(ctx context.Context, _ int64) error {
	began := s.db.Now()
	state, err := db.Read(ctx, s.db, readPollState)
	if err != nil {
		return err
	}
	var events []Event
	if state.changeable || state.keyRefused {
		events, err = s.stripe.Events(ctx, state.since.Add(-overlap))
	}
	if err = s.reportRefusal(ctx, err); errors.Is(err, ErrSalesUnavailable) {
		// Not a failure of the job, whose backoff would keep sales off for an hour after the key is mended.
		return db.Do(ctx, s.db, pollSoon)
	}
	if err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error { return finishPoll(tx, began, events) })
}

func finishPoll(tx *db.Tx, began time.Time, events []Event) error {
	if err := receive(tx, events); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE billing SET stripe_at = $1, key_refused = FALSE`, began); err != nil {
		return err
	}
	err := tx.Exec(`
		DELETE FROM stripe_events
		WHERE at < $1 AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = $2 AND key = stripe_events.id)`,
		began.Add(-eventRetention), EventJob)
	if err != nil {
		return err
	}
	state, err := readPollState(tx)
	if err != nil {
		return err
	}
	if state.open {
		return pollSoon(tx)
	}
	return jobs.Queue(tx, PollJob, 0, began.Add(PollOtherwise))
}

// QueuePolls has each provider that the site has asked at once what has happened, and from then on at intervals.
func (s *Service) QueuePolls(ctx context.Context) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		if s.stripe != nil {
			if err := jobs.Queue(tx, PollJob, 0, tx.Now()); err != nil {
				return err
			}
		}
		if s.discord != nil {
			return jobs.Queue(tx, EntitlementJob, 0, tx.Now())
		}
		return nil
	})
}
