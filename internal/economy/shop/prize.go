package shop

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
)

// ProductsOf reads all of a community's products, retired ones included.
func ProductsOf(tx *db.Tx, c id.Community) ([]Product, error) { return products(tx, c) }

// GivePrize gives a member a product for nothing, whatever its stock. One who owns it for good gets no second.
func GivePrize(tx *db.Tx, a community.Access, winner id.Player, product id.Product) error {
	co, err := lockForSpending(tx, a)
	if err != nil {
		return err
	}
	p, err := co.product(product)
	if err != nil {
		return err
	}
	_, err = co.give(winner, p, 0, 0)
	return err
}

// TakePrize undoes GivePrize. It leaves what the member has paid for, or has won elsewhere too.
func TakePrize(tx *db.Tx, a community.Access, winner id.Player, product id.Product, wonElsewhere bool) error {
	co, err := lockForSpending(tx, a)
	if err != nil {
		return err
	}
	items, err := itemsOf(tx, a.ID, winner)
	if err != nil {
		return err
	}
	switch i := owned(items, Product{ID: product}); {
	case i.ID == 0:
		return nil
	case !wonElsewhere && i.Purchases == 0 && i.Paid == 0:
		return co.end(&i, Revoked, notification.ItemRevoked)
	case !i.EndsAt.IsZero():
		i.EndsAt = i.EndsAt.AddDate(0, 0, -i.Product.RentalDays)
		return co.save(i)
	default:
		return nil
	}
}
