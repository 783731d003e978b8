package webhook

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/webhookclient"
)

// Job sends one webhook's deliveries in order, and prunes its log. So a receiver
// that is slow or down takes one worker and one attempt at a time, however much waits.
// A delivery that the receiver keeps refusing is set aside, and retried without holding up the rest.
const Job jobs.Kind = "webhook.deliver"

// The limits of deliveries.
const (
	// RetryFor is the age past which a delivery is given up at its next failure.
	RetryFor = 3 * 24 * time.Hour
	// MaxWait is how long one waits behind others before it is given up.
	MaxWait = 6 * 24 * time.Hour
	// MaxRetryAfter is the longest wait that a receiver can ask for.
	MaxRetryAfter = 24 * time.Hour
	// LogLife and LogLength bound those that have ended.
	LogLife   = 7 * 24 * time.Hour
	LogLength = 1000

	firstBackoff, lastBackoff = 5 * time.Second, time.Hour
	// perRun attempts fit in a job's lease, though each took its whole timeout.
	perRun = 5
	// setAsideAfter attempts take a little over a minute.
	setAsideAfter = 5
)

// A State is where a delivery stands.
type State string

// The states.
const (
	Waiting   State = "waiting"
	Delivered State = "delivered"
	Failed    State = "failed"
)

// Name gives the name of the state.
func (s State) Name() i18n.Message { return i18n.M("webhook.state." + string(s)) }

// A Delivery is one event for one webhook.
type Delivery struct {
	// Message is the webhook-id header.
	Message string
	Event   Event
	Body    string
	// DueAt is zero once it has ended.
	At, DueAt, TriedAt time.Time
	Attempts           int
	// Answer is that of the last attempt.
	webhookclient.Answer

	id int64
}

const selectDelivery = `SELECT id, message, event, body, at, due_at, tried_at, attempts, status, failure FROM deliveries
	WHERE webhook_id = $1 `

func (d *Delivery) fields() []any {
	return []any{&d.id, &d.Message, &d.Event, &d.Body, &d.At, &d.DueAt, &d.TriedAt, &d.Attempts, &d.Status, &d.Failure}
}

// State is where the delivery stands.
func (d Delivery) State() State {
	switch {
	case !d.DueAt.IsZero():
		return Waiting
	case d.Accepted():
		return Delivered
	default:
		return Failed
	}
}

// Outcome describes the last attempt.
func (d Delivery) Outcome() i18n.Message {
	switch {
	case d.Attempts == 0:
		return i18n.M("webhook.untried")
	case d.Failure != "":
		return i18n.M("webhook.failure." + string(d.Failure))
	default:
		return i18n.M("webhook.answered").Int("Status", d.Status)
	}
}

// A Log is a webhook, and a page of its deliveries, the latest first.
type Log struct {
	Webhook
	Deliveries pagination.Of[Delivery]
}

// Log reads a webhook's deliveries.
func (s *Service) Log(ctx context.Context, by actor.Actor, slug string, which id.Webhook, request pagination.Request) (Log, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (log Log, err error) {
		if _, log.Webhook, err = find(tx, by, slug, which); err != nil {
			return log, err
		}
		if request, err = request.Check(); err != nil {
			return log, err
		}
		found, err := db.All(tx, (*Delivery).fields,
			selectDelivery+`ORDER BY id DESC LIMIT $2 OFFSET $3`, which, request.Limit+1, request.Offset)
		log.Deliveries = pagination.Cut(request, found)
		return log, err
	})
}

// isSetAside is true of a delivery that the receiver has refused many times, unless it last said that it was unavailable.
var isSetAside = fmt.Sprintf(`(attempts >= %d AND status NOT IN (0, 408, 429, 502, 503, 504))`, setAsideAfter)

// nextToSend gives the next deliveries in order or, if it is due sooner, one that was set aside before them.
func nextToSend(tx *db.Tx, which id.Webhook) ([]Delivery, error) {
	const selectWaiting = selectDelivery + `AND due_at IS NOT NULL AND at > $2 AND `
	since := tx.Now().Add(-MaxWait)
	inOrder, err := db.All(tx, (*Delivery).fields, selectWaiting+`NOT `+isSetAside+` ORDER BY id LIMIT $3`, which, since, perRun)
	if err != nil {
		return nil, err
	}
	before := int64(math.MaxInt64)
	if len(inOrder) > 0 {
		before = inOrder[0].id
	}
	setAside, err := db.All(tx, (*Delivery).fields, selectWaiting+`id < $3 ORDER BY due_at, id LIMIT 1`, which, since, before)
	if len(setAside) > 0 && (len(inOrder) == 0 || setAside[0].DueAt.Before(inOrder[0].DueAt)) {
		return setAside, err
	}
	return inOrder, err
}

func deleteWebhook(tx *db.Tx, which id.Webhook) error {
	return tx.Exec(`DELETE FROM deliveries WHERE webhook_id = $1`, which)
}

