// Package money is amounts of a currency, which are whole units.
package money

import "github.com/placar/placar/internal/platform/apperr"

// An Amount is of a community's currency.
type Amount int64

// Max is the most that anyone can name as a price, a bid or an adjustment.
const Max Amount = 1_000_000_000_000

// Check refuses an amount that is zero, negative or huge.
func (a Amount) Check(field string) error { return apperr.CheckRange(field, int(a), 1, int(Max)) }
