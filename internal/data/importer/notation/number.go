package notation

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/rules/score"
)

// A DecimalMark says how to read 1,234. The empty one lets the file decide.
type DecimalMark string

// The decimal marks.
const (
	Point DecimalMark = "point"
	Comma DecimalMark = "comma"
)

var (
	// manyDecimals is a number as a program prints it, such as 461.40999999999997 or 88.76000213623047.
	manyDecimals = regexp.MustCompile(`^-?\d{1,9}\.\d{10,}$`)
	// colonBeforeMillis is how racing games write 1:23.456.
	colonBeforeMillis = regexp.MustCompile(`^(\d+:\d\d):(\d{3})$`)
)

// Marks reports with which decimal marks a cell is a number.
func Marks(cell string) (point, comma bool) {
	withPoint, withComma := number.Readings(tabular.Unguard(cell))
	return withPoint != "", withComma != ""
}

// plainNumber rewrites a number with a decimal point and no other mark. The
// file's mark matters only to one such as 1,234. Other text is left as it is.
func plainNumber(cell string, mark DecimalMark) string {
	if IsDigits(cell) {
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

// ParseNumber reads a cell that is one number.
func ParseNumber(cell string, mark DecimalMark) (float64, bool) {
	plain := plainNumber(cell, mark)
	if !IsValue(plain) { // as "NaN" and "Infinity" are not
		return 0, false
	}
	value, err := strconv.ParseFloat(plain, 64)
	return value, err == nil
}

// ParseScore rounds a number that is off by only the error of a float.
func ParseScore(cell string, mark DecimalMark) (score.Score, error) {
	plain := plainNumber(cell, mark)
	if len(plain) > len(".0000000000") && manyDecimals.MatchString(plain) {
		const noise = 1e-7 // that of a float of 32 bits, as a part of its value
		value, _ := strconv.ParseFloat(plain, 64)
		if rounded := math.Round(value*1000) / 1000; math.Abs(rounded-value) <= noise*math.Abs(value) {
			plain = strconv.FormatFloat(rounded, 'f', -1, 64)
		}
	}
	return score.Parse(plain)
}

// ParseDuration reads a score that is a time.
func ParseDuration(cell string) (score.Score, error) {
	return score.ParseTime(colonBeforeMillis.ReplaceAllString(norm.NFKC.String(cell), "$1.$2"))
}

// IsAmbiguousNumber is true of text such as 1.234, whose point could set off thousands.
func IsAmbiguousNumber(cell string) bool {
	if len(cell) > len("-123.456") || !strings.Contains(cell, ".") {
		return false
	}
	point, comma := Marks(cell)
	return point && comma
}

// FormatNumber writes a number that a file's format knows to be one. It keeps
// the fifteen digits that spreadsheets show, and leaves no doubt that 1.234 has decimals.
func FormatNumber(number float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	if math.Abs(rounded) >= 1e15 { // as a Discord id is, once a spreadsheet has spoiled it
		return strconv.FormatFloat(rounded, 'E', -1, 64)
	}
	written := strconv.FormatFloat(rounded, 'f', -1, 64)
	if IsAmbiguousNumber(written) {
		return written + "0"
	}
	return written
}
