package economyui

import (
	"cmp"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// A Reader reads a form's numbers, and keeps the first refusal. Their ranges
// are left to the operation that takes them.
type Reader struct {
	request.Form
	Err error
}

// Refuse notes what is wrong with a field, if anything is.
func (r *Reader) Refuse(name string, err error) { r.Err = cmp.Or(r.Err, apperr.At(name, err)) }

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
	return adminui.Number(number)
}

// WholeInput is the field that Reader.Whole reads.
func WholeInput(form request.Form, f ui.Field) templ.Component {
	f.Autocomplete, f.Attributes = "off", templ.Attributes{"inputmode": "numeric"}
	return ui.Input(form, f)
}
