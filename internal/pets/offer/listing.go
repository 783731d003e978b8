// Package offer stores which bews are up for sale or in a trade. Package market decides what may be offered,
// and package collection withdraws a bew that leaves its owner.
package offer

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

// List puts a bew up for sale.
func List(tx *db.Tx, which bew.ID, price money.Amount) error {
	return tx.Exec(`INSERT INTO listings (bew_id, price, listed_at) VALUES ($1, $2, $3)`, which.String(), price, tx.Now())
}

// Unlist takes a bew off sale.
func Unlist(tx *db.Tx, which bew.ID) error {
	return tx.Exec(`DELETE FROM listings WHERE bew_id = $1`, which.String())
}

// A Departure is why a bew is no longer its owner's to trade.
type Departure string

// The departures.
const (
	Listed   Departure = "listed"
	Traded   Departure = "traded"
	Released Departure = "released"
	Bred     Departure = "bred"
	Fled     Departure = "fled"
)

// Withdraw takes a bew off sale, and ends every trade that names it. It tells both players of each.
func Withdraw(tx *db.Tx, which bew.ID, name string, why Departure) error {
	pairs, err := db.All(tx, func(p *[2]id.Player) []any { return []any{&p[0], &p[1]} }, `
		SELECT t.first_id, t.second_id FROM trade_bews o JOIN trades t ON t.id = o.trade_id
		WHERE o.bew_id = $1 AND t.expires_at > $2 AND `+Intact, which.String(), tx.Now())
	if err != nil {
		return err
	}
	event := notification.Event{Kind: notification.TradeEnded, Detail: name}.Nest("Cause", i18n.M("bew.departure."+string(why)))
	for _, pair := range pairs {
		for i, player := range pair {
			event.Other = pair[1-i]
			if err := notification.Send(tx, event, 0, player); err != nil {
				return err
			}
		}
	}
	if err := Unlist(tx, which); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM trade_bews WHERE bew_id = $1`, which.String())
}
