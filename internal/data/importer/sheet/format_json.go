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

// How deep in a file records are looked for, and in a record its values.
const maxWrapping, maxNesting = 8, 4

var (
	seatsKey   = whole(`players|seats|participants|scores|jogadores|jugadores|spieler`)
	recordsKey = whole(`results|matches|games|users|entries|rows|items|records|data|values|resultados|partidas|jogos|partidos|spiele`)
)

// A jsonTable makes a record of each object, and a column of each key that any has.
type jsonTable struct {
	recordBuffer
	header      []string
	columns     map[string]int
	lines       lineCounter
	last        int  // the line of the last record
	sharesLines bool // records share a line
	matches     int
	fields      map[string]field // by key
	// inherited is what the objects around the present records say of them, such as their date.
	inherited []string
	// names are those of a list of players, by their ids.
	names map[string]string
	notes []i18n.Message
	err   error
}

// fromJSON reads JSON and JSON Lines alike, as a series of values.
func fromJSON(content, list string) (grid, error) {
	t := &jsonTable{columns: map[string]int{}, fields: map[string]field{}, lines: lineCounter{content: content}}
	decoder := json.NewDecoder(strings.NewReader(content))
	for t.err == nil {
		start := int(decoder.InputOffset())
		err := decoder.Decode(&unread{})
		if errors.Is(err, io.EOF) {
			break
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return grid{}, damagedAt("JSON", t.lines.at(start+syntaxErrorIn(content[start:], syntax)))
		}
		if err != nil {
			return grid{}, errTruncated("JSON")
		}
		raw := strings.TrimSpace(content[start:decoder.InputOffset()])
		value := gjson.Parse(raw)
		value.Index = int(decoder.InputOffset()) - len(raw)
		if value.IsObject() && len(raw) == len(strings.TrimSpace(content)) {
			t.walkDocument(value, list, 0)
		} else {
			t.walk(value, 0)
		}
	}
	g := grid{records: t.withHeader(t.header), format: i18n.M("sheet.reading.json"), notes: t.notes}
	if t.sharesLines {
		g.records, g.format = numbered(g.records), i18n.M("sheet.reading.json_numbered")
	}
	return g, t.err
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

// numbered puts the records' own numbers in place of their lines.
func numbered(records func(func(record) bool)) func(func(record) bool) {
	return func(yield func(record) bool) {
		number := 0
		for r := range records {
			if r.line > 0 {
				number++
			}
			if !yield(record{number, r.cells}) {
				return
			}
		}
	}
}

// walk finds the records in a value: through lists, and through objects that only wrap one.
func (t *jsonTable) walk(value gjson.Result, depth int) {
	switch first := value.Get("0"); {
	case depth > maxWrapping:
	case value.IsArray() && (first.IsObject() || first.IsArray() && depth == 0 || first.IsArray() && value.Get("1").IsArray()):
		t.each(value, func(_ string, item gjson.Result) { t.walk(item, depth+1) })
	case value.IsArray():
		var cells []string
		t.each(value, func(_ string, item gjson.Result) {
			if cells = append(cells, cellOf(item)); len(cells) > MaxColumns {
				t.err = tooWide()
			}
		})
		t.emit(value, cells)
	case value.IsObject():
		t.walkObject(value, depth)
	}
}

func (t *jsonTable) walkObject(object gjson.Result, depth int) {
	if t.readChessGame(object) {
		return
	}
	var seats, wrapped gjson.Result
	if !t.hasSides(object) && !t.hasKey(object, player2Field) { // beside an opponent, players are only the line-up
		seats, wrapped = t.listsIn(object, depth)
	}
	switch {
	case wrapped.Exists():
		outer := t.inherited
		t.each(object, func(key string, value gjson.Result) {
			if depth > 0 && (t.classify(key) == dateField || fold(key) == "startdate") {
				t.inherited = t.flatten(slices.Clone(outer), fieldNames[dateField], value, maxNesting)
			}
		})
		t.each(object, func(_ string, list gjson.Result) {
			if list.Index == wrapped.Index || t.listsGames(list, depth) {
				t.walkList(list, depth+1)
			}
		})
		t.inherited = outer
	case !seats.Exists(), !firstRecord(seats).Exists() && t.hasKey(object, scoreField, score1Field, resultField, winnerField):
		t.emit(object, t.flatten(slices.Clone(t.inherited), "", object, 0))
	case t.hasKey(firstRecord(seats), placeField, scoreField, winnerField, result1Field), t.hasKey(object, winnerField):
		t.walkSeats(object, seats)
	default: // a list of players, as a page of MEE6's is
		t.walkList(seats, depth+1)
	}
}

// listsIn finds an object's list of players and its list of records, by their keys or by those of their first record.
func (t *jsonTable) listsIn(object gjson.Result, depth int) (seats, wrapped gjson.Result) {
	var placed gjson.Result
	t.each(object, func(key string, list gjson.Result) {
		if !list.IsArray() && !t.isKeyed(list) {
			return
		}
		first := firstRecord(list)
		isRecords := recordsKey.MatchString(fold(key)) && (first.Type == gjson.JSON || !first.Exists() && depth == 0)
		switch {
		case depth > 0 && t.hasKey(first, playerField) && !t.hasKey(first, matchField, player2Field, dateField) &&
			(t.hasKey(first, placeField) || isRecords && t.hasKey(first, scoreField)):
			placed = list
		case seatsKey.MatchString(fold(key)) && (first.IsObject() || !first.Exists()):
			seats = list
		case isRecords, !wrapped.Exists() && t.listsGames(list, depth):
			wrapped = list
		}
	})
	if placed.Exists() {
		return placed, gjson.Result{}
	}
	return seats, wrapped
}

// listsGames is true of a list of games, or of rounds or the like that have one.
func (t *jsonTable) listsGames(list gjson.Result, depth int) (found bool) {
	first := firstRecord(list)
	switch {
	case depth > maxWrapping || !first.IsObject() || !list.IsArray() && !t.isKeyed(list):
		return false
	case t.hasSides(first):
		return t.hasKey(first, score1Field, scoreField, resultField, winnerField)
	}
	t.each(first, func(_ string, inner gjson.Result) { found = found || t.listsGames(inner, depth+2) })
	return found
}

func (t *jsonTable) classify(key string) field {
	f, known := t.fields[key]
	if !known {
		if f = classify(key); f == ignored {
			f = classifyID(key)
		}
		if len(t.fields) < MaxColumns {
			t.fields[key] = f
		}
	}
	return f
}

func (t *jsonTable) hasKey(object gjson.Result, fields ...field) (found bool) {
	t.each(object, func(key string, _ gjson.Result) { found = found || slices.Contains(fields, t.classify(key)) })
	return found
}

func (t *jsonTable) hasSides(object gjson.Result) bool {
	return t.hasKey(object, player2Field, loserField) && t.hasKey(object, player1Field, playerField, winnerField)
}

// walkSeats makes a record of each player of a match, with the match's own values. Those that would
// be taken for a player's go under another name.
func (t *jsonTable) walkSeats(match, seats gjson.Result) {
	t.matches++
	shared := t.set(slices.Clone(t.inherited), fieldNames[matchField], strconv.Itoa(t.matches))
	first := firstRecord(seats)
	t.each(match, func(key string, value gjson.Result) {
		f := t.classify(key)
		isTag := usualTags[0].MatchString(fold(key)) && value.Type == gjson.String && isText(value.Str)
		if !slices.Contains(commonFields, f) && (f != ignored && f != winnerField && !isTag || first.Get(gjson.Escape(key)).Exists()) {
			key = "record " + key
		}
		shared = t.flatten(shared, key, value, maxNesting)
	})
	t.each(seats, func(key string, seat gjson.Result) {
		cells := slices.Clone(shared)
		if seats.IsObject() && !t.hasKey(first, playerField) {
			cells = t.set(cells, fieldNames[playerField], cmp.Or(t.names[key], key))
		}
		t.emit(seat, t.flatten(cells, "", seat, 0))
	})
}

// flatten names a nested value by its path, so that {"red": ["A", "B"]} fills "red 1" and "red 2".
func (t *jsonTable) flatten(cells []string, path string, value gjson.Result, depth int) []string {
	if value.Type != gjson.JSON {
		cell := cellOf(value)
		if name := t.names[cell]; name != "" && (t.classify(path).isSide() || t.classify(path) == playerField) {
			cell = name
		}
		return t.set(cells, path, cell)
	}
	if path == "score" && value.Get("ft").IsArray() {
		return t.flattenPeriods(cells, value)
	}
	if depth < maxNesting {
		t.each(value, func(key string, inner gjson.Result) {
			cells = t.flatten(cells, strings.TrimSpace(path+" "+key), inner, depth+1)
		})
	}
	return cells
}

func (t *jsonTable) set(cells []string, name, cell string) []string {
	column, known := t.columns[name]
	if !known {
		if column = len(t.header); column == MaxColumns {
			t.err = tooWide()
		}
		t.columns[name], t.header = column, append(t.header, name)
	}
	cells = append(cells, make([]string, max(column+1-len(cells), 0))...)
	cells[column] = cell
	return cells
}

// each visits an object's values by key, or a list's by their number from 1.
func (t *jsonTable) each(value gjson.Result, visit func(key string, value gjson.Result)) {
	value.ForEach(func(key, inner gjson.Result) bool {
		if key.Type == gjson.Number {
			key.Str = strconv.Itoa(int(key.Num) + 1)
		}
		visit(text.Safe(key.Str), inner)
		return t.err == nil
	})
}

func (t *jsonTable) emit(value gjson.Result, cells []string) {
	line := t.lines.at(value.Index)
	if t.sharesLines, t.last = t.sharesLines || line == t.last, line; t.err == nil {
		t.err = t.add(line, cells)
	}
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
