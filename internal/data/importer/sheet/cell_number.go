package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/tabular"
)

// manyDecimals is a number as a program prints it, such as 461.40999999999997 or 88.76000213623047.
var manyDecimals = regexp.MustCompile(`^-?\d{1,9}\.\d{10,}$`)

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

// withoutNoise rounds a score that is off by only the error of a float.
func withoutNoise(cell string) string {
	if len(cell) > len(".0000000000") && manyDecimals.MatchString(cell) {
		const noise = 1e-7 // that of a float of 32 bits, as a part of its value
		value, _ := strconv.ParseFloat(cell, 64)
		if rounded := math.Round(value*1000) / 1000; math.Abs(rounded-value) <= noise*math.Abs(value) {
			return strconv.FormatFloat(rounded, 'f', -1, 64)
		}
	}
	return cell
}
