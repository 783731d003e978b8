package urls

// Orders is where a player buys rewbs, and sees what they have bought.
const Orders = "/dashboard/orders"

// Order is one order's page, to which its buyer comes back from paying.
func Order(reference string) string { return Orders + "/" + reference }
