package sheet_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const header, first, second = "home,away,score1,score2\n", "Inês,Bia,3,1\n", "Bia,Caio,0,2\n"
	const clean = header + first + second
	with := func(old, replacement string) string { return strings.ReplaceAll(clean, old, replacement) }
	encoded := func(e encoding.Encoding) string {
		file, err := e.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	for name, file := range map[string]string{
		"semicolons":          with(",", ";"),
		"colons":              with(",", ":"),
		"tabs":                with(",", "\t"),
		"padding":             with(",", " ,\u00a0"),
		"padded quotes":       with("Bia,", ` "Bia" ,`),
		"Windows line ends":   with("\n", "\r\n"),
		"old Mac line ends":   with("\n", "\r"),
		"trailing separators": with("\n", ",,\n"),
		"decomposed accents":  with("ê", "e\u0302"),
		"byte order mark":     "\uFEFF" + clean,
		"UTF-16":              encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"unmarked UTF-16":     encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"Windows-1252":        encoded(charmap.Windows1252),
		"separator line":      "sep=^\n" + with(",", "^"),
		"title":               "Results, spring\nExported,2026-01-01\n,,,\n" + clean,
		"blank and ruled":     header + "-----\n" + first + "\n , , ,\n" + second + "====\n",
		"repeated header":     header + first + "\uFEFF" + strings.ToUpper(header) + second,
		"units":               header + ",,(goals),(goals)\n" + first + second,
		"totals":              clean + "Total:,,3,3\n",
		"Markdown": "```\n| home | away | score1 | score2 |\n|---|---|--:|--:|\n" +
			"| Inês | Bia | 3 | 1 |\n| Bia | Caio | 0 | 2 |\n```",
	} {
		check(t, []example{{name, file, versus, "Inês=3 Bia=1; Bia=0 Caio=2"}})
	}
}

func TestAFirstAccentAfterAMegabyte(t *testing.T) {
	file := "winner,loser\n" + strings.Repeat("Ana,Bia\n", 1<<17) + "João,Jürgen\n"
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":        unicode.UTF8,
		"UTF-16":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"Windows-1252": charmap.Windows1252,
	} {
		s, err := sheet.Read(transform.NewReader(strings.NewReader(file), e.NewEncoder()), versus)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := outlineRow(s.Rows.At(s.Rows.Len() - 1)); got != "João#1 Jürgen#2" {
			t.Errorf("%s: the last row is %s", name, got)
		}
	}
}

func TestIrregularRecords(t *testing.T) {
	const header = "winner,loser,note\n"
	long := strings.Repeat(" ", 100_000)
	check(t, []example{
		{"padding and a line break", header + "A, \"B\" , \"x\r\ny\"\n\nC,,", versus, "A#1 B#2 (x\ny); 5:loser:sheet_name_missing"},
		{"a long record", header + "A,B," + long + "x\nC,D,", versus, "A#1 B#2 (x); C#1 D#2"},
		{"two encodings", header + "Zé,In\xeas,", versus, "Zé#1 Inês#2"},
		{"the end-of-file mark of DOS", header + "A,B,\n\x1a", versus, "A#1 B#2"},
	})
}

func TestNamesStayAsTheyAre(t *testing.T) {
	check(t, []example{
		{
			"quotes", "winner,loser\n\"Sá, \"\"Vi\"\"\",\"Big\" Al\n\"Ana,Bia\nC,D",
			versus, `Sá, "Vi"#1 "Big" Al#2; "Ana#1 Bia#2; C#1 D#2`,
		},
		{"guarded formulas", "winner,loser\n'=1+1,'t Hart", versus, "=1+1#1 't Hart#2"},
		{"like missing values or totals", "winner,loser\nTotal,Bia\nNA,None", versus, "Total#1 Bia#2; NA#1 None#2"},
	})
}

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2026-01-31": {
			"2026-01-31", "2026/1/31", "2026.01.31", "20260131", "31/01/2026",
			"31.1.26", "1-31-2026", "31 Jan 2026", "31-JAN-26", "46053",
			"Saturday, January 31st, 2026", "sábado, 31 de janeiro de 2026", "31 de enero de 2026", "31. Januar 2026",
			"2026年1月31日（六）",
		},
		"2026-01-31 19:05:00": {
			"2026-01-31T19:05:00Z", "2026-01-31 16:05-03:00", "1/31/2026 7:05 PM",
			"31/01/2026 às 19h05", "Jan 31, 2026, 7:05:00 p.m.", "46053.795139", "1769886300", "'2026-01-31 19:05:00'",
		},
		"1997-01-01":                {"1997.??.??", "1997", "1/1/97"},
		"1872-11-30":                {"1872-11-30", "30 nov. 1872"},
		"2:date:sheet_date_invalid": {"31/31/2026", "2026-13-01", "yesterday", "2026-01-31 25:00", "2026-01-31 19:00-21:00", "1/2/345"},
	} {
		if !strings.HasSuffix(want, "invalid") {
			want += " A#1 B#2"
		}
		for _, date := range spellings {
			check(t, []example{{date, "date;winner;loser\n" + date + ";A;B", versus, want}})
		}
	}
	const doubtful = "date,winner,loser\n01/02/2026,A,B\n"
	check(t, []example{
		{"in doubt", doubtful, versus, "sheet_dates_ambiguous"},
		{"answered", doubtful, sheet.Options{DateOrder: notation.MonthFirst}, "2026-01-02 A#1 B#2"},
		{"decided later", doubtful + "13/02/2026,C,D", versus, "2026-02-01 A#1 B#2; 2026-02-13 C#1 D#2"},
		{"mixed", doubtful + "13/02/2026,C,D\n02/14/2026,E,F", versus, "sheet_dates_mixed"},
		{
			"serials of long ago", "date,winner,loser\n-9891,A,B\n1997,C,D\n46053,E,F",
			versus, "1872-11-30 A#1 B#2; 1905-06-19 C#1 D#2; 2026-01-31 E#1 F#2",
		},
	})
}

