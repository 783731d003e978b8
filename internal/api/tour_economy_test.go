package api_test

func trading() []step {
	const economy, products, ana = club + "/economy", club + "/products", club + "/wallets/ana"
	return []step{
		{ask: "GET " + economy, key: visitor, status: 200, want: has(`enabled=false`, `pace="competitive"`, `launched_at=null`)},
		{ask: "PATCH " + economy, body: `{"enabled":true}`, status: 422, want: refusal("beta_not_accepted", "accept_beta")},
		{ask: "PATCH " + economy, body: `{"pace":"brisk"}`, status: 422, want: refusal("choice_unknown", "pace")},
		{
			ask: "PATCH " + economy, body: `{"pace":"grind","base":1,"prestige_minimum":5}`,
			status: 200, want: has(`enabled=false`, `pace="custom"`, `base=1`, `pool=30`),
		},
		{
			ask: "PATCH " + economy, body: `{"enabled":true,"accept_beta":true,"pace":"competitive"}`,
			status: 200, want: has(`enabled=true`, `base=5`, `prestige_minimum=5`),
		},
		{ask: "POST " + club + "/boards", body: `{"slug":"go","name":"Go","type":"elo"}`, status: 201},
		{ask: "POST " + club + "/boards/go/results",
			body: `{"seats":[{"nickname":"ana","place":1},{"nickname":"bia","place":2}]}`, status: 201, want: has(
				`seats.0.payout.base=5`, `seats.0.payout.outcome=20`, `seats.0.payout.upset=10`,
				`seats.0.payout.streak=0`, `seats.0.payout.total=35`, `seats.1.payout.total=5`)},
		{ask: "GET " + ana, status: 200, want: has(`balance=35`, `prestige=0`, `earned_today=35`)},
		{ask: "GET " + ana, as: "bia", status: 403},
		{
			ask: "POST " + club + "/adjustments", body: `{"nickname":"bia","amount":100,"reason":"Prize"}`,
			status: 201, want: has(`balance=105`),
		},
		{
			ask: "POST " + club + "/adjustments", body: `{"nickname":"bia","amount":0,"reason":"Prize"}`,
			status: 422, want: refusal("out_of_range", "amount"),
		},
		{ask: "GET " + club + "/wallets", status: 200, want: has(`wallets.0.name="bia"`)},

		{
			ask: "POST " + products, body: `{"kind":"color","name":"Gold","value":"#ffcc00","price":20,"stock":1}`,
			status: 201, want: has(`id=1`),
		},
		{ask: "POST " + products, body: `{"kind":"role","name":"VIP","value":"42","price":1}`, status: 201},
		{ask: "POST " + products + "/starter-kit", status: 201, want: has(`products.#=11`)},
		{ask: "PATCH " + products + "/1", body: `{"price":25}`, status: 200, want: has(`stock=1`)},
		{
			ask: "POST " + products + "/1/purchases", body: `{"nickname":"ana","price":20}`,
			status: 409, want: refusal("price_changed", "price"),
		},
		{
			ask: "POST " + products + "/1/purchases", body: `{"nickname":"ana","price":25}`,
			status: 201, want: has(`balance=10`, `color="#ffcc00"`, `item.worn=true`),
		},
		{ask: "GET " + club + "/boards/go/standings", status: 200, want: has(`standings.0.color="#ffcc00"`)},
		{
			ask: "GET " + club + "/shop", key: visitor, status: 200,
			want: has(`products.0.unavailable.code="role_needs_server"`, `products.1.unavailable.code="sold_out"`),
		},
		{ask: "PUT " + club + "/items/1/worn", as: "ana", body: `{"worn":false}`, status: 200},
		{ask: "GET " + ana + "/items", status: 200, want: has(`items.0.worn=false`)},
		{ask: "POST " + club + "/items/1/revoke", body: `{"refund":true}`, status: 200, want: has(`status="refunded"`)},
		{ask: "GET " + products, status: 200, want: has(`products.1.stock=1`)},
		{
			ask: "GET " + ana + "/statement", as: "ana", status: 200,
			want: has(`lines.#=3`, `lines.1.amount=-25`, `lines.2.payout.inputs.expected=5000`),
		},

		{
			ask:  "POST " + club + "/auctions",
			body: `{"product_id":1,"opening":10,"least_raise":5,"ends_at":"2026-06-20T00:00:00Z"}`, status: 201,
		},
		{
			ask: "POST " + club + "/auctions/1/bids", as: "bia", body: `{"amount":12}`,
			status: 201, want: has(`leader.name="bia"`, `least_bid=17`),
		},
		{ask: "POST " + club + "/auctions/1/cancel", status: 200},
		{ask: "GET " + club + "/auctions", key: visitor, status: 200, want: has(`auctions.0.status="cancelled"`)},
		{ask: "POST " + ana + "/prestige", body: `{"balance":35}`, status: 200, want: has(`balance=0`, `prestige=1`)},
		{
			ask: "GET " + economy + "/health", status: 200,
			want: has(`weeks.0.earned=40`, `weeks.0.spent=35`, `weeks.0.supply=105`, `pairs.0.earned=40`),
		},
		{
			ask: "GET " + economy + "/forecast?pace=casual&pool=0", status: 200,
			want: has(`base=10`, `pool=0`, `seats=0`, `products.0.typical_days=1`),
		},
		{ask: "POST " + club + "/wallets/bia/reset", body: `{"reason":"Cheating"}`, status: 200, want: has(`balance=0`)},
		{ask: "POST " + economy + "/reset", body: `{"reason":"New year"}`, status: 204},
	}
}
