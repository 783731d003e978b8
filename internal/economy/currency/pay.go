package currency

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// A Game holds the fields of a result that its payouts depend on.
type Game struct {
	Access   community.Access
	Board    id.Board
	Versus   bool
	Result   id.Result
	Revision int
	// ApprovedAt is the time of the first approval, by which everything is computed.
	ApprovedAt time.Time
	Players    []id.Player
	Finishes   []match.Finish
	// Earlier holds the payouts of the result's earlier settlements.
	Earlier []Payout
}

// A Claim is a game that is to be paid.
type Claim struct {
	Game
	Economy Economy
	// Performances holds what each seat did.
	Performances []payout.Performance
}

// Pays reports whether a settlement pays, given the payouts of the result's earlier ones.
// An edit pays even during a pause, but not if the first settlement did not.
func (e Economy) Pays(edit bool, earlier []Payout) bool {
	if edit {
		return len(earlier) > 0
	}
	return e.Enabled
}

// basis gives what all of a claim's payouts are computed by, and how much of the past counts.
// For an edit, that is as at the first settlement.
func (c Claim) basis() (b Breakdown, before approvalOrder) {
	if len(c.Earlier) > 0 {
		first := c.Earlier[0]
		return Breakdown{Currency: c.Economy.Currency, Rates: first.Rates, Day: first.Day}, approvalOrder{c.ApprovedAt, c.Result}
	}
	b = Breakdown{Currency: c.Economy.Currency, Rates: c.Economy.Rates, Day: payout.Day(c.ApprovedAt, c.Access.Zone())}
	return b, approvalOrder{time.UnixMilli(math.MaxInt64), 0}
}

// Pay pays each seat of each claim, in order, and gives each claim's payouts. The claims
// are either first settlements of this moment, or a single edit.
func Pay(tx *db.Tx, claims ...Claim) ([][]Payout, error) {
	past, err := loadPast(tx, claims)
	if err != nil {
		return nil, err
	}
	payouts := make([][]Payout, len(claims))
	for i, c := range claims {
		payouts[i] = c.compute(past)
	}
	return payouts, storePayouts(tx, claims, payouts)
}

// compute works out a claim's payouts, and adds them to the past of the next claim.
func (c Claim) compute(past past) []Payout {
	basis, _ := c.basis()
	met := past.meet(c.meetings())
	payouts := make([]Payout, len(c.Players))
	for seat, who := range c.Players {
		m := past.members[member{c.Access.ID, who}]
		p := Payout{
			Result: c.Result, Revision: c.Revision, Player: who, CurrentPlayer: who, Status: InEffect, Breakdown: basis,
			community: c.Access.ID, approvedAt: c.ApprovedAt, rival: met[who].rival,
		}
		p.Performance, p.Resets = c.Performances[seat], m.resets
		p.Past = payout.Past{Meetings: met[who].count, Earned: m.earnedToday}
		if p.NoPayReason = c.whyNoPay(c.Economy.Settings, who, m.eligibility); p.NoPayReason == "" {
			if c.won(seat) {
				p.Past.Wins = 1 + min(m.streak(), p.Rates.MaxWins())
			}
			p.Lines = p.Rates.Compute(p.Performance, p.Past)
		}
		m.earnedToday += p.Total()
		if c.Versus {
			p.won = new(c.won(seat))
			m.outcomes = slices.Insert(m.outcomes, 0, *p.won)
		}
		payouts[seat] = p
	}
	return payouts
}

func (g Game) won(seat int) bool {
	return g.Versus && match.Decide(g.Finishes[seat].Place, match.Last(g.Finishes)) == match.Won
}

// storePayouts posts the transfers, and fills in their ids.
func storePayouts(tx *db.Tx, claims []Claim, payouts [][]Payout) error {
	var all []*Payout
	var postings []*ledger.Posting
	var meetings []meeting
	earned := map[memberDay]money.Amount{}
	for i, c := range claims {
		meetings = append(meetings, c.meetings()...)
		for seat, p := range payouts[i] {
			all = append(all, &payouts[i][seat])
			postings = append(postings, c.posting(tx, p, ledger.Transfer{Amount: p.Total(), Reason: ledger.Payout}))
			earned[p.memberDay()] += p.Total()
		}
	}
	if err := ledger.PostAll(tx, postings...); err != nil {
		return err
	}
	for i, p := range all {
		p.Transfer = postings[i].ID
	}
	if err := insertMeetings(tx, meetings); err != nil {
		return err
	}
	if err := addToDays(tx, earned); err != nil {
		return err
	}
	return db.Insert(tx, `payouts (`+payoutColumns+`, total)`, all, func(p **Payout) []any {
		return append((*p).fields(), (*p).Total())
	}, "")
}

// posting is the transfer of a payout, or of its reversal.
func (g Game) posting(tx *db.Tx, p Payout, t ledger.Transfer) *ledger.Posting {
	t.Source, t.Destination = ledger.Mint, ledger.Wallet(p.CurrentPlayer)
	t.Cause = ledger.Cause(string(t.Reason), int64(p.Result), int64(p.Revision), int64(p.Player))
	return ledger.Book{Tx: tx, Currency: g.Access.ID, By: g.Access.Actor}.Posting(t)
}

func (p Payout) memberDay() memberDay { return memberDay{p.community, p.Player, p.Day} }

// addToDays counts amounts toward their daily caps.
func addToDays(tx *db.Tx, amounts map[memberDay]money.Amount) error {
	maps.DeleteFunc(amounts, func(_ memberDay, amount money.Amount) bool { return amount == 0 })
	return db.Insert(tx, `payout_days (community_id, player_id, day, earned)`, slices.Collect(maps.Keys(amounts)),
		func(d *memberDay) []any { return []any{d.community, d.player, d.day, amounts[*d]} },
		`ON CONFLICT (community_id, player_id, day) DO UPDATE SET earned = payout_days.earned + excluded.earned`)
}
