package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/tabular"
)

// floatNoise is a sum as a program prints it, such as 461.40999999999997.
var floatNoise = regexp.MustCompile(`^-?\d{1,9}\.\d{0,3}(?:0{8}|9{8})\d+$`)

// readings reports with which decimal marks a cell is a number.
func readings(cell string) (point, comma bool) {
	withPoint, withComma := number.Readings(tabular.Unguard(cell))
	return withPoint != "", withComma != ""
}

func isDigits(cell string) bool {
	return cell != "" && !strings.ContainsFunc(cell, func(r rune) bool { return !isDigit(r) })
}

// plainNumber rewrites a number with a decimal point and no other mark. The
// file's mark matters only to one such as 1,234. Other text is left as it is.
func plainNumber(cell string, mark DecimalMark) string {
	if isDigits(cell) {
		return cell
	}
	if len(cell) > len("0.0000000000") && floatNoise.MatchString(cell) {
		value, _ := strconv.ParseFloat(cell, 64)
		return strconv.FormatFloat(math.Round(value*1e6)/1e6, 'f', -1, 64)
	}
	switch point, comma := number.Readings(tabular.Unguard(cell)); {
	case comma != "" && (point == "" || mark == Comma):
		return comma
	case point != "":
		return point
	}
	return cell
}

// isAmbiguousNumber is true of text such as 1.234, whose point could set off thousands.
func isAmbiguousNumber(cell string) bool {
	if len(cell) > len("-123.456") || !strings.Contains(cell, ".") {
		return false
	}
	point, comma := readings(cell)
	return point && comma
}

// typedNumber writes a number that the format itself knows to be one. It keeps
// the fifteen digits that spreadsheets show, and leaves no doubt that 1.234 has decimals.
func typedNumber(number float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	if math.Abs(rounded) >= 1e15 { // as a Discord id is, once a spreadsheet has spoiled it
		return strconv.FormatFloat(rounded, 'E', -1, 64)
	}
	written := strconv.FormatFloat(rounded, 'f', -1, 64)
	if isAmbiguousNumber(written) {
		return written + "0"
	}
	return written
}
