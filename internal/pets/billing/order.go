package billing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
)

// A Provider takes payments.
type Provider string

// The providers.
const (
	ViaStripe  Provider = "stripe"
	ViaDiscord Provider = "discord"
)

// A Status is where an order stands.
type Status string

// The statuses. The last four are a subscription's.
const (
	Open      Status = "open"    // the buyer is at the checkout
	Waiting   Status = "waiting" // for a voucher or a transfer to be paid
	Paid      Status = "paid"
	Failed    Status = "failed"
	Abandoned Status = "abandoned"
	Held      Status = "held" // paid otherwise than it was ordered; see Anomaly
	Active    Status = "active"
	Overdue   Status = "overdue" // a renewal has failed, and may be tried again
	Ending    Status = "ending"  // cancelled, at the end of what is paid for
	Ended     Status = "ended"
)

// Name gives the name of the status.
func (s Status) Name() i18n.Message { return i18n.M("order." + string(s)) }

// Running reports whether it is a subscription's that has not ended.
func (s Status) Running() bool { return s == Active || s == Overdue || s == Ending }

// An Order is one player's wish for one bundle. It is stored before they are sent to pay.
type Order struct {
	ID        int64
	Reference string
	Player    id.Player
	// Nickname is empty for a deleted account.
	Nickname string
	Provider Provider
	// Live is false in Stripe's test mode.
	Live   bool
	Bundle Bundle
	Status Status
	At     time.Time
	// Session and Customer are Stripe's, and URL is its checkout.
	Session, Customer, URL string
	// Until is when a subscription renews, or ends.
	Until time.Time
	// Payments are the earliest first.
	Payments []Payment
	// Held are the payments that credited nothing, the earliest first.
	Held []HeldPayment
}

// A HeldPayment differs from what was ordered; see Anomaly.
type HeldPayment struct {
	External string
	At       time.Time
}

// LastPaymentHeld reports whether the latest payment credited nothing. A subscription runs on all the same.
func (o Order) LastPaymentHeld() bool {
	if len(o.Held) == 0 {
		return false
	}
	return len(o.Payments) == 0 || !o.Held[len(o.Held)-1].At.Before(o.Payments[len(o.Payments)-1].At)
}

// A Payment is one that has been credited, and how much of that stands.
type Payment struct {
	// External is the provider's id for it.
	External string
	At       time.Time
	// Returned is what has been refunded, or is disputed.
	Returned price.Amount
	Rewbs    money.Amount
	Packs    int
}

func (o *Order) fields() []any {
	return append(o.Bundle.fields(), &o.ID, &o.Reference, &o.Player, db.Null(&o.Nickname), &o.Provider, &o.Live, &o.Status, &o.At,
		db.Null(&o.Session), &o.Customer, &o.URL, &o.Until)
}

func orders(tx *db.Tx, clause string, args ...any) ([]Order, error) {
	found, err := db.All(tx, (*Order).fields, `
		SELECT b.id, `+bundleColumns+
		`, o.id, reference, player_id, nickname, provider, live, status, at, session, customer, url, until
		FROM orders o JOIN bundles b ON b.id = o.bundle_id JOIN players p ON p.id = o.player_id `+clause, args...)
	ids, index := make([]int64, len(found)), map[int64]*Order{}
	for i := range found {
		ids[i], index[found[i].ID] = found[i].ID, &found[i]
	}
	type row struct {
		order int64
		Payment
	}
	if err != nil {
		return nil, err
	}
	err = db.Each(tx, func(r *row) []any { return []any{&r.order, &r.External, &r.At, &r.Returned, &r.Rewbs, &r.Packs} },
		func(r row) { index[r.order].Payments = append(index[r.order].Payments, r.Payment) }, `
		SELECT order_id, external, at, returned, rewbs, packs FROM payments
		WHERE order_id = ANY($1) ORDER BY at, external`, db.List(ids))
	if err != nil {
		return nil, err
	}
	return found, db.Each(tx, func(r *row) []any { return []any{&r.order, &r.External, &r.At} },
		func(r row) { index[r.order].Held = append(index[r.order].Held, HeldPayment{r.External, r.At}) },
		`SELECT order_id, external, at FROM anomalies WHERE order_id = ANY($1) ORDER BY id`, db.List(ids))
}

// ErrUnknown says that no order has a reference, or none that is the actor's.
var ErrUnknown = apperr.NotFound("order_unknown")

