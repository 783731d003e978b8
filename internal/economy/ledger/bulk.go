package ledger

import (
	"strconv"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/money"
)

// A Holding is the balance of one wallet.
type Holding struct {
	Player  id.Player
	Balance money.Amount
}

func (h *Holding) fields() []any { return []any{&h.Player, &h.Balance} }

// Holdings reads some of the wallets, by player, from after one.
func (b Book) Holdings(after id.Player, limit int) ([]Holding, error) {
	return db.All(b.Tx, (*Holding).fields,
		`SELECT player_id, balance FROM wallets WHERE currency = $1 AND player_id > $2 ORDER BY player_id LIMIT $3`,
		b.Currency, after, limit)
}

// HoldingsOf reads the wallets that some players have.
func (b Book) HoldingsOf(players []id.Player) ([]Holding, error) {
	return db.All(b.Tx, (*Holding).fields,
		`SELECT player_id, balance FROM wallets WHERE currency = $1 AND player_id = ANY($2)`, b.Currency, db.List(players))
}

// Halve halves positive balances, rounded down. The caller has kept every other writer out since it read them.
func (b Book) Halve(holdings []Holding, cause string) error {
	return b.take(holdings, Transfer{Reason: Halving, Cause: cause}, func(balance money.Amount) money.Amount {
		return max(0, balance-balance/2)
	})
}

// Reset brings balances to zero, as Halve halves them, and counts the reset in each wallet.
func (b Book) Reset(holdings []Holding, cause, note string) error {
	all := func(balance money.Amount) money.Amount { return balance }
	if err := b.take(holdings, Transfer{Reason: Reset, Cause: cause, Note: note}, all); err != nil {
		return err
	}
	players := make([]id.Player, len(holdings))
	for i, h := range holdings {
		players[i] = h.Player
	}
	return b.Tx.Exec(`UPDATE wallets SET resets = resets + 1 WHERE currency = $1 AND player_id = ANY($2)`, b.Currency, db.List(players))
}

// take moves an amount from each wallet to the sink.
func (b Book) take(holdings []Holding, model Transfer, amount func(balance money.Amount) money.Amount) error {
	postings := make([]*Posting, len(holdings))
	for i, h := range holdings {
		t := model
		t.Source, t.Destination, t.Amount, t.Cause = Wallet(h.Player), Sink, amount(h.Balance), Cause(model.Cause, int64(h.Player))
		postings[i] = b.Posting(t)
	}
	return PostAll(b.Tx, postings...)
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

// RequireMergeable refuses pairs of wallets if Merge would refuse one of them, in that order.
func (b Book) RequireMergeable(pairs []player.MergedPair) error {
	var players []id.Player
	for _, pair := range pairs {
		players = append(players, pair.From, pair.Into)
	}
	type wallet struct {
		player  id.Player
		balance money.Amount
	}
	balances := map[id.Player]money.Amount{}
	err := db.Each(b.Tx, func(w *wallet) []any { return []any{&w.player, &w.balance} }, func(w wallet) { balances[w.player] = w.balance },
		`SELECT player_id, balance FROM wallets WHERE currency = $1 AND player_id = ANY($2)`, b.Currency, db.List(players))
	if err != nil {
		return err
	}
	for _, pair := range pairs {
		balances[pair.Into] += balances[pair.From]
		if sum := balances[pair.Into]; sum < -MaxBalance || sum > MaxBalance {
			return ErrTooLarge.Int("Limit", int(MaxBalance))
		}
	}
	return nil
}

// Cause names an event by its kind and the numbers that tell it from others.
func Cause(kind string, numbers ...int64) string {
	for _, n := range numbers {
		kind += ":" + strconv.FormatInt(n, 10)
	}
	return kind
}
