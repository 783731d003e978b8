// Package price is real money: prices in a currency's smallest unit, and what a
// refund takes back of what a payment bought.
package price

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/text"
)

// A Currency is an ISO 4217 code in lower case.
type Currency string

// An Amount is in its currency's smallest unit.
type Amount int64

// Max is the highest price, which is Stripe's own limit of eight digits.
const Max Amount = 99_999_999

type unit struct {
	currency Currency
	sign     string
	decimals int
	// least is Stripe's smallest charge.
	least Amount
}

var units = []unit{
	{"brl", "R$", 2, 50}, {"usd", "US$", 2, 50}, {"eur", "€", 2, 50}, {"gbp", "£", 2, 30},
	{"cad", "CA$", 2, 50}, {"aud", "A$", 2, 50}, {"mxn", "MX$", 2, 1000}, {"jpy", "¥", 0, 50},
}

// Currencies lists those in which an operator can sell.
func Currencies() (all []Currency) {
	for _, u := range units {
		all = append(all, u.currency)
	}
	return all
}

// unit takes a currency that is not listed, as in a payment that went wrong, to have cents.
func (c Currency) unit() unit {
	if i := slices.IndexFunc(units, func(u unit) bool { return u.currency == c }); i >= 0 {
		return units[i]
	}
	return unit{c, strings.ToUpper(string(c)), 2, 0}
}

// Number writes an amount without the currency's sign.
func (c Currency) Number(l i18n.Language, a Amount) string {
	return l.Number(float64(a)/math.Pow10(c.unit().decimals), c.unit().decimals)
}

// Price formats an amount with the currency's sign.
func (c Currency) Price(a Amount) i18n.Message {
	if c.unit().decimals == 0 {
		return i18n.M("cash.whole").With("Sign", c.unit().sign).Int("Whole", int(a))
	}
	return i18n.M("cash.cents").With("Sign", c.unit().sign).Int("Whole", int(a/100)).With("Cents", fmt.Sprintf("%02d", a%100))
}

// Show is Price in a language.
func (c Currency) Show(l i18n.Language, a Amount) string { return l.Say(c.Price(a)) }

// Parse reads an amount as people type it, with or without the currency's sign.
func (c Currency) Parse(l i18n.Language, typed string) (Amount, error) {
	plain, err := number.Read(l, strings.TrimPrefix(strings.TrimSpace(typed), c.unit().sign))
	if errors.Is(err, number.ErrAmbiguous) {
		return 0, err
	}
	whole, cents, _ := strings.Cut(plain, ".")
	if decimals := c.unit().decimals; err == nil && len(cents) <= decimals {
		if a, err := strconv.ParseUint(whole+(cents + "00")[:decimals], 10, 63); err == nil {
			return Amount(a), nil
		}
	}
	return 0, apperr.Invalid("price_unreadable").With("Text", text.Quote(typed))
}

// CheckPrice refuses what Stripe would not charge.
func (c Currency) CheckPrice(a Amount) error {
	if a < c.unit().least || a > Max {
		return apperr.Invalid("price_out_of_range").Nest("Min", c.Price(c.unit().least)).Nest("Max", c.Price(Max)).At("price")
	}
	return nil
}

// Kept is how much of what a payment bought stays bought once some of the money
// has gone back. It rounds down, so that no run of small refunds is free.
func Kept(bought int64, paid, returned Amount) int64 {
	if paid <= 0 || returned >= paid {
		return 0
	}
	return bought * int64(paid-max(returned, 0)) / int64(paid)
}
