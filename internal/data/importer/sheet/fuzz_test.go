package sheet_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// readSoundly requires what holds of any file at all: it is read or refused in
// words, in memory that its size bounds, and gives only rows that could be stored.
func readSoundly(t *testing.T, file string, o sheet.Options) (*sheet.Sheet, error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s, err := sheet.Read(strings.NewReader(file), o)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20+uint64(len(file))<<13 {
		t.Fatalf("%d bytes of file took %d of memory", len(file), used)
	}
	if err != nil {
		if apperr.Code(err) == "" {
			t.Fatalf("not a refusal: %v", err)
		}
		return nil, err
	}
	for _, p := range s.Problems {
		if said := i18n.English.Say(p.Message()); strings.Contains(said, "<no value>") && !strings.Contains(file, "no value") {
			t.Fatalf("a problem is worded as %q", said)
		}
	}
	for i, row := range s.Rows.All() {
		if i > 0 && row.PlayedAt.Before(s.Rows.PlayedAt(i-1)) {
			t.Fatalf("not in playing order: %s", outline(s, nil))
		}
		if row.Line < 1 || len(row.Seats) == 0 || !storable(row.Note) {
			t.Fatalf("a bad row: %+v", row)
		}
		for _, seat := range row.Seats {
			scored := seat.Score != nil && -score.Max <= *seat.Score && *seat.Score <= score.Max
			if seat.Name == "" || !storable(seat.Name+seat.Team) || seat.Place < 0 || seat.Place == 0 && !scored {
				t.Fatalf("a bad seat: %+v", seat)
			}
		}
	}
	for _, r := range s.Ratings {
		if math.IsNaN(r.Rating) || math.IsInf(r.Rating, 0) {
			t.Fatalf("a bad rating: %+v", r)
		}
	}
	return s, nil
}

func storable(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// fuzzFiles tries what wrap makes of some content, for each kind of board, with any field mapped to the first column.
func fuzzFiles(f *testing.F, wrap func(string) string, seeds ...string) {
	f.Helper()
	for i, seed := range seeds {
		f.Add(seed, "", uint8(0))
		f.Add(seed, "date", uint8(i))
	}
	f.Fuzz(func(t *testing.T, content, field string, kind uint8) {
		o := []sheet.Options{versus, solo, timed}[kind%3]
		if field != "" {
			o.Map = []sheet.Mapping{{Field: field, Column: "1"}}
		}
		_, _ = readSoundly(t, wrap(content), o)
	})
}

func FuzzDelimited(f *testing.F) {
	fuzzFiles(f, strings.Clone,
		"date,time,white,black,result\n1/13/26,7pm,A & B,C/D,½-½",
		"player,time\nA,1:23.456\nB,DNF",
		"match;player;team;place;score\n1;A;x;1º;1.234,5\n;B;y;2;",
		"A\tB\tC\n10\t\"20\"\t\n",
		"home,score,away,neutral,note\nA,3 x 1 (1:0),B,yes,hi\nB,\"11-7, 9-11, 11-5\",A,,",
		"name,discord id,xp,level,balance,rating\nA,80351110224678912,1200,4,30,1650.5",
		"first,second,third\nA,B,C",
		"winner,loser\nA\x00a,B",
		"\xff\xfew\x00i\x00n\x00n\x00e\x00r\x00,\x00l\x00o\x00s\x00e\x00r\x00\n\x00A\x00,\x00B\x00")
}

func FuzzJSON(f *testing.F) {
	fuzzFiles(f, strings.Clone,
		`{"games":[{"date":"2026-01-02","players":[{"name":"A","place":1},{"name":"B","place":2}]}]}`,
		"{\"winner\":\"A\",\"loser\":\"B\",\"note\":\"\\u00e9\"}\n{\"winner\":[\"B\",\"C\"],\"loser\":{\"name\":\"A\"}}",
		strings.Repeat(`{"a":[`, 5000),
		`[{"winner":"A\u0000a","loser":"B"}]`,
		`[{"A\u0000a":10,"B":20,"C":5}]`,
		`[["player","score"],["A",1.5e2],["B",null]]`,
		`{"players":[{"id":"80351110224678912","username":"A","xp":1200,"level":4}]}`)
}

func FuzzPGN(f *testing.F) {
	fuzzFiles(f, func(rest string) string { return "[Event \"E\"]\n" + rest },
		"[White \"A\"]\n[Black \"B\"]\n1. e4 {x} 1-0",
		"[Date \"2026.??.??\"][UTCDate \"2026.01.02\"][UTCTime \"10:00:00\"]\r[White \"A \\\"a\\\"\"]\r[Black \"B\"]\r"+
			"[Result \"*\"]\r; c\r1. e4 (1. d4) *\r%x")
}

// FuzzWorkbook changes a worksheet inside a sound zip, whose checksums would turn away any other change.
func FuzzWorkbook(f *testing.F) {
	fuzzFiles(f, func(rows string) string { return workbook("", rows) },
		typed([]string{"date", "winner", "loser"}, []string{"2026-01-02", "A", "B"}),
		`<row r="9223372036854775807"/>`+typed([]string{"winner", "loser"},
			[]string{"A", "B"})+`<row><c r="ALK9"><v>1e999</v></c></row>`,
		typed([]string{"player", "time"})+
			`<row r="3"><c r="A3" t="s"><v>0</v></c><c r="B3" s="2"><v>0.001</v></c><c t="b"><v>1</v></c></row>`)
}

// FuzzFormatsAgree requires that a result reads the same in every format.
func FuzzFormatsAgree(f *testing.F) {
	f.Add("Ana", "Bia", uint16(0), uint8(0))
	f.Add(`Ana ["A"]`, "Bia", uint16(0), uint8(1))
	f.Add(`Zé "Raio", o 1º`, `a\b; <c> [d] {e}`, uint16(20000), uint8(2))
	f.Fuzz(func(t *testing.T, white, black string, day uint16, outcome uint8) {
		for _, name := range []string{white, black} {
			unprintable := func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }
			// PGN has "?" for an unknown player, and a spreadsheet would take a number for one.
			if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) ||
				len(name) > 200 || strings.ContainsFunc(name, unprintable) {
				return
			}
		}
		header := []string{"Date", "White", "Black", "Result"}
		row := []string{
			time.Unix(int64(day)*86400, 0).UTC().Format(time.DateOnly), white, black, []string{"1-0", "0-1", "1/2-1/2"}[outcome%3],
		}
		var delimited, pgn, cells strings.Builder
		_ = csv.NewWriter(&delimited).WriteAll([][]string{header, row})
		object := map[string]string{}
		for i, name := range header {
			object[name] = row[i]
			fmt.Fprintf(&pgn, "[%s %q]\n", name, row[i])
			fmt.Fprintf(&cells, `<c t="inlineStr"><is><t>%s</t></is></c>`, html.EscapeString(row[i]))
		}
		listed, _ := json.Marshal([]map[string]string{object})
		seats := func(file string) string {
			s, err := readSoundly(t, file, sheet.Options{Teams: sheet.WholeNames})
			if err != nil || s.Rows.Len() == 0 {
				return "nothing"
			}
			return outline(s, err)
		}
		want := seats(delimited.String())
		for _, file := range []string{string(listed), pgn.String(), workbook("", typed(header)+"<row>"+cells.String()+"</row>")} {
			if got := seats(file); got != want {
				t.Errorf("%q reads as %q, and %q as %q", delimited.String(), want, file, got)
			}
		}
	})
}
