package grid

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// maxWrapping is how deep in a file records are looked for.
const maxWrapping = 10

var (
	seatsKey = notation.Exactly(`players|seats|participants|scores|jogadores|jugadores|spieler`)

	// aboutKey is that of an object which describes the games beside it.
	aboutKey = notation.Exactly(`info|event|tournament`)
	// peopleKey is that of a list in which games look their players up by id.
	peopleKey = notation.Exactly(`players|teams|users|members|participants|jogadores|jugadores|spieler`)
)

// A scope is where a value stands in a file.
type scope struct {
	table string
	// inherited is what the objects around it say of its records, such as their date.
	inherited []pair
	depth     int
	// isItem says that it is one of a list, and so may be a record.
	isItem bool
}

func (in scope) item(more ...pair) scope {
	return scope{in.table, slices.Concat(in.inherited, more), in.depth + 1, true}
}

// A member is a key of an object, and its value.
type member struct {
	key string
	gjson.Result
}

// members gives an object's lists and objects that match.
func (f *jsonFile) members(object gjson.Result, matches func(member) bool) (all []member) {
	f.each(object, func(key string, value gjson.Result) {
		if m := (member{key, value}); value.Type == gjson.JSON && len(all) <= MaxColumns && matches(m) {
			all = append(all, m)
		}
	})
	return all
}

// walkDocument reads a file that is one object.
func (f *jsonFile) walkDocument(document gjson.Result) {
	const largestTeam = 11
	if people := f.members(document, func(m member) bool { return peopleKey.Match(m.key) }); people != nil {
		f.names = namesByID(people[0].Result)
	}
	isColumn := func(m member) bool { return m.IsArray() && m.Get("0").Exists() && m.Get("0").Type != gjson.JSON }
	columns, others := f.members(document, isColumn), f.members(document, func(m member) bool { return !isColumn(m) })
	switch {
	case document.Get("plays.0.playerScores").Exists():
		f.readBGStats(document)
	case len(columns) > 1 && others == nil && (!f.isGame(document) || columns[0].Get("#").Int() > largestTeam):
		f.readColumns(document, columns)
	default:
		f.walk(document, scope{table: topList})
	}
}

// walk finds the records in a value.
func (f *jsonFile) walk(value gjson.Result, in scope) {
	first := value.Get("0")
	isListOfLists := first.IsArray() && (in.depth == 0 || value.Get("1").IsArray())
	switch {
	case in.depth > maxWrapping:
	case !in.isItem && hasNumberedRows(value), value.IsArray() && (first.IsObject() || isListOfLists):
		if first.IsArray() && first.Get("0").Type != gjson.JSON && in.inherited != nil && !f.takesADate(value) {
			in.inherited = nil
		}
		f.each(value, func(_ string, item gjson.Result) { f.walk(item, in.item()) })
	case value.IsArray() && in.isItem:
		var cells []string
		f.each(value, func(_ string, item gjson.Result) { cells = append(cells[:min(len(cells), MaxColumns)], cellOf(item)) })
		if at := slices.IndexFunc(in.inherited, func(p pair) bool { return p[0] == field.Date.String() }); at >= 0 {
			cells = append(cells, in.inherited[at][1])
		}
		f.emitCells(f.table(in.table), value, cells)
	case !value.IsObject(), f.readChessGame(value, in.table):
	case !in.isItem && f.isKeyed(value, in.depth == 0):
		f.walkKeyed(value, in)
	default:
		f.walkObject(value, in)
	}
}

// takesADate is true of a list of lists that are all as long, and have no header, so that a date after each makes a column.
func (f *jsonFile) takesADate(rows gjson.Result) bool {
	first, fits := rows.Get("0").Array(), true
	f.each(rows, func(_ string, row gjson.Result) { fits = fits && int(row.Get("#").Int()) == len(first) })
	return fits && !slices.ContainsFunc(first, func(cell gjson.Result) bool { return f.classify(cell.Str).IsSide() })
}

// hasNumberedRows is true of {"0": ["Ana", "Bia"], "1": …}.
func hasNumberedRows(value gjson.Result) bool {
	return value.IsObject() && value.Get("1").IsArray() && firstRecord(value).Type != gjson.JSON
}

// isGame is true of an object that has an opponent. Any list in it, such as a line-up, is only a part of it.
func (f *jsonFile) isGame(object gjson.Result) bool {
	return f.hasKey(object, field.Player2, field.Loser)
}

