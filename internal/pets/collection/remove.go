package collection

import (
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/platform/db"
)

// remove ends a bew's life.
func remove(tx *db.Tx, b Bew, why offer.Departure) error {
	if err := offer.Withdraw(tx, b.ID, b.Name, why); err != nil {
		return err
	}
	if err := recordDeparture(tx, b.ID, why); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM bews WHERE id = $1`, b.ID.String())
}
