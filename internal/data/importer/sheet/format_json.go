package sheet

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// maxNesting is how deep in a record its values are looked for.
const maxNesting = 4

// topList is the name of the records that are under no key.
const topList = "JSON"

var recordsKey = whole(`results|matches|games|users|entries|rows|items|records|data|values|resultados|partidas|jogos|partidos|spiele`)

// A jsonFile makes a table of each list of records, wherever it is. Lists under the same key are one table.
type jsonFile struct {
	tables  map[string]*jsonTable
	keys    []string // of the tables, as they were found
	lines   lineCounter
	matches int
	fields  map[string]field // by key
	// names are those of a list of players, by their ids.
	names map[string]string
	notes []i18n.Message
	bytes int // in all the tables
	err   error
}

// A jsonTable has a record for each object, and a column for each key that any has.
type jsonTable struct {
	recordBuffer
	header      []string
	columns     map[string]int
	last        int  // the line of the last record
	sharesLines bool // records share a line
	// holdsSeats says that each record is a player of a match, and wraps that its records hold lists of others.
	holdsSeats, wraps bool
}

// A pair is a header and a cell.
type pair [2]string

// fromJSON reads JSON and JSON Lines alike, as a series of values.
func fromJSON(content string, o Options) (grid, error) {
	f := &jsonFile{tables: map[string]*jsonTable{}, fields: map[string]field{}, lines: lineCounter{content: content}}
	decoder := json.NewDecoder(strings.NewReader(content))
	for f.err == nil {
		start := int(decoder.InputOffset())
		err := decoder.Decode(&unread{})
		if errors.Is(err, io.EOF) {
			return f.choose(o)
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return grid{}, damagedAt("JSON", f.lines.at(start+syntaxErrorIn(content[start:], syntax)))
		}
		if err != nil {
			return grid{}, errTruncated("JSON")
		}
		raw := strings.TrimSpace(content[start:decoder.InputOffset()])
		value := gjson.Parse(raw)
		value.Index = int(decoder.InputOffset()) - len(raw)
		if value.IsObject() && len(raw) == len(strings.TrimSpace(content)) {
			f.walkDocument(value)
		} else {
			f.walk(value, scope{table: topList, isItem: true})
		}
	}
	return grid{}, f.err
}

// unread has a value checked, and nothing made of it.
type unread struct{}

func (*unread) UnmarshalJSON([]byte) error { return nil }

// syntaxErrorIn finds the syntax error in one value, since a decoder's offsets leave out the space between values.
func syntaxErrorIn(value string, found *json.SyntaxError) int {
	errors.As(json.Unmarshal([]byte(value), &unread{}), &found)
	return min(max(int(found.Offset)-1, 0), len(value))
}

func damagedAt(format string, line int) error {
	return apperr.Malformed("sheet_damaged").With("Format", format).With("Line", strconv.Itoa(line))
}

// choose takes a table as a workbook's sheet is taken. One that only wraps others has a column for each of their values,
// and may have too many.
func (f *jsonFile) choose(o Options) (grid, error) {
	keys := filter(f.keys, func(key string) bool {
		t := f.tables[key]
		return t.records > 0 && (!t.wraps || len(t.header) <= MaxColumns)
	})
	keys = preferring(keys, func(key string) bool { return !f.tables[key].wraps })
	if len(keys) == 1 && o.Sheet == "" {
		return f.grid(keys[0])
	}
	isPreferred := func(key string) bool { return recordsKey.MatchString(fold(key)) && !f.tables[key].wraps }
	chosen, g, err := chooseSheet(keys, f.grid, isPreferred, o)
	if others := filter(keys, func(key string) bool { return key != chosen && !f.tables[key].wraps }); others != nil {
		g.notes = append(g.notes, i18n.M("sheet.reading.other_lists").With("Lists", quoted(others)))
	}
	return g, err
}

