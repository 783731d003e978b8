package sheet

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A style is what a cell's format makes of its number.
type style int

const (
	asNumber style = iota
	asDate
	asSpan // a time of day, or a duration
)

// daysTo1904 parts the two epochs that workbooks count from.
const daysTo1904 = 1462

// formatLiterals are the parts of a number format that say nothing of its kind.
var formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]|general`)

func styleOf(format int, code string) style {
	code = formatLiterals.ReplaceAllString(strings.ToLower(code), "")
	switch {
	case strings.ContainsAny(code, "dy"), code == "" && (14 <= format && format <= 17 || format == 22):
		return asDate
	case strings.ContainsAny(code, "hs"), code == "" && (18 <= format && format <= 21 || 45 <= format && format <= 47):
		return asSpan
	}
	return asNumber
}

func (w *workbook) readStyles() error {
	codes, ofCells := map[int]string{}, false
	return w.scan("xl/styles.xml", func(_ *xml.Decoder, tag xml.StartElement) error {
		switch format := atoi(attribute(tag, "numFmtId")); tag.Name.Local {
		case "numFmt":
			codes[format] = attribute(tag, "formatCode")
		case "cellXfs", "cellStyleXfs":
			ofCells = tag.Name.Local == "cellXfs"
		case "xf":
			if ofCells {
				w.styles = append(w.styles, styleOf(format, codes[format]))
			}
		}
		return nil
	})
}

// readRows gives each row its number in the sheet as its line.
func (w *workbook) readRows(s worksheet, rows *tape) error {
	var r record
	column := -1
	flush := func() error {
		if len(r.cells) == 0 {
			return nil
		}
		return rows.add(r.line, r.cells)
	}
	err := w.scan(s.path, func(d *xml.Decoder, tag xml.StartElement) error {
		switch tag.Name.Local {
		case "row":
			err := flush()
			r, column = record{max(atoi(attribute(tag, "r")), r.line+1), r.cells[:0]}, -1
			return err
		case "c":
			column = max(columnOf(attribute(tag, "r")), column+1)
			value, err := valueIn(d, "c")
			switch {
			case err != nil || value == "":
				return err
			case column >= MaxColumns:
				return tooWide()
			}
			r.cells = append(append(r.cells, make([]string, column-len(r.cells))...), w.cell(tag, value))
		}
		return nil
	})
	return cmp.Or(err, flush())
}

// columnOf gives 2 for "C7".
func columnOf(reference string) (column int) {
	for _, letter := range strings.TrimRightFunc(reference, isDigit) {
		column = min(column*26+int(letter-'A')+1, MaxColumns+1)
	}
	return column - 1
}

// valueIn joins the text up to the end of an element, without its formula or phonetic guide.
func valueIn(d *xml.Decoder, element string) (string, error) {
	var value []byte
	wanted, phonetic := false, false
	for {
		token, err := d.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			phonetic = phonetic || token.Name.Local == "rPh"
			wanted = !phonetic && (token.Name.Local == "v" || token.Name.Local == "t")
		case xml.CharData:
			if wanted {
				value = append(value, token...)
			}
		case xml.EndElement:
			if wanted = false; token.Name.Local == element {
				return unescape.Replace(string(value)), nil
			}
		case nil:
			return "", err
		}
	}
}

// unescape reads the two characters that a workbook's text gives by number: a carriage return, and an underscore that would look like such a number.
var unescape = strings.NewReplacer("_x000D_", "", "_x005F_", "_", "_x005f_", "_")

// cell writes a value as a person would type it, so that it is read as any other format's.
func (w *workbook) cell(tag xml.StartElement, value string) string {
	switch attribute(tag, "t") {
	case "s":
		if i := atoi(value); 0 <= i && i < len(w.texts) {
			return w.texts[i]
		}
		return "#REF!"
	case "", "n":
	default:
		return value
	}
	number, err := strconv.ParseFloat(value, 64)
	shown := asNumber
	if i := atoi(attribute(tag, "s")); 0 <= i && i < len(w.styles) {
		shown = w.styles[i]
	}
	const day, longest = 24 * 60 * 60 * 1000, 3e6
	switch inRange := math.Abs(number) < longest; {
	case err != nil, isDigits(value) && shown == asNumber:
		return value
	case shown == asNumber || !inRange:
		return typedNumber(number)
	case 0 <= number && (number < 1 || shown == asSpan && number < daysTo1904):
		return spanOf(int64(math.Round(number * day)))
	case w.from1904:
		number += daysTo1904
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC).UnixMilli()
	at := time.UnixMilli(epoch + int64(math.Round(number*day))).UTC().Round(time.Second)
	return strings.TrimSuffix(at.Format(time.DateTime), " 00:00:00")
}

func spanOf(milliseconds int64) string {
	seconds := milliseconds / 1000
	return strings.TrimSuffix(fmt.Sprintf("%d:%02d:%02d.%03d", seconds/3600, seconds/60%60, seconds%60, milliseconds%1000), ".000")
}

// typedNumber writes a number that the format itself knows to be one. It keeps
// the fifteen digits that spreadsheets show, and leaves no doubt that 1.234 has decimals.
func typedNumber(number float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	if math.Abs(rounded) >= 1e15 { // as a Discord id is, once a spreadsheet has spoiled it
		return strconv.FormatFloat(rounded, 'E', -1, 64)
	}
	written := strconv.FormatFloat(rounded, 'f', -1, 64)
	if point, comma := readings(written); point && comma && slices.Contains([]byte(written), '.') {
		return written + "0"
	}
	return written
}