func TestDatesAreInTheZone(t *testing.T) {
	zone, err := time.LoadLocation("America/Sao_Paulo")
	if err != nil {
		t.Fatal(err)
	}
	check(t, []example{
		{"a day with no midnight", "date,winner,loser\n2018-11-04,A,B", sheet.Options{Zone: zone}, "2018-11-04 01:00:00 A#1 B#2"},
		{"a time in UTC", "date,winner,loser\n2026-01-02T01:00Z,A,B", sheet.Options{Zone: zone}, "2026-01-01 22:00:00 A#1 B#2"},
	})
}

func TestNumbers(t *testing.T) {
	check(t, []example{
		{
			"plain enough", "player;score\nA;3,5\nB;1.234,5\nC;1,234,567\nD;1 234\nE;−２\nF;1,5E+02",
			solo, "A=3.5; B=1234.5; C=1234567; D=1234; E=-2; F=150",
		},
		{"as a program prints a sum", "player,score\nA,461.40999999999997\nB,88.76000213623047\nC,0.33333333333333", solo,
			"A=461.41; B=88.76; 4:score:score_too_precise"},
		{"decided by another", "player;score\nA;1.234\nB;0,5", solo, "A=1234; B=0.5"},
		{"between commas", "player,score\nA,\"1,234\"\nB,46.877", solo, "A=1234; B=46.877"},
		{"in doubt", "player;score\nA;1.234", solo, "sheet_numbers_ambiguous"},
		{"answered", "player;score\nA;1,234", sheet.Options{Solo: true, DecimalMark: notation.Comma}, "A=1.234"},
		{
			"refused", "player;score\nA;1,2,3\nB;NaN\nC;0.0001", solo,
			"2:score:score_invalid; 3:score:score_invalid; 4:score:score_too_precise",
		},
	})
}

func TestFilesThatAreNotTables(t *testing.T) {
	check(t, []example{
		{"empty", "\uFEFF\r\n", versus, "sheet_empty"},
		{"a header alone", "date,time,player,total\n", timed, "sheet_empty"},

		{"xls", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", versus, "sheet_format_unsupported"},
		{"gzip", "\x1f\x8b\x08\x00", versus, "sheet_format_unsupported"},
		{"PDF", "%PDF-1.7\n", versus, "sheet_format_unsupported"},
		{"HTML", "\n<table><tr><td>A", versus, "sheet_format_unsupported"},
		{"XML", `<?xml version="1.0"?><Workbook>`, versus, "sheet_format_unsupported"},
		{"a picture", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00", versus, "sheet_not_text"},
		{"too wide", strings.Repeat("a,", grid.MaxColumns+1), versus, "sheet_too_many_columns"},
	})
}

// endless is a file that never ends.
type endless struct{}

func (endless) Read(buffer []byte) (int, error) { return len(buffer), nil }

func TestALargeFileOnDiskIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(grid.MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	_, err = sheet.Read(file, versus)
	if read, _ := file.Seek(0, io.SeekCurrent); apperr.Code(err) != "sheet_too_large" || read > 0 {
		t.Errorf("got %v after %d bytes", err, read)
	}
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("reads files past the limits")
	}
	for want, file := range map[string]io.Reader{
		"sheet_too_large":        endless{},
		"sheet_too_many_results": strings.NewReader("player,score\n" + strings.Repeat("A,\n", grid.MaxResults+1)),
	} {
		if _, err := sheet.Read(file, solo); apperr.Code(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
