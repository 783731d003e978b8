package sheet

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// peopleKey is that of a list in which games look their players up by id.
var peopleKey = whole(`players|teams|users|members|participants|jogadores|jugadores|spieler`)

// walkDocument reads a file that is one object. Of its lists it takes the one that was asked for, or else that of games.
func (t *jsonTable) walkDocument(document gjson.Result, asked string) {
	if document.Get("plays.0.playerScores").Exists() {
		t.readBGStats(document)
		return
	}
	lists := map[string]gjson.Result{}
	var keys []string
	t.each(document, func(key string, value gjson.Result) {
		if value.IsArray() && value.Get("0").IsObject() {
			lists[key], keys = value, append(keys, key)
		}
	})
	if asked == "" && len(keys) > 0 && !slices.ContainsFunc(keys, isText) { // a list for each day or round
		for _, key := range keys {
			if t.inherited = nil; isDate(key) {
				t.inherited = t.set(nil, fieldNames[dateField], key)
			}
			t.walk(lists[key], 1)
		}
		return
	}
	if len(keys) > maxSheets {
		t.err = tooManySheets()
		return
	}
	chosen, err := t.chooseList(document, keys, lists, asked)
	switch {
	case err != nil:
		t.err = err
		return
	case chosen == "":
		t.walk(document, 0)
		seats, wrapped := t.listsIn(document, 0)
		keys = slices.DeleteFunc(keys, func(key string) bool {
			return !seats.Exists() && !wrapped.Exists() || lists[key].Index == cmp.Or(wrapped.Index, seats.Index)
		})
	default:
		keys = slices.DeleteFunc(keys, func(key string) bool { return key == chosen })
		for _, key := range keys {
			if peopleKey.MatchString(fold(key)) && t.names == nil {
				t.names = namesByID(lists[key])
			}
		}
		t.walk(lists[chosen], 1)
	}
	if len(keys) > 0 {
		t.notes = append(t.notes, i18n.M("sheet.reading.other_lists").With("Lists", quoted(keys)))
	}
}

// chooseList gives none for a document that is a record itself, or whose keys alone can tell.
func (t *jsonTable) chooseList(document gjson.Result, keys []string, lists map[string]gjson.Result, asked string) (string, error) {
	if asked != "" && len(keys) > 0 {
		return findSheet(keys, asked)
	}
	if t.hasSides(document) || len(keys) == 0 {
		return "", nil
	}
	games := slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		first := lists[key].Get("0")
		seats, wrapped := t.listsIn(first, 1)
		return !t.hasSides(first) && !seats.Exists() && !wrapped.Exists() || peopleKey.MatchString(fold(key))
	})
	named := slices.DeleteFunc(slices.Clone(games), func(key string) bool { return !recordsKey.MatchString(fold(key)) })
	switch seats, wrapped := t.listsIn(document, 0); {
	case len(games) == 1:
		return games[0], nil
	case len(named) == 1:
		return named[0], nil
	case len(games) > 1:
		return "", askWhichSheet(games)
	case seats.Exists() || wrapped.Exists():
		return "", nil
	default:
		return slices.MaxFunc(keys, func(a, b string) int { return len(lists[a].Raw) - len(lists[b].Raw) }), nil
	}
}

// namesByID numbers a second one of a name, who would be taken for the first.
func namesByID(list gjson.Result) map[string]string {
	names, uses := map[string]string{}, map[string]int{}
	list.ForEach(func(_, item gjson.Result) bool {
		if id, name := item.Get("id"), trim(cellOf(item.Get("name"))); id.Exists() && name != "" {
			names[cellOf(id)] = numberedName(name, uses)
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
