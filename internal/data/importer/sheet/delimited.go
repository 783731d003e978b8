package sheet

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placar/placar/internal/platform/i18n"
)

// separators come in order of preference: a comma is the likeliest to be mere text.
const separators = "\t;|,"

var (
	separatorLine  = regexp.MustCompile(`(?i)^"?sep=([\t -~])"?[\r\n]`)
	separatorNames = map[byte]i18n.Message{
		'\t': i18n.M("sheet.separator.tab"),
		';':  i18n.M("sheet.separator.semicolon"),
		'|':  i18n.M("sheet.separator.bar"),
		',':  i18n.M("sheet.separator.comma"),
	}
)

// delimited is the grid of a CSV or TSV file.
func delimited(content, encoding string) grid {
	separator := findSeparator(content)
	name, known := separatorNames[separator]
	if !known {
		name = i18n.M("sheet.separator.other").With("Separator", string(separator))
	}
	return grid{
		records:   split(content, separator),
		format:    i18n.M("sheet.reading.delimited").With("Encoding", encoding).Nest("Separator", name),
		separator: separator,
	}
}

// findSeparator takes the one that cuts the most lines to a same width.
func findSeparator(content string) byte {
	if declared := separatorLine.FindStringSubmatch(sniff(content)); declared != nil {
		return declared[1][0]
	}
	best, most := byte(','), 0
	for _, separator := range []byte(separators) {
		linesOfWidth := map[int]int{}
		for _, r := range head(split(content, separator)) {
			width := len(r.cells)
			if linesOfWidth[width]++; width > 1 && linesOfWidth[width] > most {
				best, most = separator, linesOfWidth[width]
			}
		}
	}
	return best
}

// split stands in for encoding/csv, which knows neither lone carriage returns
// nor padding after a quote, and either refuses a stray quote or lets it
// swallow the rest of the file.
func split(content string, separator byte) iter.Seq[record] {
	return func(yield func(record) bool) {
		s := splitter{rest: content, separator: separator, line: 1}
		var r record
		for s.rest != "" {
			r = record{line: s.line, cells: r.cells[:0]}
			for more := true; more; more = s.endCell() {
				if cell := s.cell(); len(r.cells) <= MaxColumns {
					r.cells = append(r.cells, trim(cell))
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

type splitter struct {
	rest      string
	separator byte
	line      int
}

func (s *splitter) ends(b byte) bool { return b == s.separator || b == '\n' || b == '\r' }

func (s *splitter) cell() string {
	if cell, ok := s.quotedCell(); ok {
		return cell
	}
	end := 0
	for end < len(s.rest) && !s.ends(s.rest[end]) {
		end++
	}
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell
}

// quotedCell takes quotes as quoting only when they enclose the whole cell.
func (s *splitter) quotedCell() (cell string, ok bool) {
	inside, ok := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`)
	if !ok {
		return "", false
	}
	end := closingQuote(inside)
	if end < 0 {
		return "", false
	}
	after := strings.TrimLeft(inside[end+1:], " ")
	if after != "" && !s.ends(after[0]) {
		return "", false
	}
	cell = strings.ReplaceAll(strings.ReplaceAll(inside[:end], "\r\n", "\n"), "\r", "\n")
	s.rest, s.line = after, s.line+strings.Count(cell, "\n")
	return strings.ReplaceAll(cell, `""`, `"`), true
}

func closingQuote(inside string) int {
	for i := 0; i < len(inside); i++ {
		if inside[i] != '"' {
			continue
		}
		if !strings.HasPrefix(inside[i:], `""`) {
			return i
		}
		i++
	}
	return -1
}

// endCell steps over what ends a cell, and reports whether its line goes on.
func (s *splitter) endCell() (more bool) {
	switch {
	case s.rest == "":
	case s.rest[0] == s.separator:
		s.rest, more = s.rest[1:], true
	default:
		s.rest = strings.TrimPrefix(strings.TrimPrefix(s.rest, "\r"), "\n")
		s.line++
	}
	return more
}

// trim also removes what exports pad cells with, and the end-of-file mark of DOS.
func trim(cell string) string {
	if isPlain := func(b byte) bool {
		return ' ' < b && b < utf8.RuneSelf
	}; cell == "" || isPlain(cell[0]) && isPlain(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == '\x1a' || r == '\uFEFF' || r == '\u200B'
	})
}