// grid has the records' own numbers in place of lines that they share.
func (f *jsonFile) grid(key string) (grid, error) {
	t := f.tables[key]
	g := grid{records: t.withHeader(t.header), format: i18n.M("sheet.reading.json"), notes: f.notes}
	if lines := g.records; t.sharesLines {
		g.format = i18n.M("sheet.reading.json_numbered")
		g.records = func(yield func(record) bool) {
			number := 0
			for r := range lines {
				if number += min(r.line, 1); !yield(record{number, r.cells}) {
					return
				}
			}
		}
	}
	return g, nil
}

func (f *jsonFile) table(key string) *jsonTable {
	if f.tables[key] == nil {
		if f.tables[key], f.keys = (&jsonTable{columns: map[string]int{}}), append(f.keys, key); len(f.keys) > maxSheets {
			f.err = tooManySheets()
		}
	}
	return f.tables[key]
}

// emit adds a record to a table. One that has become too wide takes no more.
func (f *jsonFile) emit(table string, at gjson.Result, values []pair) {
	t := f.table(table)
	var cells []string
	for _, value := range values {
		column, known := t.columns[value[0]]
		if len(t.header) > MaxColumns {
			break
		} else if !known {
			column, t.columns[value[0]], t.header = len(t.header), len(t.header), append(t.header, value[0])
		}
		cells = append(cells, make([]string, max(column+1-len(cells), 0))...)
		cells[column] = value[1]
	}
	f.emitCells(t, at, cells)
}

func (f *jsonFile) emitCells(t *jsonTable, at gjson.Result, cells []string) {
	line, before := f.lines.at(at.Index), t.bytes
	t.sharesLines, t.last = t.sharesLines || line == t.last, line
	f.err = cmp.Or(f.err, t.add(line, cells))
	if f.bytes += t.bytes - before; f.bytes > MaxBytes {
		f.err = tooLarge()
	}
}

// flatten names a nested value by its path, so that {"red": ["A", "B"]} fills "red 1" and "red 2".
func (f *jsonFile) flatten(values []pair, path string, value gjson.Result, depth int) []pair {
	switch {
	case len(values) > MaxColumns:
	case value.Type != gjson.JSON:
		cell := cellOf(value)
		if name := f.names[cell]; name != "" && (f.classify(path).isSide() || f.classify(path) == playerField) {
			cell = name
		}
		return append(values, pair{path, cell})
	case path == "score" && value.Get("ft").IsArray():
		return append(values, periodsOf(value)...)
	case depth < maxNesting:
		f.each(value, func(key string, inner gjson.Result) {
			values = f.flatten(values, strings.TrimSpace(path+" "+key), inner, depth+1)
		})
	}
	return values
}

// each visits an object's values by key, or a list's by their number from 1.
func (f *jsonFile) each(value gjson.Result, visit func(key string, value gjson.Result)) {
	value.ForEach(func(key, inner gjson.Result) bool {
		if key.Type == gjson.Number {
			key.Str = strconv.Itoa(int(key.Num) + 1)
		}
		visit(text.Safe(key.Str), inner)
		return f.err == nil
	})
}

func (f *jsonFile) classify(key string) field {
	found, known := f.fields[key]
	if !known {
		if found = cmp.Or(classify(key), classifyID(key)); len(f.fields) < MaxColumns {
			f.fields[key] = found
		}
	}
	return found
}

func (f *jsonFile) hasKey(object gjson.Result, fields ...field) (found bool) {
	f.each(object, func(key string, _ gjson.Result) { found = found || slices.Contains(fields, f.classify(key)) })
	return found
}

// cellOf keeps a whole number's digits, which for a Discord id are more than a float holds.
func cellOf(value gjson.Result) string {
	switch {
	case value.Type != gjson.Number:
		return text.Safe(strings.ReplaceAll(value.String(), "\x00", ""))
	case strings.ContainsAny(value.Raw, ".eE"):
		return typedNumber(value.Num)
	}
	return value.Raw
}
