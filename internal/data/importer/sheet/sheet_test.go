package sheet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// An example is a file and what reading it gives, as outline writes that.
type example struct {
	name, file string
	options    sheet.Options
	want       string
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if got := outline(sheet.Read(strings.NewReader(e.file), e.options)); got != e.want {
				t.Errorf("\n got %s\nwant %s", got, e.want)
			}
		})
	}
}

// outline writes a seat as name[team]#place=score, and a problem as line:column:code.
func outline(s *sheet.Sheet, err error) string { return outlineWith(s, err, outlineRow) }

func outlineWith(s *sheet.Sheet, err error, outlineRow func(sheet.Row) string) string {
	if err != nil {
		return apperr.Code(err)
	}
	var parts []string
	for _, row := range s.Rows.All() {
		parts = append(parts, outlineRow(row))
	}
	for _, r := range s.Ratings {
		parts = append(parts, fmt.Sprint(r.Name, "@", r.Rating))
	}
	for _, h := range s.XP {
		parts = append(parts, fmt.Sprint(h.Name, h.DiscordID, " xp ", h.Amount))
	}
	for _, h := range s.Balances {
		parts = append(parts, fmt.Sprint(h.Name, h.DiscordID, " $", h.Amount))
	}
	for _, p := range s.Problems {
		parts = append(parts, fmt.Sprintf("%d:%s:%s", p.Line, p.Column, p.Cause.Code))
	}
	if s.Unplayed > 0 {
		parts = append(parts, fmt.Sprint(s.Unplayed, " unplayed"))
	}
	return strings.Join(parts, "; ")
}

func outlineRow(row sheet.Row) string {
	when := func(shown bool, format string, values ...any) string {
		if !shown {
			return ""
		}
		return fmt.Sprintf(format, values...)
	}
	line := when(!row.PlayedAt.IsZero(), "%s", strings.TrimSuffix(row.PlayedAt.Format(time.DateTime), " 00:00:00"))
	for _, s := range row.Seats {
		line += " " + s.Name + when(s.Team != "", "[%s]", s.Team) + when(s.Place != 0, "#%d", s.Place) +
			when(s.Score != nil, "=%s", s.Score) + when(s.Monopolies != 0, "+%d", s.Monopolies) + when(s.Eliminated, "†")
	}
	return strings.TrimSpace(line + when(row.Neutral, " neutral") + when(row.Note != "", " (%s)", row.Note))
}

func mapped(pairs ...string) (o sheet.Options) {
	for _, pair := range pairs {
		field, column, _ := strings.Cut(pair, "=")
		o.Map = append(o.Map, sheet.Mapping{Field: field, Column: column})
	}
	return o
}

var (
	versus = sheet.Options{}
	solo   = sheet.Options{Solo: true}
	timed  = sheet.Options{Solo: true, Times: true}
)

func TestOrder(t *testing.T) {
	check(t, []example{
		{"by date, time, then line",
			"date,time,winner,loser\n2026-01-01,20:00,A,B\n2026-01-01,9:00,C,D\n2026-01-02,,E,F\n2026-01-02,,G,H", versus,
			"2026-01-01 09:00:00 C#1 D#2; 2026-01-01 20:00:00 A#1 B#2; 2026-01-02 E#1 F#2; 2026-01-02 G#1 H#2"},
		{"newest first", "date,winner,loser\n2026-01-02,A,B\n2026-01-02,C,D\n2026-01-01,E,F", versus,
			"2026-01-01 E#1 F#2; 2026-01-02 C#1 D#2; 2026-01-02 A#1 B#2"},
		{"a date written once", "date,winner,loser\n,X,Y\n2026-01-02,A,B\n,C,D", versus,
			"2026-01-02 X#1 Y#2; 2026-01-02 A#1 B#2; 2026-01-02 C#1 D#2"},
		{"identical rows", "winner,loser\nA,B\nA,B", versus, "A#1 B#2; A#1 B#2"},
	})
}

func TestEveryBadRowIsReported(t *testing.T) {
	const file = "date,home,away,home_score,away_score,neutral,winner\n" +
		"2026-02-30,A,B,1,0\n" +
		"2026-03-01,\"A\nA\",,1,0\n" +
		"2026-03-01,A,B,one,0\n" +
		"2026-03-01,A,B,1,\n" +
		"2026-03-01,A,B,1,0,maybe\n" +
		"2026-03-01,A,B,1,0,,B\n" +
		"2026-03-01,A,Jr.,B,1,0,no,A\n" +
		"2026-03-01,A,B,1,0,yes,A\n" +
		"2026-03-02,A,B,NA,NA\n"
	check(t, []example{{"two sides", file, versus,
		"2026-03-01 A=1 B=0 neutral; 2:date:sheet_date_invalid; 3:away:sheet_name_missing; " +
			"5:home_score:score_invalid; 6:away_score:sheet_score_missing; 7:neutral:sheet_flag_invalid; " +
			"8:winner:sheet_result_contradicted; 9::sheet_row_too_wide; 1 unplayed"}})
}

func TestReadingSaysWhatWasDecided(t *testing.T) {
	s, err := sheet.Read(strings.NewReader("Liga\nData;Vencedor;Perdedor;Mesa\n14/07/26;A & B;C & D;1\nTotal;;;1"), versus)
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for _, line := range s.Reading {
		got += i18n.English.Say(line) + "\n"
	}
	const want = `UTF-8 text, separated by semicolons.
Header on line 2; a winner and a loser per row.
date ← Data
winner ← Vencedor
loser ← Perdedor
Not read: Mesa.
Not read, above the table: “Liga”.
Dates have the day first.
Names joined by &, + or / are teammates (--teams no keeps them whole).
Played from 14 Jul 2026 to 14 Jul 2026.
Skipped 1 row of totals, units or headers, on line 4.
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
