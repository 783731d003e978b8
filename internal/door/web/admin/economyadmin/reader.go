package economyadmin

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/rules/money"
)

// A Reader reads a form's numbers, and keeps the first refusal. Their ranges
// are left to the operation that takes them.
type Reader struct {
	visit.Form
	Err error
}

// Refuse notes what is wrong with a field, if anything is.
func (r *Reader) Refuse(name string, err error) { r.Err = cmp.Or(r.Err, fault.At(name, err)) }

// Whole is zero for a field left empty.
func (r *Reader) Whole(name string) int {
	whole, err := number.Whole(r.Language, name, cmp.Or(r.Text(name), "0"))
	r.Refuse(name, err)
	return whole
}

// Amount is Whole for currency.
func (r *Reader) Amount(name string) money.Amount { return money.Amount(r.Whole(name)) }

// Optional writes a number for Whole, with zero left empty.
func Optional[N ~int64 | ~int](number N) string {
	if number == 0 {
		return ""
	}
	return admin.Number(number)
}

// WholeInput is the field that Reader.Whole reads.
func WholeInput(form visit.Form, f ui.Field) templ.Component {
	f.Autocomplete, f.Attributes = "off", templ.Attributes{"inputmode": "numeric"}
	return ui.Input(form, f)
}
