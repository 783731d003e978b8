package ledger

import (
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
	for _, p := range postings {
		p.queueAdd(tx, p.Source, -p.Amount, &p.SourceAfter)
		p.queueAdd(tx, p.Destination, p.Amount, &p.DestinationAfter)
	}
	ids, err := db.NewIDs[int64](tx, "transfers", len(postings)) // whose answer comes after those that were queued
	if err != nil {
		return err
	}
	for i, p := range postings {
		if err := p.checkBalances(); err != nil {
			return err
		}
		p.ID = ids[i]
	}
	if err := addToDays(tx, postings); err != nil {
		return err
	}
	return db.Insert(tx, `transfers (`+columns+`, id, currency)`, postings, func(p **Posting) []any {
		return append((*p).fields(), (*p).ID, (*p).currency)
	}, "")
}

// queueAdd changes a balance in one statement, so that no lock need come first.
func (p *Posting) queueAdd(tx *db.Tx, to Account, amount money.Amount, after *money.Amount) {
	if to < 0 {
		return
	}
	if log := effect.Of(tx); log != nil && p.currency != 0 { // which is rewbs
		log.Balances[id.Player(to)] += amount
	}
	db.Queue(tx, db.Single, func(balance money.Amount) { *after = balance }, `
		INSERT INTO wallets (currency, player_id, balance) VALUES ($1, $2, $3)
		ON CONFLICT (currency, player_id) DO UPDATE SET balance = wallets.balance + $3 RETURNING balance`,
		p.currency, to, amount)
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
