package price_test

import (
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/price"
	. "github.com/placar/placar/test/apptest"
)

func TestPricesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]price.Amount{
		"9,90": 990, "9.9": 990, " 10 ": 1000, "1.234,50": 123450, "1,234": 123400, "0.05": 5,
	} {
		Equal(t, Must(price.Currency("brl").Parse(i18n.English, typed))(t), want)
	}
	for _, typed := range []string{"", "-1", "1.2345", "1e3", "R$ 5", "1..2", "99999999999999999999"} {
		Refused(t, Err(price.Currency("usd").Parse(i18n.English, typed)), "price_unreadable")
	}
	Equal(t, Must(price.Currency("jpy").Parse(i18n.English, "1,500"))(t), 1500)
	Refused(t, Err(price.Currency("jpy").Parse(i18n.English, "5.5")), "price_unreadable")
	Equal(t, price.Currency("brl").Show(i18n.Portuguese, 123450), "R$\u00a01.234,50")
}

func TestARefundTakesBackItsShareRoundedUp(t *testing.T) {
	Equal(t, []int64{price.Kept(1000, 300, 0), price.Kept(1000, 300, 100), price.Kept(1000, 300, 300), price.Kept(1000, 300, 600)},
		[]int64{1000, 666, 0, 0})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"9,90", "1.234,5", "1,234", "99999999999999999999", "1.2.3"} {
		f.Add(seed, uint32(123_456))
	}
	f.Fuzz(func(t *testing.T, typed string, cost uint32) {
		for _, c := range []price.Currency{"brl", "jpy"} {
			if got, err := c.Parse(i18n.English, typed); got < 0 || err != nil && apperr.Code(err) == "" {
				t.Errorf("%q gave %d, %v", typed, got, err)
			}
			for _, l := range i18n.Languages() {
				written := c.Show(l, price.Amount(cost))
				if got, err := c.Parse(l, written); err != nil || got != price.Amount(cost) {
					t.Errorf("%q came back as %d, %v", written, got, err)
				}
			}
		}
	})
}
