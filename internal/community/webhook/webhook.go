// Package webhook tells other sites what happens in a community. An event is
// queued in the transaction that causes it, and sent by a job.
package webhook

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/platform/webhookclient"
)

// The limits of webhooks.
const (
	MaxWebhooks = 10 // of one community
	MaxURL      = 1000
)

// An Event is a kind of thing that happens.
type Event string

// The events. Every webhook gets a Ping, which an admin asks for.
const (
	ResultApproved     Event = "result.approved"
	ResultReversed     Event = "result.reversed"
	LevelGained        Event = "level.gained"
	PurchaseMade       Event = "purchase.made"
	AuctionEnded       Event = "auction.ended"
	FixtureReady       Event = "fixture.ready"
	TournamentFinished Event = "tournament.finished"
	Ping               Event = "ping"
)

// Events lists those that can be chosen.
func Events() []Event {
	return []Event{ResultApproved, ResultReversed, LevelGained, PurchaseMade, AuctionEnded, FixtureReady, TournamentFinished}
}

// Name says when the event happens.
func (e Event) Name() i18n.Message { return i18n.M("webhook.event." + string(e)) }

// A Webhook is an address, and the events that it is told of.
type Webhook struct {
	ID        id.Webhook
	URL       string
	Events    []Event
	CreatedAt time.Time
	// Secret is given by Create alone.
	Secret string
	// Failing reports whether the last attempt failed.
	Failing bool
	// Gone means that the receiver answered 410, and is sent nothing until an admin sends a test.
	Gone  bool
	Grant grant.Grant
}

var selectWebhook = `
	SELECT ` + grant.Columns + `, w.id, url, events, w.created_at, gone, COALESCE((
		SELECT status NOT BETWEEN 200 AND 299 FROM deliveries WHERE webhook_id = w.id AND attempts > 0 ORDER BY id DESC LIMIT 1), FALSE)
	FROM webhooks w` + grant.Join(grant.Webhook, "w.id") + `WHERE w.community_id = $1 `

func refOf(which id.Webhook) grant.Ref { return grant.Ref{Kind: grant.Webhook, ID: int64(which)} }

func (w *Webhook) fields() []any {
	return append(w.Grant.Fields(), &w.ID, &w.URL, db.JSON(&w.Events), &w.CreatedAt, &w.Gone, &w.Failing)
}

// A Sender carries messages: a webhookclient.Client, or in the demo one that calls nobody.
type Sender interface {
	Check(url string) error
	Post(context.Context, webhookclient.Message) webhookclient.Answer
}

// Service holds the operations on webhooks.
type Service struct {
	db     *db.DB
	sender Sender
}

// New makes the service. With a nil sender it calls public addresses only.
func New(d *db.DB, sender Sender) *Service {
	if sender == nil {
		sender = webhookclient.NewClient(nil)
	}
	return &Service{db: d, sender: sender}
}

// authorize asks of a key that it can read too, since deliveries tell what only members see.
func authorize(tx *db.Tx, by actor.Actor, slug string) (community.Access, error) {
	a, err := community.AuthorizeGrant(tx, by, slug, community.ManageKeys)
	return a, cmp.Or(err, by.RequireScope(actor.Read))
}

func all(tx *db.Tx, c id.Community) ([]Webhook, error) {
	return db.All(tx, (*Webhook).fields, selectWebhook+`ORDER BY w.id`, c)
}

var errUnknown = apperr.NotFound("webhook_unknown")

func find(tx *db.Tx, by actor.Actor, slug string, which id.Webhook) (community.Access, Webhook, error) {
	a, err := authorize(tx, by, slug)
	if err != nil {
		return a, Webhook{}, err
	}
	w, err := db.One(tx, (*Webhook).fields, selectWebhook+`AND w.id = $2`, a.ID, which)
	return a, w, db.Missing(err, errUnknown)
}

// host is as much of the address as moderators see in the log: its path may be a secret.
func (w Webhook) host() string {
	u, _ := url.Parse(w.URL) // it was checked when it was stored
	return u.Host
}

