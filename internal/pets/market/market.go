// Package market moves bews, cards and rewbs between players: by trade, by sale
// and by gift. Nothing is held aside for an offer; what it names is checked again,
// under both players' locks, when it changes hands.
package market

import (
	"cmp"
	"context"
	"fmt"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/site/settings"
)

// Service holds the operations of the market.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

func requireOpen(tx *db.Tx) error {
	if err := wallet.RequireOn(tx); err != nil {
		return err
	}
	settings, err := settings.Load(tx)
	if err != nil {
		return err
	}
	if settings.TradingOff {
		return wallet.ErrTradingOff
	}
	return nil
}

// requireEstablished keeps fresh accounts from pouring their starting rewbs into another.
func requireEstablished(tx *db.Tx, who id.Player) error {
	total, err := xp.Total(tx, who)
	if err != nil {
		return err
	}
	days, err := xp.DaysPlayed(tx, who)
	if err != nil || leveling.Level(total) >= bew.TradeLevel && days >= bew.TradeDays {
		return err
	}
	p, err := player.ByID(tx, who)
	return cmp.Or(err, error(apperr.Conflict("trading_locked").With("Name", p.Nickname).
		Int("NeedLevel", bew.TradeLevel).Int("NeedDays", bew.TradeDays).Int("Level", leveling.Level(total)).Int("Days", days)))
}

func admit(tx *db.Tx, by actor.Actor) error {
	if err := cmp.Or(requireOpen(tx), by.RequirePlayer(actor.Rewbs)); err != nil {
		return err
	}
	return requireEstablished(tx, by.Player)
}

// Admit refuses an actor who could not trade, send or use the market now, and says why.
func (s *Service) Admit(ctx context.Context, by actor.Actor) error {
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) { return true, admit(tx, by) })
	return err
}

// AdmitWith is Admit for a trade with one player, who must be able to trade too.
func (s *Service) AdmitWith(ctx context.Context, by actor.Actor, nickname string) error {
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (player.Player, error) { return partner(tx, by, nickname) })
	return err
}

func partner(tx *db.Tx, by actor.Actor, nickname string) (player.Player, error) {
	if err := admit(tx, by); err != nil {
		return player.Player{}, err
	}
	other, err := wallet.Rival(tx, by, nickname)
	if err != nil {
		return other, err
	}
	return other, apperr.At("nickname", requireEstablished(tx, other.ID))
}

func authorize(tx *db.Tx, by actor.Actor, others ...id.Player) (wallet.Wallet, error) {
	if err := admit(tx, by); err != nil {
		return wallet.Wallet{}, err
	}
	return collection.Authorize(tx, by, others...)
}

// Send gives some of the actor's rewbs to a player, and answers with what is left.
func (s *Service) Send(ctx context.Context, by actor.Actor, nickname string, amount money.Amount) (money.Amount, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (money.Amount, error) {
		if err := admit(tx, by); err != nil {
			return 0, err
		}
		to, err := wallet.Rival(tx, by, nickname)
		if err := cmp.Or(err, amount.Check("amount")); err != nil {
			return 0, err
		}
		p, err := authorize(tx, by, to.ID)
		if err != nil {
			return 0, err
		}
		to, err = wallet.Rival(tx, by, nickname) // as they are under the lock
		if err != nil {
			return 0, err
		}
		if err := p.Pay(to.ID, amount, ledger.Gift, ""); err != nil {
			return 0, apperr.At("amount", err)
		}
		balance, err := p.Balance()
		if err != nil {
			return balance, err
		}
		return balance, notification.Send(tx,
			notification.Event{Kind: notification.RewbsReceived, Other: p.Player, Detail: fmt.Sprint(amount)}, p.Player, to.ID)
	})
}

// Merge ends the trades of a player who is merged into another. Their listings follow their bews.
func Merge(tx *db.Tx, from, _ id.Player) error { return Erase(tx, from) }

// Erase ends a player's trades.
func Erase(tx *db.Tx, who id.Player) error {
	return offer.DeleteTradesOf(tx, who)
}

// Audit reports each bew that is on offer in a trade of which its owner is no part,
// or that is for sale while in a trade or a team.
func Audit(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	type row struct {
		spelling string
		owner    id.Player
	}
	rows, err := db.All(tx, func(r *row) []any { return []any{&r.spelling, &r.owner} }, `
		SELECT b.id, b.owner_id FROM trade_bews o JOIN trades t ON t.id = o.trade_id JOIN bews b ON b.id = o.bew_id
		WHERE b.owner_id NOT IN (t.first_id, t.second_id)
		UNION SELECT b.id, b.owner_id FROM listings l JOIN bews b ON b.id = l.bew_id
		WHERE b.place > 0 OR EXISTS (SELECT 1 FROM trade_bews WHERE bew_id = b.id) ORDER BY 1`)
	for _, r := range rows {
		report(r.owner, i18n.M("audit.offer").With("ID", r.spelling))
	}
	return err
}
