package sheet

import (
	"strings"

	"github.com/placar/placar/internal/platform/number"
)

// readings reports with which decimal marks a cell is a number.
func readings(cell string) (point, comma bool) {
	withPoint, withComma := number.Readings(unguard(cell))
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
	switch point, comma := number.Readings(unguard(cell)); {
	case comma != "" && (point == "" || mark == Comma):
		return comma
	case point != "":
		return point
	}
	return cell
}
