package api_test

import (
	"testing"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/pagination"
	. "github.com/placar/placar/test/apptest"
)

// buyRewbs has an app sell a bundle, and find that its word credits nothing.
func (c *apiClient) buyRewbs(t *testing.T) {
	t.Helper()
	const orders = "/players/buyer/orders"
	buyer := c.Player("buyer")
	c.key = c.issue(t, auth.KeyDraft{})
	c.run(t,
		step{ask: "GET /billing", key: visitor, status: 200, want: has(`selling=false`, `providers=[]`)},
		step{
			ask: "PATCH /billing", body: `{"selling":true,"checked":true}`,
			status: 409, want: refusal("billing_no_provider", "selling"),
		},
	)
	fake := c.Stripe()
	c.run(t,
		step{ask: "PATCH /billing", body: `{"selling":true}`, status: 422, want: refusal("billing_unchecked", "checked")},
		step{
			ask: "PATCH /billing", body: `{"selling":true,"checked":true,"currency":"brl"}`,
			status: 200, want: has(`currency="brl"`),
		},
		step{
			ask: "POST /bundles", body: `{"name":"Handful","rewbs":500,"price":1}`,
			status: 422, want: refusal("price_out_of_range", "price"),
		},
		step{
			ask: "POST /bundles", body: `{"name":"Handful","rewbs":500,"price":990}`,
			status: 201, want: has(`id=1`, `currency="brl"`),
		},
		step{ask: "POST " + orders, body: `{"bundle_id":1}`, status: 201, want: has(`status="open"`, `payments=[]`)},
		step{ask: "DELETE /bundles/1", status: 204},
	)
	order := Must(c.Billing.History(t.Context(), buyer, pagination.Request{}))(t).Items[0]
	confirm := "POST /orders/" + order.Reference + "/confirm"
	c.run(t, step{ask: confirm, status: 200, want: has(`status="open"`, `payments=[]`)})
	fake.Session(order.URL).Pay()
	c.run(t,
		step{ask: confirm, status: 200, want: has(`status="paid"`, `payments.0.rewbs=500`, `url=absent`)},
		step{ask: confirm, status: 200, want: has(`payments.#=1`)},
		step{ask: "POST /orders/invented/confirm", status: 404, want: has(`code="order_unknown"`)},
		step{ask: "GET " + orders, status: 200, want: has(`orders.#=1`)},
		step{ask: "GET /orders", status: 200, want: has(`orders.0.nickname="buyer"`)},
		step{ask: "GET /anomalies", status: 200, want: has(`anomalies=[]`)},
	)
}