// List gives a community's webhooks, the oldest first.
func (s *Service) List(ctx context.Context, by actor.Actor, slug string) ([]Webhook, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Webhook, error) {
		a, err := authorize(tx, by, slug)
		if err != nil {
			return nil, err
		}
		return all(tx, a.ID)
	})
}

// Create adds a webhook for some events, or with none for all that there are.
func (s *Service) Create(ctx context.Context, by actor.Actor, slug, address string, events []Event) (Webhook, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Webhook, error) {
		a, err := authorize(tx, by, slug)
		if err != nil {
			return Webhook{}, err
		}
		w := Webhook{Events: Events(), Secret: webhookclient.NewSecret(), CreatedAt: tx.Now()}
		if w.URL, err = text.Line("url", address, MaxURL); err != nil {
			return w, err
		}
		for _, event := range events {
			if err := apperr.CheckChoice("events", event, Events()...); err != nil {
				return w, err
			}
		}
		w.Events = slices.DeleteFunc(w.Events, func(e Event) bool { return len(events) > 0 && !slices.Contains(events, e) })
		if err := s.sender.Check(w.URL); err != nil {
			return w, err
		}
		if others, err := all(tx, a.ID); err != nil || len(others) >= MaxWebhooks {
			return w, cmp.Or(err, error(apperr.Conflict("too_many_webhooks").Int("Limit", MaxWebhooks)))
		}
		err = tx.Row(`INSERT INTO webhooks (community_id, url, secret, events, created_at) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
			a.ID, w.URL, w.Secret, db.JSON(&w.Events), w.CreatedAt).Scan(&w.ID)
		if err != nil {
			return w, err
		}
		w.Grant, err = grant.Record(tx, by, refOf(w.ID), a.ID)
		if err != nil {
			return w, err
		}
		if err := community.SetHasWebhooks(tx, a.ID, true); err != nil {
			return w, err
		}
		return w, a.Log(tx, community.Event{Action: "webhook_added", Detail: w.host()})
	})
}

// Delete removes a webhook, with its log and whatever waits to be sent.
func (s *Service) Delete(ctx context.Context, by actor.Actor, slug string, which id.Webhook) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, w, err := find(tx, by, slug, which)
		if err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM webhooks WHERE id = $1`, w.ID); err != nil {
			return err
		}
		if err := grant.Forget(tx, refOf(w.ID)); err != nil {
			return err
		}
		if err := deleteWebhook(tx, w.ID); err != nil {
			return err
		}
		others, err := all(tx, a.ID)
		if err != nil {
			return err
		}
		if err := community.SetHasWebhooks(tx, a.ID, len(others) > 0); err != nil {
			return err
		}
		return a.Log(tx, community.Event{Action: "webhook_removed", Detail: w.host()})
	})
}

// Ping queues a test, and has whatever waits for another attempt tried at once.
// It starts again a webhook that was gone.
func (s *Service) Ping(ctx context.Context, by actor.Actor, slug string, which id.Webhook) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, w, err := find(tx, by, slug, which)
		if err != nil {
			return err
		}
		if w.Grant.Suspended() {
			return apperr.Conflict("webhook_suspended")
		}
		if err := tx.Exec(`UPDATE webhooks SET gone = FALSE WHERE id = $1`, w.ID); err != nil {
			return err
		}
		if err := queue(tx, a.Community, Ping, struct{}{}, w.ID); err != nil {
			return err
		}
		return tx.Exec(`UPDATE deliveries SET due_at = $2 WHERE webhook_id = $1 AND due_at > $2`, w.ID, tx.Now())
	})
}

// Adopt makes the actor the one who answers for a webhook, and sends what waited while it was suspended.
func (s *Service) Adopt(ctx context.Context, by actor.Actor, slug string, which id.Webhook) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := authorize(tx, by, slug)
		if err != nil {
			return err
		}
		if err := grant.Adopt(tx, by, refOf(which), a.ID); err != nil {
			return db.Missing(err, errUnknown)
		}
		_, w, err := find(tx, by, slug, which)
		if err != nil {
			return err
		}
		if err := jobs.Queue(tx, Job, int64(which), tx.Now()); err != nil {
			return err
		}
		return a.Log(tx, community.Event{Action: "webhook_adopted", Detail: w.host()})
	})
}