func order(tx *db.Tx, clause string, args ...any) (Order, error) {
	found, err := orders(tx, clause, args...)
	if err != nil || len(found) == 0 {
		return Order{}, cmp.Or(err, error(ErrUnknown))
	}
	return found[0], nil
}

// ordersOf gives a player's orders that may yet change by themselves.
func ordersOf(tx *db.Tx, buyer id.Player) ([]Order, error) {
	return orders(tx, `WHERE player_id = $1 AND status IN ('open', 'waiting', 'active', 'overdue', 'ending') ORDER BY o.id`, buyer)
}

func (o *Order) insert(tx *db.Tx) error {
	return tx.Row(`
		INSERT INTO orders (reference, player_id, provider, live, bundle_id, status, at, url, customer)
		VALUES ($1, $2, $3, $4, $5, $6, $7, '', '')
		RETURNING id`, o.Reference, o.Player, o.Provider, o.Live, o.Bundle.ID, o.Status, o.At).Scan(&o.ID)
}

// History lists the actor's orders, the latest first.
func (s *Service) History(ctx context.Context, by actor.Actor, request pagination.Request) (pagination.Of[Order], error) {
	return s.list(ctx, by.RequirePlayer(actor.Rewbs), request, `WHERE player_id = $3`, by.Player)
}

// Orders lists everyone's for the operator, the latest first.
func (s *Service) Orders(ctx context.Context, by actor.Actor, request pagination.Request) (pagination.Of[Order], error) {
	return s.list(ctx, by.RequireOperator(actor.Read), request, ``)
}

func (s *Service) list(ctx context.Context, refusal error, request pagination.Request,
	where string, args ...any) (pagination.Of[Order], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (pagination.Of[Order], error) {
		request, err := request.Check()
		if err := cmp.Or(refusal, err); err != nil {
			return pagination.Of[Order]{}, err
		}
		found, err := orders(tx, where+` ORDER BY o.id DESC LIMIT $1 OFFSET $2`,
			append([]any{request.Limit + 1, request.Offset}, args...)...)
		return pagination.Cut(request, found), err
	})
}

// Get reads an order as it is stored, for its buyer or the operator.
func (s *Service) Get(ctx context.Context, by actor.Actor, reference string) (Order, error) {
	if err := mayAsk(by); err != nil {
		return Order{}, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) (Order, error) {
		return order(tx, `WHERE reference = $1 AND ($2 OR player_id = $3)`, text.Safe(reference), by.RunsSite(), by.Player)
	})
}

func mayAsk(by actor.Actor) error {
	if by.RunsSite() {
		return by.RequireScope(actor.Rewbs)
	}
	return by.RequirePlayer(actor.Rewbs)
}

// maxAsksOnReturn is how often an order can be read from Stripe before its page stops asking. Stripe allows a small
// account 10,000 reads a month.
const maxAsksOnReturn = 10

// ConfirmOnReturn is Confirm for the page to which a buyer returns, and which they may reload any number of times.
// It stops asking Stripe once the order is paid, or has been read a few times. Events and polls then keep it up to date.
func (s *Service) ConfirmOnReturn(ctx context.Context, by actor.Actor, reference string) (Order, error) {
	o, err := s.Get(ctx, by, reference)
	if err != nil || o.Provider != ViaStripe {
		return s.Confirm(ctx, by, reference)
	}
	asked, err := db.Read(ctx, s.db, func(tx *db.Tx) (asked int, err error) {
		_, err = tx.Row(`SELECT asked FROM orders WHERE id = $1`, o.ID).Find(&asked)
		return asked, err
	})
	if err != nil || o.Status == Paid || asked >= maxAsksOnReturn {
		return o, err
	}
	return s.Confirm(ctx, by, reference)
}

// Confirm asks the provider how an order stands, and credits what that has been
// paid. A Discord purchase goes by its entitlement's id.
func (s *Service) Confirm(ctx context.Context, by actor.Actor, reference string) (Order, error) {
	o, err := s.Get(ctx, by, reference)
	switch {
	case o.Provider == ViaStripe:
		err = s.Reconcile(db.WithoutOnce(ctx), o.ID)
	case s.discord != nil && text.IsDiscordID(reference) && (err == nil || errors.Is(err, ErrUnknown)):
		err = s.askDiscord(db.WithoutOnce(ctx))
	}
	if err != nil {
		return o, err
	}
	return s.Get(ctx, by, reference)
}
