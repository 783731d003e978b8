package released_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	. "github.com/placar/placar/test/apptest"
)

func decode(t *testing.T, document []byte) (value any) {
	Check(t, json.Unmarshal(document, &value))
	return value
}

// missing names a part of one JSON value that a later one lacks or has changed. The later may have more fields.
func missing(then, now any) string {
	same := false
	switch then := then.(type) {
	case map[string]any:
		fields, is := now.(map[string]any)
		for name, value := range then {
			if lost := missing(value, fields[name]); lost != "" {
				return "." + name + lost
			}
		}
		same = is
	case []any:
		items, _ := now.([]any)
		for i := range min(len(then), len(items)) {
			if lost := missing(then[i], items[i]); lost != "" {
				return fmt.Sprintf("[%d]%s", i, lost)
			}
		}
		same = len(items) == len(then)
	case float64:
		number, is := now.(float64)
		same = is && math.Abs(number-then) < 1e-6 // processors round differently
	default:
		same = then == now
	}
	if same {
		return ""
	}
	return fmt.Sprintf(" = %.80s", fmt.Sprint(then))
}

func TestAnAnswerMayOnlyGrow(t *testing.T) {
	then := decode(t, []byte(`{"rows": [{"name": "Ana", "won": 2}]}`))
	for now, lost := range map[string]string{
		`{"rows": [{"name": "Ana", "won": 2, "lost": 0}], "total": 1}`: "",
		`{"rows": [{"name": "Ana", "won": 3}]}`:                        ".rows[0].won = 2",
		`{"rows": [{"won": 2}]}`:                                       ".rows[0].name = Ana",
		`{"rows": []}`:                                                 ".rows = [map[name:Ana won:2]]",
	} {
		Equal(t, missing(then, decode(t, []byte(now))), lost)
	}
}
