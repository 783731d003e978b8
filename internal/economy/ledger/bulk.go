package ledger

import (
	"strconv"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/money"
)

// Everyone stands for all of a currency's players.
const Everyone id.Player = 0

// Halve halves every positive balance, rounded down. The caller keeps every
// other writer of the currency out.
func (b Book) Halve(cause string) error {
	return b.setBalances(Everyone, Transfer{Reason: Halving, Cause: cause}, func(balance money.Amount) money.Amount {
		return min(balance, balance/2)
	})
}

// Reset brings a balance, or Everyone's, to zero, and counts the reset in the
// wallet and in those that were merged into it.
func (b Book) Reset(player id.Player, cause, note string) error {
	if err := b.setBalances(player, Transfer{Reason: Reset, Cause: cause, Note: note}, func(money.Amount) money.Amount {
		return 0
	}); err != nil {
		return err
	}
	return b.Tx.Exec(`
			UPDATE wallets SET resets = resets + 1 WHERE currency = $1
				AND (CAST($2 AS BIGINT) IN (0, player_id) OR player_id IN (SELECT id FROM players WHERE merged_into = $2))`,
		b.Currency, player)
}

// setBalances moves each wallet to a new balance, against the sink, in few statements.
func (b Book) setBalances(only id.Player, model Transfer, target func(money.Amount) money.Amount) error {
	type wallet struct {
		player  id.Player
		balance money.Amount
	}
	var wallets []wallet
	var transfers []Transfer
	model.At, model.By = b.Tx.Now(), b.By.Sign()
	err := db.Each(b.Tx, func(w *wallet) []any { return []any{&w.player, &w.balance} }, func(w wallet) {
		t, after := model, target(w.balance)
		t.Cause += ":" + strconv.FormatInt(int64(w.player), 10)
		switch {
		case after < w.balance:
			t.Source, t.Destination, t.Amount, t.SourceAfter = Wallet(w.player), Sink, w.balance-after, after
		case after > w.balance:
			t.Source, t.Destination, t.Amount, t.DestinationAfter = Sink, Wallet(w.player), after-w.balance, after
		default:
			return
		}
		wallets, transfers = append(wallets, wallet{w.player, after}), append(transfers, t)
	}, `SELECT player_id, balance FROM wallets WHERE currency = $1 AND CAST($2 AS BIGINT) IN (0, player_id) ORDER BY player_id`,
		b.Currency, only)
	if err != nil {
		return err
	}
	if err := db.Insert(b.Tx, `transfers (`+columns+`, currency)`, transfers, func(t *Transfer) []any {
		return append(t.fields(), b.Currency)
	}, ""); err != nil {
		return err
	}
	return db.Insert(b.Tx, `wallets (currency, player_id, balance)`, wallets, func(w *wallet) []any {
		return []any{b.Currency, w.player, w.balance}
	},
		db.Replacing("currency, player_id", "balance"))
}

// Merge moves one player's balance, or debt, to another.
func (b Book) Merge(from, into id.Player) error {
	balance, err := b.Balance(from)
	if err != nil {
		return err
	}
	_, err = b.Post(Transfer{
		Source: Wallet(from), Destination: Wallet(into), Amount: balance,
		Reason: Merge, Cause: Cause("merge", int64(b.Currency), int64(from)),
	})
	return err
}

// Cause names an event by its kind and the numbers that tell it from others.
func Cause(kind string, numbers ...int64) string {
	for _, n := range numbers {
		kind += ":" + strconv.FormatInt(n, 10)
	}
	return kind
}
