// Package number reads the numbers that people type, by their language. It takes
// whatever the site prints, and refuses with a question what could mean two things.
package number

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// Numbers whose thousands, if marked at all, are marked in threes.
var (
	withPoint = regexp.MustCompile(`^[+-]?(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.\d*)?(?:[eE][+-]?\d+)?$`)
	withComma = regexp.MustCompile(`^[+-]?(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?(?:[eE][+-]?\d+)?$`)

	fromPoint = strings.NewReplacer(",", "", " ", "", "'", "", "’", "")
	fromComma = strings.NewReplacer(",", ".", ".", "", " ", "", "'", "", "’", "")
)

// Readings gives what text means if its decimal mark is a point, and if it is a comma.
// Each is a plain decimal such as -1234.5, or empty where the text is then no number.
func Readings(typed string) (point, comma string) {
	typed = strings.Replace(norm.NFKC.String(typed), "−", "-", 1)
	if withPoint.MatchString(typed) {
		point = fromPoint.Replace(typed)
	}
	if withComma.MatchString(typed) {
		comma = fromComma.Replace(typed)
	}
	return point, comma
}

// Read gives a typed number as a plain decimal. The language decides only one
// such as 12,345, which has two readings.
func Read(l i18n.Language, typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	own, other := Readings(typed)
	if decimalMark(l) == "," {
		own, other = other, own
	}
	switch {
	case own == "":
		own = other
	case other != "" && strings.Contains(own, ".") && strings.HasSuffix(own, "0"):
		// Nobody pads 12.5 to 12.500, so it is likely another language's thousands.
		return "", Ambiguous(l, typed)
	}
	if _, err := strconv.ParseFloat(own, 32); err != nil && !errors.Is(err, strconv.ErrRange) {
		return "", apperr.Invalid("score_invalid").With("Text", text.Quote(typed))
	}
	return own, nil
}

// ErrAmbiguous refuses a number that could mean two things.
var ErrAmbiguous = apperr.Invalid("number_ambiguous")

// Ambiguous asks which of its two readings a number such as 12.500 was meant to have.
func Ambiguous(l i18n.Language, typed string) error {
	fraction := strings.Replace(typed, ",", ".", 1)
	return ErrAmbiguous.With("Text", typed).With("Whole", strings.Replace(fraction, ".", "", 1)).
		With("Fraction", Write(l, strings.TrimSuffix(strings.TrimRight(fraction, "0"), ".")))
}

// Whole reads a field's whole number. One too long to hold comes back as the longest, which no range admits.
func Whole(l i18n.Language, field, typed string) (int, error) {
	plain, err := Read(l, typed)
	if errors.Is(err, ErrAmbiguous) {
		return 0, apperr.At(field, err)
	}
	digits, fraction, _ := strings.Cut(plain, ".")
	whole, err := strconv.Atoi(digits)
	if errors.Is(err, strconv.ErrSyntax) || strings.Trim(fraction, "0") != "" {
		return 0, apperr.Invalid("digits_only").With("Field", field).With("Text", text.Quote(typed)).At(field)
	}
	return whole, nil
}

// Float reads a number that need not be exact.
func Float(l i18n.Language, typed string) (float64, error) {
	plain, err := Read(l, typed)
	if err != nil {
		return 0, err
	}
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return 0, apperr.Invalid("score_invalid").With("Text", text.Quote(typed))
	}
	return value, nil
}

// Write gives a plain decimal as it goes into a field, for Read to take back.
func Write(l i18n.Language, plain string) string {
	return strings.Replace(plain, ".", decimalMark(l), 1)
}

func decimalMark(l i18n.Language) string { return strings.Trim(l.Number(0, 1), "0") }