// walkObject makes a record of an object, and goes on into the lists that it has.
func (f *jsonFile) walkObject(object gjson.Result, in scope) {
	var lists []member
	if !f.isGame(object) {
		lists = f.members(object, func(m member) bool {
			return m.IsArray() && m.Get("0").Type == gjson.JSON || m.IsObject() && (!in.isItem || f.isKeyed(m.Result, false))
		})
	}
	if t := f.table(in.table); in.isItem || lists == nil && in.depth == 0 {
		t.wraps = t.wraps || lists != nil
		f.emit(in.table, object, f.flatten(slices.Clone(in.inherited), "", object, 0))
	}
	f.each(object, func(key string, value gjson.Result) {
		if !in.isItem && aboutKey.Match(key) {
			key, value = "date", value.Get("date")
		}
		// A whole file's date may be that of its export, and so counts only for games that have none.
		isTheirs := in.isItem || slices.ContainsFunc(lists, f.holdsUndatedGames) && notation.IsDate(cellOf(value))
		if lists != nil && isTheirs && (f.classify(key) == field.Date || notation.Fold(key) == "startdate") {
			in.inherited = f.flatten(slices.Clone(in.inherited), field.Date.String(), value, maxNesting)
		}
	})
	for _, list := range lists {
		inner := scope{table: list.key, inherited: in.inherited, depth: in.depth + 1}
		switch {
		case !isPartOfAHistory(list.key), in.table == topList && f.isUnlikeTheHistory(list):
		case in.table == topList:
			f.historyKeys = append(f.historyKeys[:min(len(f.historyKeys), maxSheets)], list.key)
			inner.table = f.historyTable()
		default:
			inner.table = in.table + "…"
		}
		f.table(inner.table).outer[in.table] = true
		mayBeMatch := in.isItem || len(lists) == 1 && seatsKey.Match(list.key)
		if t := f.table(inner.table); t.holdsSeats || mayBeMatch && f.areSeats(list, object) {
			t.holdsSeats = true
			f.walkSeats(object, list.Result, inner)
		} else {
			f.walk(list.Result, inner)
		}
	}
}

func (f *jsonFile) holdsUndatedGames(list member) bool {
	first := firstRecord(list.Result)
	return first.IsObject() && (f.isGame(first) || f.hasKey(first, field.Winner)) && !f.hasKey(first, field.Date, field.Time)
}

// isPartOfAHistory is true of keys such as "round 1" and "2025", and not of "2v2".
func isPartOfAHistory(key string) bool {
	return notation.HasDigit(key) && !notation.IsTeamSizes(key)
}

// isUnlikeTheHistory is true of a list whose records mostly have other keys than those of the earlier parts.
func (f *jsonFile) isUnlikeTheHistory(list member) bool {
	history, first := f.tables[f.historyTable()], firstRecord(list.Result)
	if history == nil || len(history.header) == 0 || !first.IsObject() {
		return false
	}
	cells := f.flatten(nil, "", first, 0)
	known := slices.DeleteFunc(slices.Clone(cells), func(cell pair) bool { return !slices.Contains(history.header, cell[0]) })
	return 2*len(known) < len(cells)
}

// areSeats is true of a list of players that says how each did, or whose match names its winner.
func (f *jsonFile) areSeats(list member, match gjson.Result) bool {
	first := firstRecord(list.Result)
	if !first.IsObject() || f.isGame(first) {
		return false
	}
	if seatsKey.Match(list.key) {
		return f.hasKey(first, field.Place, field.Score, field.Winner, field.Result, field.Result1) || f.hasKey(match, field.Winner) ||
			list.IsObject() && hasOnlyNumbers(first)
	}
	return f.hasKey(first, field.Player) && f.hasKey(first, field.Place, field.Score) && !f.hasKey(first, field.Match, field.Date)
}

// hasOnlyNumbers is true of a player's part of a score pad.
func hasOnlyNumbers(object gjson.Result) bool {
	return !slices.ContainsFunc(object.Get("@values").Array(), func(value gjson.Result) bool { return value.Type != gjson.Number })
}

// walkSeats makes a record of each player of a match, with the match's own values. Those that would
// be taken for a player's go under another name.
func (f *jsonFile) walkSeats(match, seats gjson.Result, in scope) {
	f.matches++
	shared, first := in.item(pair{field.Match.String(), strconv.Itoa(f.matches)}).inherited, firstRecord(seats)
	f.each(match, func(key string, value gjson.Result) {
		known := f.classify(key)
		isTag := field.GameTitle.Match(key) && value.Type == gjson.String && notation.IsText(value.Str)
		if known == field.Date && in.inherited != nil {
			return
		}
		clashes := known != field.Ignored && known != field.Winner && !isTag || first.Get(gjson.Escape(key)).Exists()
		if clashes && !slices.Contains(field.Common, known) {
			key = "record " + key
		}
		shared = f.flatten(shared, key, value, maxNesting)
	})
	f.each(seats, func(key string, seat gjson.Result) {
		values := slices.Clone(shared)
		if seats.IsObject() && !f.hasKey(first, field.Player) {
			values = append(values, pair{field.Player.String(), cmp.Or(f.names[key], key)})
		}
		f.emit(in.table, seat, f.flatten(values, "", seat, 0))
	})
}

