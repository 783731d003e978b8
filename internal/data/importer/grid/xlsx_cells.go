package grid

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/placar/placar/internal/data/importer/notation"
)

// A stream of excelize gives a cell only as its format shows it, which may round a number or put the month
// first. So each format is replaced: those of dates and times by the whole number after a mark, the rest by none.
const (
	dateMark = "\uE000"
	spanMark = "\uE001" // a time of day, or a duration
	// noFormat is the id of none of excelize's formats.
	noFormat = -1
)

// daysTo1904 is the number of days between the two epochs that workbooks count from.
const daysTo1904 = 1462

// formatLiterals are the parts of a number format that say nothing of its kind.
var formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]|general`)

// markOfCode gives the mark for a format that a workbook defines, or none for a plain number.
func markOfCode(code string) string {
	switch code = formatLiterals.ReplaceAllString(strings.ToLower(code), ""); {
	case strings.ContainsAny(code, "dy"):
		return dateMark
	case strings.ContainsAny(code, "hs"):
		return spanMark
	default:
		return ""
	}
}

// cellFormats turns a workbook's cells into what a person would type, so that they are read as any other format's.
type cellFormats struct {
	// from1904 is not asked of excelize, which takes the x15:workbookPr that Excel adds for the workbook's own.
	from1904 bool
	// numbersAsText are those such as 1.234 that some cell holds as text. excelize does not say which cell.
	numbersAsText map[string]bool
}

// markFormats replaces the formats of an open workbook.
func markFormats(file *excelize.File, c cellFormats) (cellFormats, error) {
	if file.Styles.CellXfs == nil {
		return c, nil
	}
	marks := map[int]string{
		14: dateMark, 15: dateMark, 16: dateMark, 17: dateMark, 22: dateMark,
		18: spanMark, 19: spanMark, 20: spanMark, 21: spanMark, 45: spanMark, 46: spanMark, 47: spanMark,
	}
	if defined := file.Styles.NumFmts; defined != nil {
		for _, format := range defined.NumFmt {
			marks[format.NumFmtID] = markOfCode(format.FormatCode)
		}
	}
	styles := file.Styles.CellXfs.Xf
	file.Styles.NumFmts, file.Styles.CellXfs.Xf = nil, styles[:0:0]
	replacements := map[string]*int{"": new(noFormat)}
	for _, mark := range []string{dateMark, spanMark} {
		style, err := file.NewStyle(&excelize.Style{CustomNumFmt: new(`"` + mark + `"0.00000000000`)})
		if err != nil {
			return c, err
		}
		replacements[mark] = file.Styles.CellXfs.Xf[style].NumFmtID
	}
	for i, style := range styles {
		if style.NumFmtID != nil {
			styles[i].NumFmtID = replacements[marks[*style.NumFmtID]]
		} else {
			styles[i].NumFmtID = replacements[""]
		}
	}
	file.Styles.CellXfs.Xf = styles
	return c, nil
}

func (c cellFormats) asTyped(cell string) string {
	for _, mark := range []string{dateMark, spanMark} {
		if sign, digits, marked := strings.Cut(cell, mark); marked {
			if days, err := strconv.ParseFloat(sign+digits, 64); err == nil {
				return c.timeOf(days, mark == spanMark)
			}
		}
	}
	if notation.IsAmbiguousNumber(cell) && !c.numbersAsText[cell] {
		return cell + "0" // which leaves no doubt that 1.234 has decimals
	}
	return cell
}

func (c cellFormats) timeOf(days float64, isSpan bool) string {
	const millisecondsInDay, maxDays = 24 * 60 * 60 * 1000, 3e6
	switch {
	case !(math.Abs(days) < maxDays):
		return strconv.FormatFloat(days, 'f', -1, 64)
	case 0 <= days && (days < 1 || isSpan && days < daysTo1904):
		return spanOf(int64(math.Round(days * millisecondsInDay)))
	case c.from1904:
		days += daysTo1904
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC).UnixMilli()
	at := time.UnixMilli(epoch + int64(math.Round(days*millisecondsInDay))).UTC().Round(time.Second)
	return strings.TrimSuffix(at.Format(time.DateTime), " 00:00:00")
}

func spanOf(milliseconds int64) string {
	seconds := milliseconds / 1000
	span := fmt.Sprintf("%d:%02d:%02d.%03d", seconds/3600, seconds/60%60, seconds%60, milliseconds%1000)
	return strings.TrimSuffix(span, ".000")
}
