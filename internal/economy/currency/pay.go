package currency

import (
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// A Game is a result as the economy sees it.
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

func (g Game) book(tx *db.Tx) ledger.Book {
	return ledger.Book{Tx: tx, Currency: g.Access.ID, By: g.Access.Actor}
}

// Pay pays each seat of a game for its performance, which it asks for only if the game
// pays at all. An edit is computed by the rates of the first settlement, even
// during a pause, and pays nothing if that did not.
func Pay(tx *db.Tx, e Economy, g Game, edit bool, performanceOf func(seat int) (payout.Performance, error)) ([]Payout, error) {
	if edit && len(g.Earlier) == 0 || !edit && !e.Enabled {
		return nil, nil
	}
	model := Breakdown{Currency: e.Currency, Rates: e.Rates, Day: payout.Day(g.ApprovedAt, g.Access.Zone())}
	before := approvalOrder{time.UnixMilli(math.MaxInt64), 0}
	if edit {
		model.Rates, model.Day, before = g.Earlier[0].Rates, g.Earlier[0].Day, approvalOrder{g.ApprovedAt, g.Result}
	}
	if err := player.Lock(tx, g.Players); err != nil {
		return nil, err
	}
	met, err := g.countMeetings(tx, before)
	if err != nil {
		return nil, err
	}
	payouts := make([]Payout, len(g.Players))
	for i, who := range g.Players {
		p := Payout{
			Result: g.Result, Revision: g.Revision, Player: who, CurrentPlayer: who, Status: InEffect, Breakdown: model,
			community: g.Access.ID, approvedAt: g.ApprovedAt, rival: met[who].rival,
		}
		if g.Versus {
			p.won = new(match.Decide(g.Finishes[i].Place, match.Last(g.Finishes)) == match.Won)
		}
		p.Past.Meetings = met[who].count
		if p.Performance, err = performanceOf(i); err != nil {
			return nil, err
		}
		if err := g.calculate(tx, e.Settings, &p, before); err != nil {
			return nil, err
		}
		if p.Transfer, err = g.postTransfer(tx, p, ledger.Transfer{Amount: p.Total(), Reason: ledger.Payout}); err != nil {
			return nil, err
		}
		payouts[i] = p
	}
	return payouts, db.Insert(tx, `payouts (`+payoutColumns+`, total)`, payouts, func(p *Payout) []any {
		return append(p.fields(), p.Total())
	}, "")
}

// calculate reads a member's past, in a bounded number of rows, and fills in the lines.
func (g Game) calculate(tx *db.Tx, s Settings, p *Payout, before approvalOrder) error {
	var who eligibility
	err := tx.Row(`
		SELECT p.regular, p.discord_id, `+auth.HasPasswordColumn+`, m.role, m.presence, m.server_roles,
			COALESCE((SELECT resets FROM wallets WHERE currency = $1 AND player_id = $2), 0),
			COALESCE((SELECT earned FROM payout_days WHERE community_id = $1 AND player_id = $2 AND day = $3), 0)
		FROM players p CROSS JOIN members m WHERE p.id = $2 AND m.community_id = $1 AND m.player_id = $2`,
		g.Access.ID, p.Player, p.Day).
		Scan(&who.regular, db.Null(&who.discordID), &who.hasPassword, &who.role,
			&who.presence, db.JSON(&who.serverRoles), &p.Resets, &p.Past.Earned)
	if p.NoPayReason = g.whyNoPay(s, p.Player, who); err != nil || p.NoPayReason != "" {
		return err
	}
	if p.won != nil && *p.won {
		streak, err := db.Column[bool](tx, `
			SELECT won FROM payouts WHERE community_id = $1 AND heir_id = $2 AND won IS NOT NULL AND fate = 'stands'
				AND (approved_at, result_id) < ($3, $4)
			ORDER BY approved_at DESC, result_id DESC LIMIT $5`, g.Access.ID, p.Player, before.at, before.result, p.Rates.MaxWins())
		if err != nil {
			return err
		}
		p.Past.Wins = 1 + slices.Index(append(streak, false), false)
	}
	p.Lines = p.Rates.Compute(p.Performance, p.Past)
	return nil
}

// An eligibility is what decides whether a member earns.
type eligibility struct {
	regular, hasPassword bool
	discordID, role      string
	presence             community.Presence
	serverRoles          []string
}

// hasAny takes roles of the community and of its server alike.
func (e eligibility) hasAny(roles []string) bool {
	return slices.ContainsFunc(roles, func(role string) bool { return role == e.role || slices.Contains(e.serverRoles, role) })
}

// MinAccountAge is how old a Discord account must be to earn. In a club with no
// server, a player with a password earns at once.
const MinAccountAge = 7 * 24 * time.Hour

func (g Game) whyNoPay(s Settings, who id.Player, e eligibility) NoPayReason {
	ofServer := g.Access.DiscordServer != ""
	switch {
	case slices.Contains(s.ExcludedBoards, g.Board):
		return BoardIsOff
	case e.regular:
		return IsRegular
	case slices.Contains(s.ExcludedMembers, who):
		return IsExcluded
	case ofServer && (e.discordID == "" || e.presence == community.OutOfServer):
		return NotInServer
	case e.hasAny(s.ExcludedRoles), len(s.RequiredRoles) > 0 && !e.hasAny(s.RequiredRoles):
		return HasWrongRole
	case e.discordID != "" && (ofServer || !e.hasPassword) &&
		g.ApprovedAt.Sub(player.DiscordAccountMade(e.discordID)) < MinAccountAge:
		return AccountTooNew
	case slices.ContainsFunc(g.Earlier, func(p Payout) bool { return p.CurrentPlayer == who && p.Status == Waived }):
		return ResetSince // or an edit would pay again what the reset took
	default:
		return ""
	}
}

// postTransfer posts a payout or its reversal, and counts it toward the payout's day.
func (g Game) postTransfer(tx *db.Tx, p Payout, t ledger.Transfer) (int64, error) {
	t.Source, t.Destination = ledger.Mint, ledger.Wallet(p.CurrentPlayer)
	t.Cause = ledger.Cause(string(t.Reason), int64(p.Result), int64(p.Revision), int64(p.Player))
	if err := g.addToDay(tx, p, t.Amount); err != nil {
		return 0, err
	}
	return g.book(tx).Post(t)
}

func (g Game) addToDay(tx *db.Tx, p Payout, amount money.Amount) error {
	if amount == 0 {
		return nil
	}
	return tx.Exec(`
		INSERT INTO payout_days (community_id, player_id, day, earned) VALUES ($1, $2, $3, $4)
		ON CONFLICT (community_id, player_id, day) DO UPDATE SET earned = payout_days.earned + $4`,
		g.Access.ID, p.Player, p.Day, amount)
}

// Reverse takes back exactly what a game's standing payouts paid, into debt if
// need be, and sets their status in g.Earlier.
func Reverse(tx *db.Tx, g Game) error {
	if !slices.ContainsFunc(g.Earlier, func(p Payout) bool { return p.Status == InEffect }) {
		return nil
	}
	if err := player.Lock(tx, g.Players); err != nil {
		return err
	}
	if err := g.deleteMeetings(tx); err != nil {
		return err
	}
	for i := range g.Earlier {
		if p := &g.Earlier[i]; p.Status == InEffect {
			if err := g.reverse(tx, p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g Game) reverse(tx *db.Tx, p *Payout) error {
	var resets int
	_, err := tx.Row(`SELECT resets FROM wallets WHERE currency = $1 AND player_id = $2`, g.Access.ID, p.Player).Find(&resets)
	if err != nil {
		return err
	}
	if resets > p.Resets {
		p.Status, err = Waived, g.addToDay(tx, *p, -p.Total())
	} else {
		p.Status = TakenBack
		_, err = g.postTransfer(tx, *p, ledger.Transfer{Amount: -p.Total(), Reason: ledger.Reversal, Undoes: p.Transfer})
	}
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE payouts SET fate = $4 WHERE result_id = $1 AND revision = $2 AND player_id = $3`,
		p.Result, p.Revision, p.Player, p.Status)
}
