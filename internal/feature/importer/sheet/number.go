package sheet

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Numbers whose thousands, if marked at all, are marked in threes.
var (
	withPoint = regexp.MustCompile(`^[+-]?(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.\d*)?(?:[eE][+-]?\d+)?$`)
	withComma = regexp.MustCompile(`^[+-]?(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?(?:[eE][+-]?\d+)?$`)

	fromPoint = strings.NewReplacer(",", "", " ", "", "'", "", "’", "")
	fromComma = strings.NewReplacer(",", ".", ".", "", " ", "", "'", "", "’", "")
)

// readings reports with which decimal marks a cell is a number.
func readings(cell string) (normal string, point, comma bool) {
	if isDigits(cell) {
		return cell, true, true
	}
	normal = strings.Replace(norm.NFKC.String(unguard(cell)), "−", "-", 1)
	return normal, withPoint.MatchString(normal), withComma.MatchString(normal)
}

func isDigits(cell string) bool {
	return cell != "" && !strings.ContainsFunc(cell, func(r rune) bool { return !isDigit(r) })
}

// plainNumber rewrites a number with a decimal point and no other mark. The
// file's mark matters only to one such as 1,234. Other text is left as it is.
func plainNumber(cell string, mark DecimalMark) string {
	switch normal, point, comma := readings(cell); {
	case isDigits(normal):
		return normal
	case comma && (!point || mark == Comma):
		return fromComma.Replace(normal)
	case point:
		return fromPoint.Replace(normal)
	}
	return cell
}
