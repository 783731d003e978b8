// Package ledger records every movement of a currency as a transfer from one
// account to another, so that it balances by construction. Nothing in it is
// ever changed: a correction is another transfer.
package ledger

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// An Account is a player's wallet, or one of the three system accounts.
type Account int64

// The system accounts. They store no balance, or every transfer would wait for one row.
const (
	Mint   Account = -1 // what is earned or given comes from here
	Sink   Account = -2 // what is spent goes here
	Escrow Account = -3 // holds leading bids
)

// Wallet is a player's account.
func Wallet(player id.Player) Account { return Account(player) }

// MaxBalance holds on either side of zero, and leaves room above money.Max for what is earned.
const MaxBalance = 1000 * money.Max

// A Reason is why money moved.
type Reason string

// The reasons.
const (
	Payout      Reason = "payout"
	Reversal    Reason = "reversal"
	Adjustment  Reason = "adjustment"
	Reset       Reason = "reset"
	Purchase    Reason = "purchase"
	Refund      Reason = "refund"
	Bid         Reason = "bid"
	BidReturned Reason = "bid_returned"
	BidSpent    Reason = "bid_spent"
	Prestige    Reason = "prestige"
	Halving     Reason = "halving"
	Merge       Reason = "merge"
	Opening     Reason = "opening"
	// Prize is a tournament's, and PrizeReturned takes it back once the placings have changed.
	Prize         Reason = "prize"
	PrizeReturned Reason = "prize_returned"
)

// The reasons that only rewbs move for.
const (
	Welcome    Reason = "welcome"
	Daily      Reason = "daily"
	LevelPrize Reason = "level_prize"
	LevelLost  Reason = "level_lost"
	Withheld   Reason = "withheld"
	Summon     Reason = "summon"
	Breeding   Reason = "breeding"
	Release    Reason = "release"
	Food       Reason = "food"
	Pack       Reason = "pack"
	Cosmetic   Reason = "cosmetic"
	Duel       Reason = "duel"
	Gift       Reason = "gift"
	Trade      Reason = "trade"
	Sale       Reason = "sale"
	// Reward is paid once for something done, and RewardReturned takes back one that a merge finds paid twice.
	Reward         Reason = "reward"
	RewardReturned Reason = "reward_returned"
	// Bought is for real money, and Repaid for when that goes back.
	Bought Reason = "bought"
	Repaid Reason = "repaid"
)

// Name gives the name of the reason.
func (r Reason) Name() i18n.Message { return i18n.M("ledger." + string(r)) }

// overdraws reports whether the reason may leave its source in debt. Spending never does.
func (r Reason) overdraws() bool {
	return slices.Contains([]Reason{Reversal, Merge, Halving, LevelLost, Opening, Withheld, Repaid, PrizeReturned, RewardReturned}, r)
}

// A Transfer is one movement.
type Transfer struct {
	ID                  int64
	Source, Destination Account
	Amount              money.Amount
	Reason              Reason
	// Cause names the event, which can therefore move money only once.
	Cause string
	// Undoes is the transfer that this one reverses, if any.
	Undoes int64
	// Note is an admin's reason, or the name of what was bought.
	Note string
	At   time.Time
	By   actor.Signature
	// These are the balances just after; a system account's are zero.
	SourceAfter, DestinationAfter money.Amount
}

const columns = `source, destination, amount, source_after, destination_after, reason, cause, undoes, note, at, actor_id, actor_name`

func (t *Transfer) fields() []any {
	return []any{
		&t.Source, &t.Destination, &t.Amount, &t.SourceAfter, &t.DestinationAfter, &t.Reason, &t.Cause, db.Null(&t.Undoes),
		&t.Note, &t.At, db.Null(&t.By.Player), &t.By.Through,
	}
}

// A Book is one currency's ledger, as one actor writes in it.
type Book struct {
	Tx       *db.Tx
	Currency id.Community
	By       actor.Actor
}

// The refusals of what would take a balance out of its range.
var (
	ErrTooLow   = apperr.Conflict("balance_too_low")
	ErrTooLarge = apperr.Invalid("balance_too_large")
)

// Balance reads a player's balance.
func (b Book) Balance(player id.Player) (balance money.Amount, err error) {
	_, err = b.Tx.Row(`SELECT balance FROM wallets WHERE currency = $1 AND player_id = $2`, b.Currency, player).Find(&balance)
	return balance, err
}

// Transfers reads a player's transfers, the latest first.
func (b Book) Transfers(player id.Player, limit, offset int) ([]Transfer, error) {
	side := func(column string) string {
		return `SELECT * FROM (SELECT ` + columns +
			`, id FROM transfers WHERE currency = $1 AND ` + column + ` = $2 AND ` + column + ` > 0
			ORDER BY id DESC LIMIT $3) ` + column + `s`
	}
	return db.All(b.Tx, func(t *Transfer) []any { return append(t.fields(), &t.ID) },
		side("source")+` UNION ALL `+side("destination")+` ORDER BY id DESC LIMIT $4 OFFSET $5`,
		b.Currency, player, limit+offset, limit, offset)
}
