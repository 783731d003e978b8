package collection

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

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

// Intact is true of a trade t that has every bew that it named. Any other has ended.
const Intact = `t.bews = (SELECT COUNT(*) FROM trade_bews WHERE trade_id = t.id)`

// TellTraders comes before a bew leaves its trades, which ends them. It tells both players of each.
func TellTraders(tx *db.Tx, b Bew, why Departure) error {
	pairs, err := db.All(tx, func(p *[2]id.Player) []any { return []any{&p[0], &p[1]} }, `
		SELECT t.first_id, t.second_id FROM trade_bews o JOIN trades t ON t.id = o.trade_id
		WHERE o.bew_id = $1 AND t.expires_at > $2 AND `+Intact, b.ID.String(), tx.Now())
	if err != nil {
		return err
	}
	event := notification.Event{Kind: notification.TradeEnded, Detail: b.Name}.Nest("Cause", i18n.M("bew.departure."+string(why)))
	for _, pair := range pairs {
		for i, player := range pair {
			event.Other = pair[1-i]
			if err := notification.Send(tx, event, 0, player); err != nil {
				return err
			}
		}
	}
	return nil
}

// remove ends a bew's life.
func remove(tx *db.Tx, b Bew, why Departure) error {
	if err := TellTraders(tx, b, why); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM bews WHERE id = $1`, b.ID.String())
}