// Deliver handles Job.
func (s *Service) Deliver(ctx context.Context, key int64) error {
	which := id.Webhook(key)
	var m webhookclient.Message
	var suspension grant.Reason
	due, err := db.Read(ctx, s.db, func(tx *db.Tx) ([]Delivery, error) {
		err := tx.Row(`SELECT url, secret, g.suspension FROM webhooks w`+grant.Join(grant.Webhook, "w.id")+`WHERE w.id = $1`,
			which).
			Scan(&m.URL, &m.Secret, &suspension)
		if err != nil {
			return nil, err
		}
		return nextToSend(tx, which)
	})
	if errors.Is(err, db.ErrNoRow) {
		return db.Do(ctx, s.db, func(tx *db.Tx) error { return deleteWebhook(tx, which) })
	}
	if err != nil {
		return err
	}
	if suspension != "" {
		// Adopting it queues the job again. Until then there is only the log to prune.
		return db.Do(ctx, s.db, func(tx *db.Tx) error {
			if err := prune(tx, which); err != nil {
				return err
			}
			return jobs.Queue(tx, Job, key, tx.Now().Add(24*time.Hour))
		})
	}
	var tried []Delivery
	for _, d := range due {
		if m.ID, m.Body, m.At = d.Message, d.Body, s.db.Now(); d.DueAt.After(m.At) {
			break
		}
		answer := s.sender.Post(ctx, m)
		if ctx.Err() != nil && !answer.Accepted() {
			break // the server is stopping, which is not the receiver's fault
		}
		if tried = append(tried, d.after(answer, s.db.Now())); !answer.Accepted() {
			break
		}
	}
	return db.Do(context.WithoutCancel(ctx), s.db, func(tx *db.Tx) error { return recordAttempts(tx, which, tried) })
}

func (d Delivery) after(answer webhookclient.Answer, now time.Time) Delivery {
	d.Answer, d.Attempts, d.TriedAt, d.DueAt = answer, d.Attempts+1, now, time.Time{}
	if !answer.Accepted() && !answer.Gone() && now.Sub(d.At) < RetryFor {
		d.DueAt = now.Add(max(backoff(d.Attempts), min(answer.RetryAfter, MaxRetryAfter)))
	}
	return d
}

// backoff takes off up to a tenth at random, so that the webhooks of one receiver do not all call it at once.
func backoff(attempts int) time.Duration {
	wait := min(firstBackoff<<min(attempts-1, 20), lastBackoff)
	return wait - rand.N(wait/10) //nolint:gosec // jitter
}

// markGone gives up what waits for a receiver that has answered 410 Gone, and has nothing more queued for it.
func markGone(tx *db.Tx, which id.Webhook) error {
	if err := tx.Exec(`UPDATE webhooks SET gone = TRUE WHERE id = $1`, which); err != nil {
		return err
	}
	return tx.Exec(`UPDATE deliveries SET due_at = NULL WHERE webhook_id = $1 AND due_at IS NOT NULL`, which)
}

// recordAttempts records attempts, prunes, and queues the job for when there is next something to do.
func recordAttempts(tx *db.Tx, which id.Webhook, tried []Delivery) error {
	// This locks the job, so that an event which is being queued is either seen below or queues it again.
	if err := jobs.Queue(tx, Job, int64(which), tx.Now().Add(LogLife)); err != nil {
		return err
	}
	for _, d := range tried {
		err := tx.Exec(`UPDATE deliveries SET due_at = $2, tried_at = $3, attempts = $4, status = $5, failure = $6 WHERE id = $1`,
			d.id, d.DueAt, d.TriedAt, d.Attempts, d.Status, d.Failure)
		if err != nil {
			return err
		}
	}
	if len(tried) > 0 && tried[len(tried)-1].Gone() {
		if err := markGone(tx, which); err != nil {
			return err
		}
	}
	if err := prune(tx, which); err != nil {
		return err
	}
	next, err := nextToSend(tx, which)
	if err != nil {
		return err
	}
	if len(next) > 0 {
		return jobs.Queue(tx, Job, int64(which), next[0].DueAt)
	}
	var oldest time.Time
	if logged, err := tx.Row(`SELECT at FROM deliveries WHERE webhook_id = $1 ORDER BY id LIMIT 1`, which).
		Find(&oldest); err != nil || !logged {
		return err
	}
	return jobs.Queue(tx, Job, int64(which), oldest.Add(LogLife))
}

func prune(tx *db.Tx, which id.Webhook) error {
	if err := tx.Exec(`UPDATE deliveries SET due_at = NULL WHERE webhook_id = $1 AND due_at IS NOT NULL AND at <= $2`,
		which, tx.Now().Add(-MaxWait)); err != nil {
		return err
	}
	return tx.Exec(`
			DELETE FROM deliveries WHERE webhook_id = $1 AND due_at IS NULL AND (at <= $2 OR id <= (
				SELECT id FROM deliveries WHERE webhook_id = $1 AND due_at IS NULL ORDER BY id DESC LIMIT 1 OFFSET $3))`,
		which, tx.Now().Add(-LogLife), LogLength)
}
