package notification

import (
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// More kinds that concern real money. The last two are for the operators.
const (
	PaymentHeld         Kind = "payment_held"
	PaymentLeftDebt     Kind = "payment_left_debt"
	SalesKeyRefused     Kind = "sales_key_refused"
	SalesRequestRefused Kind = "sales_request_refused"
)

// WarnOperators tells the operators of a lasting problem, unless they have been told of its kind within a day.
func WarnOperators(tx *db.Tx, event Event) error {
	untold, err := db.Column[id.Player](tx, `
		SELECT id FROM players p WHERE operator
		AND NOT EXISTS (SELECT 1 FROM notices n WHERE n.player_id = p.id AND n.kind = $1 AND n.at > $2)`,
		event.Kind, tx.Now().Add(-24*time.Hour))
	if err != nil {
		return err
	}
	return Send(tx, event, 0, untold...)
}
