package offer

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bew"
)

// Intact is true of a trade t that has every bew that it named. Any other has ended.
const Intact = `t.bews = (SELECT COUNT(*) FROM trade_bews WHERE trade_id = t.id)`

// StartTrade stores a trade with nothing in it yet.
func StartTrade(tx *db.Tx, first, second id.Player) (trade id.Trade, err error) {
	err = tx.Row(`
		INSERT INTO trades (first_id, second_id, revision, bews, first_goods, second_goods,
			first_confirmed, second_confirmed, expires_at)
		VALUES ($1, $2, 0, 0, '{}', '{}', 0, 0, 0) RETURNING id`, first, second).Scan(&trade)
	return trade, err
}

// ReviseTrade stores a new revision of a trade, which nobody has confirmed. What each side gives besides bews is stored as JSON.
func ReviseTrade[Extras any](tx *db.Tx, trade id.Trade, revision int, bews []bew.ID, extras [2]Extras) error {
	if err := tx.Exec(`DELETE FROM trade_bews WHERE trade_id = $1`, trade); err != nil {
		return err
	}
	for _, which := range bews {
		if err := tx.Exec(`INSERT INTO trade_bews (trade_id, bew_id) VALUES ($1, $2)`, trade, which.String()); err != nil {
			return err
		}
	}
	return tx.Exec(`
		UPDATE trades SET revision = $2, bews = $3, first_goods = $4, second_goods = $5,
			first_confirmed = 0, second_confirmed = 0, expires_at = $6
		WHERE id = $1`, trade, revision, len(bews), db.JSON(&extras[0]), db.JSON(&extras[1]), tx.Now().Add(bew.OfferLifetime))
}

// ConfirmTrade stores that the first side (0) or the second (1) agrees to a revision.
func ConfirmTrade(tx *db.Tx, trade id.Trade, side, revision int) error {
	return tx.Exec(`UPDATE trades SET `+[]string{"first", "second"}[side]+`_confirmed = $2 WHERE id = $1`, trade, revision)
}

// DeleteTrade ends one trade.
func DeleteTrade(tx *db.Tx, trade id.Trade) error {
	return tx.Exec(`DELETE FROM trades WHERE id = $1`, trade)
}

// DeleteTradesOf ends all of a player's trades.
func DeleteTradesOf(tx *db.Tx, who id.Player) error {
	return tx.Exec(`DELETE FROM trades WHERE first_id = $1 OR second_id = $1`, who)
}

// CountOpenTrades deletes the trades that a player started and that have ended, and counts the rest.
func CountOpenTrades(tx *db.Tx, first id.Player) (open int, err error) {
	err = tx.Exec(`DELETE FROM trades AS t WHERE first_id = $1 AND (expires_at <= $2 OR NOT `+Intact+`)`, first, tx.Now())
	if err != nil {
		return 0, err
	}
	err = tx.Row(`SELECT COUNT(*) FROM trades WHERE first_id = $1`, first).Scan(&open)
	return open, err
}
