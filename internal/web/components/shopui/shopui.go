// Package shopui shows a community's currency outside its shop: balances and payouts.
package shopui

import (
	"context"

	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/ui"
)

// Figure writes a balance, with a true minus sign for a debt.
func Figure(ctx context.Context, amount money.Amount) string {
	if amount < 0 {
		return ui.Signed(ctx, float64(amount), 0)
	}
	return ui.Count(ctx, int(amount))
}
