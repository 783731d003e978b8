package currency

import (
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// A Payout is what one settlement paid one seat.
// Its JSON is stored in the answers to idempotent requests, so those names stay.
type Payout struct {
	Result   id.Result
	Revision int
	Player   id.Player
	// CurrentPlayer is the player, or whom they have been merged into.
	CurrentPlayer id.Player `json:"Heir"`
	// Transfer is zero if nothing was paid.
	Transfer int64
	Status   PayoutStatus `json:"Fate"`
	Breakdown

	community  id.Community
	approvedAt time.Time
	rival      id.Player
	won        *bool
}

// A PayoutStatus is what has become of a payout.
type PayoutStatus string

// The statuses.
const (
	InEffect  PayoutStatus = "stands"
	TakenBack PayoutStatus = "taken_back"
	// Waived is for a result that was reversed after an admin had reset the balance.
	Waived PayoutStatus = "waived"
)

// Breakdown is all that went into a payout, and its lines. It is stored as JSON.
type Breakdown struct {
	Currency    string             `json:"currency"`
	Rates       payout.Rates       `json:"terms"`
	Performance payout.Performance `json:"feat,omitzero"`
	// Past counts no further than makes a difference.
	Past  payout.Past  `json:"past,omitzero"`
	Lines payout.Lines `json:"lines,omitzero"`
	// NoPayReason, unless empty, is why the seat earned nothing.
	NoPayReason NoPayReason `json:"barred,omitempty"`
	// Day is the calendar day whose cap it counts toward.
	Day int `json:"day"`
	// Resets is how often the wallet had been reset before it.
	Resets int `json:"resets,omitempty"`
}

// A NoPayReason is why a seat earns nothing.
type NoPayReason string

// The reasons.
const (
	BoardIsOff     NoPayReason = "board"
	IsRegular      NoPayReason = "regular"
	IsExcluded     NoPayReason = "member"
	NotInServer    NoPayReason = "not_in_server"
	HasWrongRole   NoPayReason = "role"
	AccountTooNew  NoPayReason = "account_too_new"
	WalletWasReset NoPayReason = "reset"
)

// Message describes the reason.
func (r NoPayReason) Message() i18n.Message { return i18n.M("payout.barred." + string(r)) }

// Total is what was paid.
func (b Breakdown) Total() money.Amount { return b.Lines.Total() }

// The columns heir_id, fate and arithmetic hold CurrentPlayer, Status and Breakdown.
const payoutColumns = `result_id, revision, player_id, heir_id, transfer_id, fate, arithmetic, community_id, approved_at, rival_id, won`

func (p *Payout) fields() []any {
	return []any{
		&p.Result, &p.Revision, &p.Player, &p.CurrentPlayer, db.Null(&p.Transfer), &p.Status, db.JSON(&p.Breakdown),
		&p.community, &p.approvedAt, db.Null(&p.rival), &p.won,
	}
}

// EachPayout visits the payouts of results, each result's by revision.
func EachPayout(tx *db.Tx, results []id.Result, visit func(Payout)) error {
	return db.Each(tx, (*Payout).fields, visit,
		`SELECT `+payoutColumns+` FROM payouts WHERE result_id = ANY($1) ORDER BY result_id, revision, player_id`, db.List(results))
}
