package grid

import (
	"bufio"
	"encoding/csv"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placar/placar/internal/platform/i18n"
)

// separators come in order of preference: a comma is the likeliest to be mere text.
const separators = "\t;|,"

// windowBytes is the longest record that encoding/csv is given. It takes 40 bytes of memory for each cell.
const windowBytes = 64 << 10

var (
	// quotedCell captures what is between the quotes, and the character after their padding.
	quotedCell = regexp.MustCompile(`(?s)^ *"((?:[^"]|"")*)" *(.?)`)

	// alignment is the spaces between columns that are lined up.
	alignment = regexp.MustCompile(`(\S) {2,}`)

	// spacedGame ends in two names and their scores. With a sentenceWord, or scores between the names, it is read as a sentence.
	spacedGame   = regexp.MustCompile(`\pL\S* \pL\S* \d+[- :]\d+$|\pL\S* \d+ \pL\S* \d+$`)
	sentenceWord = regexp.MustCompile(`(?i) (?:[-–—:x]|vs?\.?|beats?|def\.?|defeated|gegen|contra) `)

	separatorLine  = regexp.MustCompile(`(?i)^"?sep=([\t -~])"?\n`)
	separatorNames = map[byte]i18n.Message{
		'\t': i18n.M("sheet.separator.tab"),
		';':  i18n.M("sheet.separator.semicolon"),
		'|':  i18n.M("sheet.separator.bar"),
		',':  i18n.M("sheet.separator.comma"),
		' ':  i18n.M("sheet.separator.space"),
	}
)

// delimited is the grid of a CSV or TSV file.
func delimited(content, encoding string) Grid {
	content = strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), "\r", "\n")
	separator := findSeparator(content)
	switch first := Head(split(content, separator)); {
	case isAligned(first):
		content, separator = alignment.ReplaceAllString(content, "$1\t"), '\t'
	case isSpaced(first):
		separator = ' '
	}
	name, known := separatorNames[separator]
	if !known {
		name = i18n.M("sheet.separator.other").With("Separator", string(separator))
	}
	return Grid{
		Records:   split(content, separator),
		Format:    i18n.M("sheet.reading.delimited").With("Encoding", encoding).Nest("Separator", name),
		Separator: separator,
	}
}

// findSeparator takes the one that cuts the most lines to a same width.
func findSeparator(content string) byte {
	if declared := separatorLine.FindStringSubmatch(startOf(content)); declared != nil {
		return declared[1][0]
	}
	best, most := byte(','), 0
	for _, separator := range []byte(separators) {
		linesOfWidth := map[int]int{}
		for _, r := range Head(split(content, separator)) {
			width := len(r.Cells)
			if linesOfWidth[width]++; width > 1 && linesOfWidth[width] > most {
				best, most = separator, linesOfWidth[width]
			}
		}
	}
	// Colons are mostly in times and scores, so they count only where nothing else does, and if there are many.
	first := Head(split(content, ':'))
	if 2*most < len(first) && !slices.ContainsFunc(first, func(r Record) bool { return len(r.Cells) < 4 }) {
		return ':'
	}
	return best
}

// isAligned is true if the separator cuts few lines, and most have several gaps of spaces.
func isAligned(first []Record) bool {
	aligned := 0
	for _, r := range first {
		if len(r.Cells) == 1 && len(alignment.FindAllString(r.Cells[0], 2)) == 2 {
			aligned++
		}
	}
	return 2*aligned > len(first)
}

// isSpaced is true if the separator cuts few lines, and nearly all are as many words, as in "Ana Bia 11 9".
func isSpaced(first []Record) bool {
	linesOfWidth, most := map[int]int{}, 0
	for _, r := range first {
		if len(r.Cells) == 1 && spacedGame.MatchString(r.Cells[0]) && !sentenceWord.MatchString(r.Cells[0]) {
			width := strings.Count(r.Cells[0], " ")
			linesOfWidth[width]++
			most = max(most, linesOfWidth[width])
		}
	}
	return most > 2 && 4*most >= 3*len(first)
}

// split reads the records of content, whose lines end in "\n".
//
// encoding/csv is given one record's worth of text at a time. It has no limit of its own on a record's cells,
// and after an unclosed quote it would not go back to the lines that it took for that cell.
func split(content string, separator byte) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		var window strings.Reader
		buffer := bufio.NewReader(&window)
		reader := csv.NewReader(buffer)
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = rune(separator), -1, true
		lines := lineCounter{content: content}
		for rest := strings.TrimLeft(content, "\n"); rest != ""; rest = strings.TrimLeft(rest, "\n") {
			line, start := lines.at(len(content)-len(rest)), reader.InputOffset()
			window.Reset(rest[:min(len(rest), windowBytes)])
			buffer.Reset(&window)
			cells, err := reader.Read()
			if size := reader.InputOffset() - start; err == nil && size < windowBytes {
				rest = rest[size:]
			} else {
				cells, rest = cutIrregularRecord(rest, separator)
			}
			cells = cells[:min(len(cells), MaxColumns+1)]
			for i, cell := range cells {
				cells[i] = trim(cell)
			}
			if !yield(Record{line, cells}) {
				return
			}
		}
	}
}

// cutIrregularRecord reads a record that encoding/csv cannot: one with padding around its quotes, with a stray
// quote, or longer than the window. Quotes count as quoting only where they enclose a whole cell.
func cutIrregularRecord(content string, separator byte) (cells []string, rest string) {
	ends := string(separator) + "\n"
	for len(cells) <= MaxColumns {
		size := strings.IndexAny(content, ends)
		if size < 0 {
			size = len(content)
		}
		cell := content[:size]
		quoted := quotedCell.FindStringSubmatch(content)
		if quoted != nil && (quoted[2] == "" || strings.Contains(ends, quoted[2])) {
			cell, size = strings.ReplaceAll(quoted[1], `""`, `"`), len(quoted[0])-len(quoted[2])
		}
		cells, content = append(cells, cell), content[size:]
		if content == "" || content[0] != separator {
			break
		}
		content = content[1:]
	}
	_, rest, _ = strings.Cut(content, "\n")
	return cells, rest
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
