// Package results shows results: each one's receipt and picture, and feeds of them for other pages.
package results

import (
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/result"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		visit.Get("/results/{result}", showReceipt),
		visit.Get("/results/{result}/picture", func(v *visit.Visit) error { return sendPicture(v, false) }),
		visit.Get("/results/{result}/thumbnail", func(v *visit.Visit) error { return sendPicture(v, true) }),
	}
}

// receiptOf reads the result that the address names.
func receiptOf(v *visit.Visit) (result.Receipt, error) {
	number, err := visit.PathID[id.Result](v, "result")
	if err != nil {
		return result.Receipt{}, err
	}
	return v.App.Results.Get(v.Context(), v.Actor, number)
}
