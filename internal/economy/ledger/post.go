package ledger

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/money"
)

// Post makes a transfer and gives its id. A negative amount goes the other way,
// and zero is no transfer.
func (b Book) Post(t Transfer) (transfer int64, err error) {
	p := b.Posting(t)
	err = PostAll(b.Tx, p)
	return p.ID, err
}

// A Posting is a transfer that is about to be made in a book.
type Posting struct {
	Transfer
	currency id.Community
}

// Posting prepares a transfer for PostAll.
func (b Book) Posting(t Transfer) *Posting {
	if t.Amount < 0 {
		t.Source, t.Destination, t.Amount = t.Destination, t.Source, -t.Amount
	}
	t.At, t.By = b.Tx.Now(), b.By.Sign()
	return &Posting{t, b.Currency}
}

// PostAll is Post for many transfers, in order. It fills in their ids and balances.
func PostAll(tx *db.Tx, postings ...*Posting) error {
	postings = slices.DeleteFunc(slices.Clone(postings), func(p *Posting) bool { return p.Amount == 0 })
	if len(postings) == 0 {
		return nil
	}
	balances, err := addToWallets(tx, postings)
	if err != nil {
		return err
	}
	ids, err := db.NewIDs[int64](tx, "transfers", len(postings)) // whose answer comes after the balances
	if err != nil {
		return err
	}
	for i, p := range postings {
		p.ID = ids[i]
		p.SourceAfter, p.DestinationAfter = balances.add(p.currency, p.Source, -p.Amount), balances.add(p.currency, p.Destination, p.Amount)
		if err := p.checkBalances(); err != nil {
			return err
		}
	}
	if err := addToDays(tx, postings); err != nil {
		return err
	}
	return db.Insert(tx, `transfers (`+columns+`, id, currency)`, postings, func(p **Posting) []any {
		return append((*p).fields(), (*p).ID, (*p).currency)
	}, "")
}

type walletKey struct {
	currency id.Community
	account  Account
}

// walletAmounts holds an amount for each of some wallets.
type walletAmounts map[walletKey]money.Amount

// add gives a wallet's new amount. Other accounts have none.
func (w walletAmounts) add(currency id.Community, to Account, amount money.Amount) money.Amount {
	if to < 0 {
		return 0
	}
	w[walletKey{currency, to}] += amount
	return w[walletKey{currency, to}]
}

// addToWallets changes balances in one statement, so that no lock need come first.
// After the next flush, its answer holds each balance as it was before.
func addToWallets(tx *db.Tx, postings []*Posting) (before walletAmounts, err error) {
	changes := walletAmounts{}
	for _, p := range postings {
		changes.add(p.currency, p.Source, -p.Amount)
		changes.add(p.currency, p.Destination, p.Amount)
	}
	// In one order, so that two servers' batches cannot wait for each other.
	wallets := slices.SortedFunc(maps.Keys(changes), func(a, b walletKey) int {
		return cmp.Or(cmp.Compare(a.currency, b.currency), cmp.Compare(a.account, b.account))
	})
	err = db.Insert(tx, `wallets (currency, player_id, balance)`, wallets,
		func(w *walletKey) []any { return []any{w.currency, w.account, changes[*w]} },
		`ON CONFLICT (currency, player_id) DO UPDATE SET balance = wallets.balance + excluded.balance`)
	before = walletAmounts{}
	for _, w := range wallets {
		if log := effect.Of(tx); log != nil && w.currency != 0 { // which is rewbs
			log.Balances[id.Player(w.account)] += changes[w]
		}
		db.Lookup(tx, db.Single, func(balance money.Amount) { before[w] = balance - changes[w] },
			`SELECT balance FROM wallets WHERE currency = $1 AND player_id = $2`, w.currency, w.account)
	}
	return before, err
}

func (t Transfer) checkBalances() error {
	switch {
	case t.SourceAfter < 0 && !t.Reason.overdraws():
		return ErrTooLow.Int("Amount", int(t.Amount)).Int("Balance", int(t.SourceAfter+t.Amount))
	case t.SourceAfter < -MaxBalance || t.DestinationAfter > MaxBalance:
		return ErrTooLarge.Int("Limit", int(MaxBalance))
	default:
		return nil
	}
}