// firstRecord is that of a list, or of an object that has its records under keys.
func firstRecord(list gjson.Result) (first gjson.Result) {
	list.ForEach(func(_, item gjson.Result) bool {
		if first = item; list.IsObject() && item.IsArray() {
			first = item.Get("0")
		}
		return !first.Exists()
	})
	return first
}

// isKeyed is true of an object that is a list in all but form: it has records that are alike, or lists of them,
// under ids, days or names. At the top of a file, lists of whole games under words such as "singles" stay apart.
func (f *jsonFile) isKeyed(object gjson.Result, isTop bool) bool {
	first := firstRecord(object)
	ofShape, alike, all, numbered := map[string]int{}, 0, 0, true
	isWhole := isTop && f.isGame(first) && f.hasKey(first, field.Player1, field.Player, field.Winner)
	object.ForEach(func(key, item gjson.Result) bool {
		isApart := isWhole && item.IsArray() && !isPartOfAHistory(key.Str)
		if item.IsArray() {
			item = item.Get("0")
		}
		all, numbered = all+1, numbered && notation.IsValue(key.Str)
		if isApart || item.Type != gjson.JSON && item.Exists() || f.classify(key.Str).IsSide() ||
			peopleKey.Match(key.Str) || recordsKey.Match(key.Str) {
			alike = 0
			return false
		}
		if shape := item.Get("@keys").Raw; item.IsObject() {
			ofShape[shape]++
			alike = max(alike, ofShape[shape])
		}
		return all < headRecords
	})
	return first.IsObject() && (alike > 1 && 4*alike >= all || alike > 0 && numbered)
}

// walkKeyed makes each key a cell of the records under it.
func (f *jsonFile) walkKeyed(list gjson.Result, in scope) {
	first, header := firstRecord(list), "key"
	hasNoName := !f.hasKey(first, field.Player, field.Player1) && !f.isGame(first) // the key of a game may be its map or its cup
	f.each(list, func(key string, item gjson.Result) {
		switch {
		case notation.IsDate(key):
			header = field.Date.String()
		case hasNoName && !notation.HasDigit(key) && (item.IsArray() || f.hasKey(first, field.Rating, field.XP, field.Balance)):
			header = field.Player.String()
		}
	})
	f.each(list, func(key string, item gjson.Result) {
		inner := in.item(pair{header, key})
		inner.isItem = item.IsObject() && (!f.isKeyed(item, false) || !f.isGame(firstRecord(item)))
		f.walk(item, inner)
	})
}

// readColumns reads a document that has a list of values for each column, or for each player.
func (f *jsonFile) readColumns(document gjson.Result, columns []member) {
	rows, cells := int(columns[0].Get("#").Int()), make([][]string, len(columns))
	if rows*len(columns) > MaxSeats {
		f.err = ErrTooManyResults
	}
	for i, column := range columns {
		if int(column.Get("#").Int()) != rows {
			f.err = apperr.Invalid("sheet_lists_uneven").With("Lists", Quote([]string{columns[0].key, column.key}))
		}
		f.each(column.Result, func(_ string, value gjson.Result) { cells[i] = append(cells[i], cellOf(value)) })
	}
	for row := 0; row < rows && f.err == nil; row++ {
		var values []pair
		for i, column := range columns {
			values = append(values, pair{column.key, cells[i][row]})
		}
		f.emit(topList, document, values)
	}
}

// namesByID numbers a second one of a name, who would be taken for the first.
func namesByID(list gjson.Result) map[string]string {
	names, uses := map[string]string{}, map[string]int{}
	list.ForEach(func(key, item gjson.Result) bool {
		if id, name := cmp.Or(cellOf(item.Get("id")), key.Str), trim(cellOf(item.Get("name"))); id != "" && name != "" {
			names[id] = numberedName(name, uses)
		}
		return true
	})
	return names
}

func numberedName(name string, uses map[string]int) string {
	key := text.Key(name)
	if uses[key]++; uses[key] > 1 {
		return name + " (" + strconv.Itoa(uses[key]) + ")"
	}
	return name
}
