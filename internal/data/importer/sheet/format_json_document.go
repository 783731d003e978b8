package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// largestTeam is how many names under a side can be one game's, and not a column.
const largestTeam = 11

// peopleKey is that of a list in which games look their players up by id.
var peopleKey = whole(`players|teams|users|members|participants|jogadores|jugadores|spieler`)

// A member is a key of an object, and its value.
type member struct {
	key string
	gjson.Result
}

func keysOf(members []member) (keys []string) {
	for _, m := range members {
		keys = append(keys, m.key)
	}
	return keys
}

func largest(members []member) member {
	return slices.MaxFunc(members, func(a, b member) int { return len(a.Raw) - len(b.Raw) })
}

// walkDocument reads a file that is one object. Of its lists it takes the one that was asked for, or else that of games.
func (t *jsonTable) walkDocument(document gjson.Result, asked string, depth int) {
	var lists, columns, objects []member
	t.each(document, func(key string, value gjson.Result) {
		switch first := value.Get("0"); {
		case len(lists) > maxSheets || len(columns)+len(objects) > MaxColumns:
		case value.IsArray() && first.IsObject(), t.isKeyed(value):
			lists = append(lists, member{key, value})
		case value.IsArray() && first.Exists() && !first.IsArray():
			columns = append(columns, member{key, value})
		case value.IsObject():
			objects = append(objects, member{key, value})
		}
	})
	// Lists under keys such as "round 1" and "2025" are parts of one history.
	games := slices.DeleteFunc(slices.Clone(lists), func(m member) bool { return !t.holdsGames(m) })
	areParts := asked == "" && !slices.ContainsFunc(games, func(m member) bool {
		return !strings.ContainsFunc(m.key, isDigit) || teamSizesCell.MatchString(m.key)
	})
	switch {
	case document.Get("plays.0.playerScores").Exists():
		t.readBGStats(document)
	case areParts && (t.isKeyed(document) || len(games) > 1 && len(games) == len(lists)):
		t.walkList(document, 0)
	case len(lists) > maxSheets:
		t.err = tooManySheets()
	case len(lists) > 0 && (asked != "" || !t.hasSides(document)):
		t.walkOneList(document, lists, asked)
	case len(columns) > 1 && (!t.hasSides(document) || largest(columns).Get("#").Int() > largestTeam):
		t.readColumns(document, columns)
	case len(objects) > 0 && depth < maxNesting && 2*len(largest(objects).Raw) > len(document.Raw) && !t.hasSides(document) &&
		strings.Contains(largest(objects).Raw, "["): // which only wraps the rest
		t.walkDocument(largest(objects).Result, asked, depth+1)
	default:
		t.walk(document, 0)
	}
}

func (t *jsonTable) holdsGames(list member) bool {
	first := firstRecord(list.Result)
	seats, wrapped := t.listsIn(first, 1)
	return (t.hasSides(first) || seats.Exists() || wrapped.Exists()) && !peopleKey.MatchString(fold(list.key))
}

// walkOneList names the lists that it leaves, and looks ids up in one of players.
func (t *jsonTable) walkOneList(document gjson.Result, lists []member, asked string) {
	chosen, err := t.chooseList(document, lists, asked)
	if t.err = err; err != nil {
		return
	}
	others := slices.DeleteFunc(lists, func(m member) bool { return m.Index == chosen.Index })
	if len(others) > 0 {
		t.notes = append(t.notes, i18n.M("sheet.reading.other_lists").With("Lists", quoted(keysOf(others))))
	}
	if i := slices.IndexFunc(others, func(m member) bool { return peopleKey.MatchString(fold(m.key)) }); i >= 0 {
		t.names = namesByID(others[i].Result)
	}
	if seats, wrapped := t.listsIn(document, 0); seats.Index == chosen.Index && !wrapped.Exists() && chosen.IsArray() {
		t.walk(document, 0) // which is one match, or a page of players
	} else {
		t.walkList(chosen, 1)
	}
}

