// Package wallet keeps each player's rewbs, and is the way into every operation
// of the game: it is where the operator's switches are read.
//
// A wallet is made by its owner's first move, with the starting rewbs and the
// prizes of the levels reached so far. Until then those are only shown, so a
// player who never plays costs the ledger nothing.
package wallet

import (
	"cmp"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/site/settings"
)

// Currency is what the ledger calls rewbs.
const Currency id.Community = 0

// The refusals of the operator's switches.
var (
	ErrOff        = apperr.Conflict("rewbs_off")
	ErrTradingOff = apperr.Conflict("trading_off")
)

// RequireOn refuses everything while the game is off.
func RequireOn(tx *db.Tx) error {
	settings, err := settings.Load(tx)
	if err == nil && settings.RewbsOff {
		return ErrOff
	}
	return err
}

// RequirePlayer refuses an actor who cannot play now. It writes nothing.
func RequirePlayer(tx *db.Tx, by actor.Actor) error {
	return cmp.Or(RequireOn(tx), by.RequirePlayer(actor.Rewbs))
}

// A Wallet is one player's rewbs, as one actor moves them. Its owner is locked.
type Wallet struct {
	Player id.Player
	book   ledger.Book
}

// Authorize starts an operation that changes the game: it locks the actor, and any
// others whom it concerns, and gives the actor's wallet. Boards are locked before it.
func Authorize(tx *db.Tx, by actor.Actor, others ...id.Player) (Wallet, error) {
	if err := RequirePlayer(tx, by); err != nil {
		return Wallet{}, err
	}
	if err := player.Lock(tx, append(others, by.Player)); err != nil {
		return Wallet{}, err
	}
	// Asked under the lock, since a merge or a deletion may just have ended.
	var present bool
	if _, err := tx.Row(`SELECT nickname IS NOT NULL AND NOT regular FROM players WHERE id = $1`, by.Player).
		Find(&present); err != nil || !present {
		return Wallet{}, cmp.Or(err, error(actor.ErrNotAPlayer))
	}
	return Open(tx, by, by.Player)
}

// Open gives the wallet of a player who is locked, and makes it if need be.
func Open(tx *db.Tx, by actor.Actor, owner id.Player) (Wallet, error) {
	p := Wallet{owner, ledger.Book{Tx: tx, Currency: Currency, By: by}}
	made, err := tx.Changed(`INSERT INTO purses (player_id, level, moves) VALUES ($1, 1, 0) ON CONFLICT DO NOTHING`, owner)
	if err != nil || !made {
		return p, err
	}
	if err := p.Earn(bew.StartingRewbs, ledger.Welcome, ""); err != nil {
		return p, err
	}
	return p, SettleLevel(tx, owner)
}

// Earn pays the owner. A negative amount takes back, into debt if the reason allows.
func (p Wallet) Earn(amount money.Amount, reason ledger.Reason, note string) error {
	return p.post(ledger.Transfer{
		Source: ledger.Mint, Destination: ledger.Wallet(p.Player), Amount: amount, Reason: reason, Note: note,
	})
}

// Spend charges the owner, or refuses with the price and the balance.
func (p Wallet) Spend(price money.Amount, reason ledger.Reason, note string) error {
	return p.pay(ledger.Sink, price, reason, note)
}

// Pay moves rewbs to another player, who is locked.
func (p Wallet) Pay(to id.Player, amount money.Amount, reason ledger.Reason, note string) error {
	if _, err := Open(p.book.Tx, p.book.By, to); err != nil {
		return err
	}
	return p.pay(ledger.Wallet(to), amount, reason, note)
}

// Require refuses an amount that the owner could not pay.
func (p Wallet) Require(amount money.Amount) error {
	balance, err := p.Balance()
	if err != nil {
		return err
	}
	return RequireAffordable(amount, balance)
}

// RequireAffordable refuses a price above a balance.
func RequireAffordable(price, balance money.Amount) error {
	if price > 0 && balance < price {
		return ErrTooFew.Int("Amount", int(price)).Int("Balance", int(balance))
	}
	return nil
}

// ErrTooFew refuses a price above the balance.
var ErrTooFew = apperr.Conflict("too_few_rewbs")

func (p Wallet) pay(to ledger.Account, amount money.Amount, reason ledger.Reason, note string) error {
	if err := p.Require(amount); err != nil {
		return err
	}
	return p.post(ledger.Transfer{Source: ledger.Wallet(p.Player), Destination: to, Amount: amount, Reason: reason, Note: note})
}

func (p Wallet) post(t ledger.Transfer) error {
	if t.Amount == 0 {
		return nil
	}
	var move int64
	if err := p.book.Tx.Row(`UPDATE purses SET moves = moves + 1 WHERE player_id = $1 RETURNING moves`, p.Player).
		Scan(&move); err != nil {
		return err
	}
	t.Cause = ledger.Cause("rewbs", int64(p.Player), move)
	_, err := p.book.Post(t)
	return err
}

// Balance is what the wallet holds.
func (p Wallet) Balance() (money.Amount, error) { return p.book.Balance(p.Player) }

// Balance is what a player has, or will find in their wallet when it is made.
func Balance(tx *db.Tx, owner id.Player) (money.Amount, error) {
	var balance money.Amount
	var made, regular bool
	err := tx.Row(`
		SELECT COALESCE(w.balance, 0), w.player_id IS NOT NULL, p.regular FROM players p
		LEFT JOIN wallets w ON w.currency = 0 AND w.player_id = p.id WHERE p.id = $1`, owner).Scan(&balance, &made, &regular)
	if err != nil || made || regular {
		return balance, err
	}
	level, err := xptotal.Level(tx, owner)
	return bew.StartingRewbs + prizesThrough(level), err
}

// Rival finds someone to play or deal with, other than the actor.
func Rival(tx *db.Tx, by actor.Actor, nickname string) (player.Player, error) {
	p, err := player.ByNickname(tx, nickname)
	switch {
	case err != nil:
	case p.ID == by.Player:
		err = apperr.Invalid("rewbs_oneself")
	case p.Regular:
		err = apperr.Invalid("rewbs_regular").With("Name", p.Nickname)
	case p.Suspended:
		err = player.ErrUnknown.With("Name", p.Nickname)
	}
	return p, apperr.At("nickname", err)
}
