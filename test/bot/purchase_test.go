package bot_test

import (
	"strconv"
	"testing"

	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/price"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakediscord"
)

const sku = 1300000000000000001

// sellRewbs puts 500 rewbs on sale in Discord.
func (s *scene) sellRewbs(monthlyLimit price.Amount) {
	s.t.Helper()
	Must(s.Billing.Configure(s.t.Context(), s.Operator, true, func(b *billing.Settings) {
		b.Selling, b.MonthlyLimit = true, monthlyLimit
	}))(s.t)
	Must(s.Billing.AddBundle(s.t.Context(), s.Operator,
		billing.Bundle{Name: "Sack", Rewbs: 500, Price: 499, SKU: strconv.Itoa(sku)}))(s.t)
}

func TestAPurchaseInDiscordIsCreditedOnceAndItsRefundTakenBack(t *testing.T) {
	for name, o := range map[string]options{"gateway": {}, "http on postgres": {overHTTP: true, database: dbtest.Postgres}} {
		t.Run(name, func(t *testing.T) {
			s := started(t, o)
			s.refuses(s.ana.Run("rewbs buy"), "not sold")
			s.sellRewbs(600)
			Equal(t, len(s.says(s.ana.Run("rewbs buy"), "Sack", "500 rewbs").Controls()), 1)
			credited := func(want money.Amount) func() bool {
				return func() bool {
					var sum money.Amount
					for _, o := range Must(s.Billing.Orders(t.Context(), s.Operator, pagination.Request{}))(t).Items {
						sum += o.Payments[0].Rewbs
					}
					return sum == want
				}
			}

			first := s.fake.AddEntitlement(s.ana, sku)
			s.advanceUntil(billing.PollEvery, "it is consumed", first.Consumed)
			Equal(t, credited(500)(), true)
			Equal(t, len(s.says(s.ana.Run("rewbs buy"), "limit").Controls()), 0)

			var second *fakediscord.Entitlement
			s.restart(func() { second = s.fake.AddEntitlement(s.bia, sku) })
			o := Must(s.Billing.Confirm(t.Context(), s.Operator, second.ID.String()))(t)
			Equal(t, o.Status, billing.Paid)
			Refused(t, Err(s.Billing.Confirm(t.Context(), s.Operator, "1300000000000000002")), "order_unknown")
			Equal(t, credited(1000)(), true)

			first.Refund()
			s.advanceUntil(billing.PollEvery, "the refund is taken back", credited(500))
		})
	}
}
