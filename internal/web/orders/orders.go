// Package orders has the pages on which a player buys rewbs, and sees what they have bought.
// They stand apart from the game's, so that a subscription can be cancelled while that is off.
package orders

import (
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

const perPage = 20

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get(urls.Orders, request.Private(showOrders)),
		request.Post(urls.Orders, request.Private(checkOut)),
		request.Get(urls.Order("{order}"), request.Private(showOrder)),
		request.Post(urls.Order("{order}")+"/portal", request.Private(openPortal)),
	}
}

// showOrders is also the page that sends the visitor on to Stripe, since the content policy lets no form end at another site.
func showOrders(v *request.Visit) error {
	if address, leaving := request.Carried[string](v); leaving {
		v.Writer.Header().Set("Refresh", "0; url="+address)
		return v.Render(leavingPage(address))
	}
	return showBundles(v, request.Form{})
}

func showBundles(v *request.Visit, form request.Form) error {
	request, err := v.Query().Page(perPage)
	if err != nil {
		return err
	}
	catalogue, err := v.App.Billing.Catalogue(v.Context(), v.Actor)
	if err != nil {
		return err
	}
	history, err := v.App.Billing.History(v.Context(), v.Actor, request)
	if err != nil {
		return err
	}
	return v.RenderForm(form, bundlesPage(form, catalogue, request, history))
}

func checkOut(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	bundle, err := request.FormID[int64](form, "bundle")
	if err != nil {
		return err
	}
	o, err := v.App.Billing.Checkout(v.Context(), v.Actor, bundle, v.Language)
	return leave(v, o.URL, err)
}

func openPortal(v *request.Visit) error {
	address, err := v.App.Billing.Portal(v.Context(), v.Actor, v.Request.PathValue("order"))
	return leave(v, address, err)
}

// leave sends the visitor on to an address of Stripe's.
func leave(v *request.Visit, address string, err error) error {
	var form request.Form
	if err := form.Refuse(err); err != nil {
		return err
	}
	if form.Refusal != nil {
		return showBundles(v, form)
	}
	return request.RedirectWith(v, urls.Orders, address)
}

// showOrder is where a buyer comes back to. Being here proves nothing: it asks the provider.
func showOrder(v *request.Visit) error {
	o, err := v.App.Billing.ConfirmOnReturn(v.Context(), v.Actor, v.Request.PathValue("order"))
	unanswered := billing.Unanswered(err)
	if err != nil && !unanswered {
		return err
	}
	return v.Render(orderPage(o, unanswered))
}
