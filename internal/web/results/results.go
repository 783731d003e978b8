// Package results shows results and takes decisions on them: each one's receipt
// and picture, the pending queue, and feeds for other pages.
package results

import (
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get("/results/{result}", showReceipt),
		request.Get("/results/{result}/picture", func(v *request.Visit) error { return sendPicture(v, false) }),
		request.Get("/results/{result}/thumbnail", func(v *request.Visit) error { return sendPicture(v, true) }),
		request.Get("/c/{community}/pending", showPending),
		decision(result.Approve, (*result.Service).Approve),
		decision(result.Reject, (*result.Service).Reject),
		decision(result.Dispute, (*result.Service).Dispute),
		decision(result.Withdraw, (*result.Service).Withdraw),
		decision(result.Appeal, (*result.Service).Appeal),
		decision(result.Dismiss, (*result.Service).Dismiss),
		decision(result.Cancel, (*result.Service).Cancel),
		decision(result.Delete, (*result.Service).Delete),
		act(result.Vote, vote),
	}
}

// receiptOf reads the result that the address names.
func receiptOf(v *request.Visit) (result.Receipt, error) {
	number, err := request.PathID[id.Result](v, "result")
	if err != nil {
		return result.Receipt{}, err
	}
	return v.App.Results.Get(v.Context(), v.Actor, number)
}