func (t *jsonTable) chooseList(document gjson.Result, lists []member, asked string) (gjson.Result, error) {
	if keys := keysOf(lists); asked != "" {
		key, err := findSheet(keys, asked)
		return lists[max(slices.Index(keys, key), 0)].Result, err
	}
	games := slices.DeleteFunc(slices.Clone(lists), func(m member) bool { return !t.holdsGames(m) })
	named := slices.DeleteFunc(slices.Clone(games), func(m member) bool { return !recordsKey.MatchString(fold(m.key)) })
	switch seats, wrapped := t.listsIn(document, 0); {
	case len(games) == 1:
		return games[0].Result, nil
	case len(named) == 1:
		return named[0].Result, nil
	case len(games) > 1:
		return gjson.Result{}, askWhichSheet(keysOf(games))
	case wrapped.Exists():
		return wrapped, nil
	case seats.Exists():
		return seats, nil
	default:
		return largest(lists).Result, nil
	}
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
// under ids, days or names.
func (t *jsonTable) isKeyed(object gjson.Result) bool {
	first := firstRecord(object)
	if !object.IsObject() || !first.IsObject() {
		return false
	}
	shape, alike, all, numbered := first.Get("@keys").Raw, 0, 0, true
	object.ForEach(func(key, item gjson.Result) bool {
		if item.IsArray() {
			item = item.Get("0")
		}
		all, numbered = all+1, numbered && isValue(key.Str)
		if item.Type != gjson.JSON && item.Exists() || t.classify(key.Str).isSide() || peopleKey.MatchString(fold(key.Str)) {
			alike = 0
			return false
		}
		if item.Get("@keys").Raw == shape {
			alike++
		}
		return all < headRecords
	})
	return alike > 1 && 4*alike >= all || alike > 0 && numbered
}

// walkList is walk, for a list that may have its records under keys. Each key is then a cell of its records.
func (t *jsonTable) walkList(list gjson.Result, depth int) {
	if list.IsArray() {
		t.walk(list, depth)
		return
	}
	first, header, outer := firstRecord(list), "key", t.inherited
	hasNoName := !t.hasKey(first, playerField, player1Field, loserField)
	t.each(list, func(key string, item gjson.Result) {
		switch {
		case isDate(key):
			header = fieldNames[dateField]
		case hasNoName && !strings.ContainsFunc(key, isDigit) && (item.IsArray() || t.hasKey(first, ratingField, xpField, balanceField)):
			header = fieldNames[playerField]
		}
	})
	t.each(list, func(key string, item gjson.Result) {
		switch t.inherited = t.set(slices.Clone(outer), header, key); {
		case depth < maxWrapping && t.isKeyed(item) && t.hasSides(firstRecord(item)):
			t.walkList(item, depth+1)
		case item.IsObject() || item.Get("0").IsObject():
			t.walk(item, depth+1)
		}
	})
	t.inherited = outer
}

// readColumns reads a document that has a list of values for each column, or for each player.
func (t *jsonTable) readColumns(document gjson.Result, columns []member) {
	rows, values := int(columns[0].Get("#").Int()), make([][]string, len(columns))
	switch {
	case slices.ContainsFunc(columns, func(m member) bool { return int(m.Get("#").Int()) != rows }):
		t.err = apperr.Invalid("sheet_lists_uneven").With("Lists", quoted(keysOf(columns[:min(len(columns), maxListed)])))
	case len(columns) > MaxColumns:
		t.err = tooWide()
	case rows*len(columns) > MaxSeats:
		t.err = tooManyResults()
	}
	for i := 0; i < len(columns) && t.err == nil; i++ {
		t.each(columns[i].Result, func(_ string, value gjson.Result) { values[i] = append(values[i], cellOf(value)) })
	}
	for row := 0; row < rows && t.err == nil; row++ {
		var cells []string
		for i, column := range columns {
			cells = t.set(cells, column.key, values[i][row])
		}
		t.emit(document, cells)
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
