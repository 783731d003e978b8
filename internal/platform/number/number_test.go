package number_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
)

func TestANumberIsReadByItsLanguage(t *testing.T) {
	const asked, refused = "number_ambiguous", "score_invalid"
	for _, c := range []struct{ typed, english, portuguese string }{
		{"12,500", "12500", asked},
		{"12.500", asked, "12500"},
		{"12,345", "12345", "12.345"},
		{"12.345", "12.345", "12345"},
		{"3,5", "3.5", "3.5"},
		{"0.500", "0.500", "0.500"},
		{"1,234.50", "1234.50", "1234.50"},
		{"1.234.500", "1234500", "1234500"},
		{" −1\u00a0000 ", "-1000", "-1000"},
		{"1,23,456", refused, refused},
		{"", refused, refused},
		{"-.", refused, refused},
		{"NaN", refused, refused},
	} {
		for l, want := range map[i18n.Language]string{i18n.English: c.english, i18n.Portuguese: c.portuguese} {
			if plain, err := number.Read(l, c.typed); cmp.Or(apperr.Code(err), plain) != want {
				t.Errorf("%s reads %q as %q, %v; want %s", l, c.typed, plain, err, want)
			}
		}
	}
}

func TestAWholeNumberHasNoFraction(t *testing.T) {
	for typed, want := range map[string]string{
		"1,000": "1000", "+7": "7", "5.00": "5", "1.5": "digits_only", "many": "digits_only", "1e3": "digits_only",
		"1.000": "number_ambiguous", "99999999999999999999": "9223372036854775807",
	} {
		whole, err := number.Whole(i18n.English, "amount", typed)
		if cmp.Or(apperr.Code(err), fmt.Sprint(whole)) != want {
			t.Errorf("%q is read as %d, %v; want %s", typed, whole, err, want)
		}
	}
}
