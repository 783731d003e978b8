package score

import (
	"errors"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
)

const (
	maxDigits = 16 // of Max, in thousandths
	maxQuoted = 40 // characters of refused text that a message repeats
)

// Parse reads a decimal with a point, such as -12.5 or 1.5e2, exactly.
func Parse(text string) (Score, error) {
	return parseDecimal(strings.TrimSpace(text), text)
}

// ParseTyped reads what someone typed in a form, by their language.
func ParseTyped(l i18n.Language, typed string) (Score, error) {
	plain, err := number.Read(l, typed)
	if err != nil {
		return 0, err
	}
	return parseDecimal(plain, typed)
}

// Typed writes s as it goes into a form, for ParseTyped to take back.
func (s Score) Typed(l i18n.Language) string { return number.Write(l, s.String()) }

// parseDecimal quotes original, the text as it was given, when it refuses.
func parseDecimal(text, original string) (Score, error) {
	text, negative := strings.CutPrefix(text, "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	mantissa, exponent, ok := cutExponent(text)
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := whole + fraction
	if !ok || !isDigits(digits) {
		return 0, apperr.Invalid("score_invalid").With("Text", quote(original))
	}
	significant := strings.TrimRight(digits, "0")
	zeros := exponent + places + len(whole) - len(significant)
	size, err := scale(strings.TrimLeft(significant, "0"), zeros, original)
	if negative {
		size = -size
	}
	return size, err
}

// cutExponent saturates an exponent too large to matter.
func cutExponent(text string) (mantissa string, exponent int, ok bool) {
	at := strings.IndexAny(text, "eE")
	if at < 0 {
		return text, 0, true
	}
	parsed, err := strconv.ParseInt(text[at+1:], 10, 32)
	saturated := errors.Is(err, strconv.ErrRange) && isDigits(text[at+2:])
	return text[:at], int(parsed), err == nil || saturated
}

// scale is the number written as digits followed by that many zeros.
func scale(digits string, zeros int, original string) (Score, error) {
	switch {
	case digits == "":
		return 0, nil
	case len(digits)+zeros > maxDigits:
		return 0, tooLarge(original)
	case zeros < 0:
		return 0, apperr.Invalid("score_too_precise").With("Text", quote(original)).Int("Limit", places)
	}
	var size Score
	for _, digit := range digits {
		size = size*10 + Score(digit-'0')
	}
	for range zeros {
		size *= 10
	}
	if size > Max {
		return 0, tooLarge(original)
	}
	return size, nil
}

func tooLarge(text string) error {
	return apperr.Invalid("score_too_large").With("Text", quote(text)).Int("Limit", int(Max/One))
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func quote(text string) string {
	seen := 0
	for at := range text {
		if seen++; seen > maxQuoted {
			return text[:at] + "…"
		}
	}
	return text
}
