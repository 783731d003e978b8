package sheet_test

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/sheet"
)

func zipped(parts map[string]string) string {
	var file strings.Builder
	w := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := w.Create(name)
		fmt.Fprint(part, content)
	}
	_ = w.Close()
	return file.String()
}

const (
	mainNamespace      = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationsNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// workbook has sheets named S1, S2 and so on. Its style 1 is a date, 2 a lap time and 3 money.
func workbook(properties string, sheets ...string) string {
	return zipped(workbookParts(properties, sheets...))
}

func workbookParts(properties string, sheets ...string) map[string]string {
	parts := map[string]string{
		"xl/sharedStrings.xml": `<sst xmlns="` + mainNamespace + `">` +
			`<si><r><t>A</t></r><r><t>na</t></r><rPh><t>x</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet xmlns="` + mainNamespace + `">` +
			`<numFmts><numFmt numFmtId="164" formatCode="mm:ss.000"/>` +
			`<numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts>` +
			`<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/>` +
			`<xf numFmtId="165"/></cellXfs></styleSheet>`,
	}
	var names, links string
	for i, rows := range sheets {
		names += fmt.Sprintf(`<sheet name="S%d" r:id="r%d"/>`, i+1, i)
		links += fmt.Sprintf(`<Relationship Id="r%d" Target="worksheets/sheet%[1]d.xml"/>`, i)
		parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", i)] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook xmlns="` + mainNamespace + `" xmlns:r="` + relationsNamespace + `">` +
		"<workbookPr " + properties + "/><sheets>" + names + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "" +
		`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		links + "</Relationships>"
	return parts
}

// typed writes rows as a spreadsheet stores what is typed into it.
func typed(rows ...[]string) string {
	var stored strings.Builder
	for _, row := range rows {
		stored.WriteString("<row>")
		for _, cell := range row {
			if day, err := time.Parse(time.DateOnly, cell); err == nil {
				fmt.Fprintf(&stored, `<c s="1"><v>%d</v></c>`, day.Unix()/86400+25569)
			} else if number, err := strconv.ParseFloat(cell, 64); err == nil {
				fmt.Fprintf(&stored, `<c><v>%.17g</v></c>`, number)
			} else {
				fmt.Fprintf(&stored, `<c t="inlineStr"><is><t>%s</t></is></c>`, html.EscapeString(cell))
			}
		}
		stored.WriteString("</row>")
	}
	return stored.String()
}

func TestWorkbooks(t *testing.T) {
	header, games := typed([]string{"date", "player", "score"}), typed([]string{"winner", "loser"}, []string{"A", "B"})
	entry := func(score string) string {
		return header + `<row r="7"><c r="A7" s="1"><v>46053.75</v></c><c r="B7" t="s"><v>0</v></c>` +
			score + `<c r="XFD7" s="1"/></row>`
	}
	const numberAsText = `<row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>1.234</t></is></c></row>`
	notes, whole := typed([]string{"Rules of the club"}), workbook("", games)
	check(t, []example{
		{
			"a formula's value", workbook("", entry(`<c s="3"><f>1+2</f><v>0.30000000000000004</v></c>`)),
			solo, "2026-01-31 18:00:00 Ana=0.3",
		},
		{"a lap time", workbook("", entry(`<c s="2"><v>1.0599189814814815E-3</v></c>`)), timed, "2026-01-31 18:00:00 Ana=91.577"},
		{"dates from 1904", workbook(`date1904="1"`, entry(`<c><v>1</v></c>`)), solo, "2030-02-01 18:00:00 Ana=1"},
		{
			"dates from 1904, as Excel saves them",
			workbook(`date1904="1"/><extLst><ext><x15:workbookPr xmlns:x15="x15" chartTrackingRefBase="1"/></ext></extLst><calcPr`,
				entry(`<c><v>1</v></c>`)), solo, "2030-02-01 18:00:00 Ana=1",
		},
		{"an error, by its row", workbook("", entry(`<c t="e"><v>#DIV/0!</v></c>`)), solo, "7:score:score_invalid"},
		{"numbers beside decimal commas", workbook("",
			typed([]string{"player", "score"}, []string{"A", "1.234"}, []string{"B", "0,5"})), solo, "A=1.234; B=0.5"},
		{
			"a number as text", workbook("", typed([]string{"player", "score"}, []string{"B", "0,5"})+numberAsText),
			solo, "B=0.5; Ana=1234",
		},
		{"a note beside the table", workbook("", typed([]string{"winner", "loser"}, []string{"A", "B", "", "late"})), versus, "A#1 B#2"},
		{"a sheet that breaks off", workbook("", games+"<row><c></row>"+games), versus, "sheet_truncated"},
		{"the one sheet of results", workbook("", "", notes, games), versus, "A#1 B#2"},
		{"two of them", workbook("", games, games), versus, "sheet_tabs_ambiguous"},
		{"answered", workbook("", games, strings.Replace(games, ">A<", ">C<", 1)), sheet.Options{Sheet: "s2"}, "C#1 B#2"},
		{"no such sheet", whole, sheet.Options{Sheet: "S9"}, "sheet_tab_unknown"},
		{"empty", workbook("", ""), versus, "sheet_empty"},
		{"too wide", workbook("", `<row><c r="ALM1"><v>1</v></c></row>`), versus, "sheet_too_many_columns"},
		{"truncated", whole[:len(whole)/2], versus, "sheet_truncated"},
		{
			"with a password", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Join(strings.Split("EncryptedPackage", ""), "\x00"),
			versus, "sheet_locked",
		},
		{"another archive", zipped(map[string]string{"a.txt": "a"}), versus, "sheet_format_unsupported"},
	})
}

func TestAPackedFileIsRefusedByItsUnpackedSize(t *testing.T) {
	var file strings.Builder
	w := zip.NewWriter(&file)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: grid.MaxBytes + 1}); errors.Join(err,
		w.Close()) != nil {
		t.Fatal(err)
	}
	check(t, []example{{"declared", file.String(), versus, "sheet_too_large"}})
}

func TestJSON(t *testing.T) {
	check(t, []example{
		{
			"keys in any order", `[{"winner":"A","loser":"B"},{"loser":"C","note":"x","winner":"D","draw":true}]`,
			versus, "A#1 B#2; D#1 C#1 (x)",
		},
		{"wrapped", `{"count":1,"results":[{"home":{"name":"A","score":2},"away":{"name":"B","score":0.5}}]}`, versus, "A=2 B=0.5"},
		{"lists", `[{"red":["A","B"],"blue":["C","D"],"score":[10,7]}]`, versus, "A[1]=10 B[1]=10 C[2]=7 D[2]=7"},
		{"rows", `[["winner","loser"],["A","B"]]`, versus, "A#1 B#2"},
		{"seats", `[{"id":4,"date":"2026-01-02","players":[{"name":"A","place":2},{"name":"B","place":1}]},
			{"date":"2026-01-02","players":[{"name":"A","place":1},{"name":"C","place":2}]}]`,
			versus, "2026-01-02 A#2 B#1; 2026-01-02 A#1 C#2"},
		{
			"a bad row by its line", "[\n{\"winner\":\"A\",\n\"loser\":\"B\"},\n{\"winner\":\"A\",\"loser\":null}]",
			versus, "A#1 B#2; 4:loser:sheet_name_missing",
		},
		{
			"lines", "{\"winner\":\"A\",\"loser\":\"B\"}\r\n\r\n{\"winner\":\"A\"}\r\n",
			versus, "A#1 B#2; 3:loser:sheet_name_missing",
		},
		{
			"pasted", "```json\n// ours\n[{\"winner\":\"A\"},\n{\"winner\":\"A\",\"loser\":\"B\"}]\n```\n",
			versus, "A#1 B#2; 3:loser:sheet_name_missing",
		},
		{"mapped by number", `[{"x":"A","y":"B"}]`, mapped("winner=1", "loser=2"), "A#1 B#2"},
		{"empty", `[]`, versus, "sheet_empty"},
		{"truncated", `[{"winner":"A","loser":"B"},{"win`, versus, "sheet_truncated"},
		{"damaged", `[{"winner":"A" "loser":"B"}]`, versus, "sheet_damaged"},
		{"bottomless", strings.Repeat("[", 100_000), versus, "sheet_damaged"},
	})
}

func TestPGN(t *testing.T) {
	const game = "[Date \"1997.??.??\"]\n[White \"Sá, \\\"Vi\\\"\"]\n[Black \"B\"]\n[Result \"1/2-1/2\"]\n\n1. e4 {a " +
		"comment\n[White \"X\"] 1-0} e5 ; 0-1\n1/2-1/2\n\n"
	const drawn = `1997-01-01 Sá, "Vi"=0.5 B=0.5`
	check(t, []example{
		{"comments", game + game, versus, drawn + "; " + drawn},
		{"unfinished", strings.ReplaceAll(game, "1/2-1/2", "*"), versus, "1 unplayed"},
		{
			"from a server", `[UTCDate "2026.01.02"][UTCTime "03:04:05"][White "A"][Black "B"] 1. e4 0-1`,
			versus, "2026-01-02 03:04:05 A=0 B=1",
		},
		{"tags alone", strings.Repeat("[White \"A\"]\r[Black \"B\"]\r[Result \"1-0\"]\r", 2), versus, "A=1 B=0; A=1 B=0"},
		{"nobody", game + strings.Replace(game, `"B"`, `"?"`, 1), versus, drawn + "; 10:Black:sheet_name_missing"},
		{"cut in the moves", game + game[:len(game)-20], versus, "sheet_truncated"},
		{"cut in a tag", game + game[:30], versus, "sheet_damaged"},
	})
}

func TestHoldings(t *testing.T) {
	const id, mee6 = "100000000000000001", `{"id":"100000000000000001","username":"A","xp":255,"level":2}`
	check(t, []example{
		{"all three", "id,player,rating,xp,balance\n1,A,1600,20,-3\n2,B,,30,", versus, "A@1600; B xp 30; A xp 20; A $-3; B $0"},
		{"a list of players", `{"players":[{"name":"A","elo":1600.5}]}`, versus, "A@1600.5"},
		{"MEE6 asks", "[" + mee6 + "]", versus, "sheet_levels_ambiguous"},
		{
			"MEE6 with a repeat", `{"player":` + mee6 + `,"players":[` + mee6 + `]}`,
			sheet.Options{Keep: sheet.KeepLevels}, "A" + id + " xp 60",
		},
		{"another curve", "player,xp,level\nA,255,7", sheet.Options{Keep: sheet.KeepLevels}, "2:level:sheet_level_differs"},
		{"cash and bank", `[{"user_id":` + id + `,"cash":"5","bank":-7}]`, versus, id + " $-2"},
		{"an id that a spreadsheet rounded", "user_id,balance\n1E+17,5", versus, "2:user_id:sheet_discord_id_invalid"},
		{"out of range", "player,xp\nA,-1\nB,1.5\nC,NaN\nD,1000000001", versus,
			"2:xp:sheet_amount_invalid; 3:xp:sheet_amount_invalid; 4:xp:sheet_amount_invalid; 5:xp:sheet_amount_invalid"},
	})
}

func TestShapesThatClubsUse(t *testing.T) {
	check(t, []example{
		{"sets beside a winner", "date,winner,loser,score\n2026-01-02,A,B,\"11-2, 11-9\"", versus, "2026-01-02 A=2 B=0"},
		{"a result under another name", "PLAYER A; PLAYER B; GAME\nA;B;1-0\nB;C;0-0", versus, "A=1 B=0; B=0 C=0"},
		{"half and full time", "home,away,HT,FT\nA,B,1-0,1-2", versus, "A=1 B=2"},
		{"two that could be it", "home,away,rust,eind\nA,B,1-0,1-2", versus, "sheet_outcome_unsure"},
		{
			"doubles by team and seat", "team1player1,team1player2,team2player1,team2player2,winner\nA,B,C,D,team2",
			versus, "A[1]#2 B[1]#2 C[2]#1 D[2]#1",
		},
		{"lists of names and scores", `[{"teams":["A","B"],"scores":["3","2"],"winner":"A"}]`, versus, "A=3 B=2"},

		{
			"a column for each set", "spieler1,spieler2,satz1,satz2,tiebreak\nA,B,4:1,4:2,\nA,B,4:0,2:4,8:10\nA,B,,,",
			versus, "A=2 B=0; A=1 B=2; 1 unplayed",
		},
		{"a tie-break within a set", "home,away,1st set,2nd set,tie-break\nA,B,7-6,6-3,7-5", versus, "A=2 B=0"},
		{
			"sets that look like clocks", "home,away,game 1,game 2,game 3\nA,B,12:10,9:11,10:12\nA,B,11:3,11:4,0:0",
			versus, "A=1 B=2; A=2 B=0",
		},
		{"sets and their winner", "home,away,set1,set2,winner\nA,B,6-1,7-6(2),A\nA,B,6-1,6-2,B\nA,B,6-1,2-2,A", versus,
			"A=2 B=0; 3:winner:sheet_result_contradicted; 4:set2:sheet_set_invalid"},
		{"a pair of columns for each set",
			"jogador_a;jogador_b;set1_a;set1_b;set2_a;set2_b;set3_a;set3_b\nA;B;11;7;9;11;12;10\nA;B;0;11;5;11;0;0\nA;B;;;;;;",
			versus,
			"A=2 B=1; A=0 B=2; 1 unplayed"},
		{
			"each side's sets together",
			"home,away,home set 1,home set 2,home tiebreak,away set 1,away set 2,away tiebreak\nA,B,7.0,6.0,7,6.0,3.0,5",
			versus, "A=2 B=0",
		},
		{"pairs by ordinal", "Atleta 1,Atleta 2,1º set J1,1º set J2,2º set J1,2º set J2\nA,B,3,11,4,11", versus, "A=0 B=2"},
		{"a set's header over both its columns", "home,away,Set 1,,Set 2,\nA,B,11,3,11,4", versus, "A=2 B=0"},
		{"a set's header twice", "home,away,Set 1,Set 1,Set 2,Set 2\nA,B,11,3,4,11", versus, "A=1 B=1"},
		{"unfinished pairs", "home,away,s1a,s1b,winner\nA,B,11,,A\nA,B,10,10,A\nA,B,11,2,B\nA,B,,,B", versus,
			"A#2 B#1; 2:s1b:sheet_score_missing; 3:s1a:sheet_set_invalid; 4:winner:sheet_result_contradicted"},
		{"pairs by mapping", "home,away,x,y\nA,B,6,1", mapped("set_score1=y", "set_score2=x"), "A=0 B=1"},
		{"half a pair", "home,away,set1_a,set1_b,set2_a\nA,B,11,1,11", versus, "sheet_sets_unpaired"},
		{"sets by mapping", "home,away,x,y\nA,B,6-1,6-2", mapped("set=x", "set=y"), "A=2 B=0"},
		{"the first side's result", "jogador_a,jogador_b,resultado_a\nA,B,1\nA,B,0\nA,B,0.5", versus, "A#1 B#2; A#2 B#1; A#1 B#1"},
		{"a result for each side", "local,visitante,resultado_local,resultado_visitante\nA,B,1,3", versus, "A=1 B=3"},
		{"a word for each side", "home,away,home result,away result\nA,B,lost,won", versus, "A#2 B#1"},
		{
			"scores and a side's result",
			"local,visitante,goles_local,goles_visitante,resultado_local\nA,B,1.0,3.0,P", versus, "A=1 B=3",
		},
		{
			"a venue beside the hosts",
			"Local,Clube Casa,Placar Casa,Placar Visitante,Clube Visitante\nArena,A,2,1,B", versus, "A=2 B=1",
		},
		{"players and their clubs", "white,white club,black,black club,result\nA,X,B,Y,1-0", versus, "A=1 B=0"},
		{"a venue beside an opponent", "local,adversário,placar\nArena,B,2x1", versus, "sheet_first_side_missing"},
		{"one club's games", "rival,cancha,resultado\nB,Norte,2-1\nC,Sur,", sheet.Options{OwnSide: " A "}, "A=2 B=1; 1 unplayed"},
		{"goals for and against", "opponent,home,goals for,goals against\nB,no,0,1", sheet.Options{OwnSide: "A"}, "A=0 B=1"},
		{"an own side that is not needed", "home,away,result\nC,B,2-1", sheet.Options{OwnSide: "A"}, "C=2 B=1"},
		{"players by number", "id,jugador1_id,jugador2_id,ganador_id\n1,2,1,1\n2,4,3,4", versus, "2#2 1#1; 4#1 3#2"},
		{"numbers beside names", "home_id,home,away_id,away,result,winner_id\n2,A,1,B,1-0,2", versus, "A=1 B=0"},
		{
			"totals with no label", "home,away,score1,score2\nA,B,1,2\nB,C,3,0\n,,4,2\n,,1,1",
			versus, "A=1 B=2; B=3 C=0; 5:home:sheet_name_missing",
		},
		{"a side under an odd name", "local,goles_local,otros,goles_visitante\nA,1,B,2", versus, "sheet_second_side_missing"},
	})
}

func TestWhatHoldsNoResultsIsNamed(t *testing.T) {
	check(t, []example{
		{"a name to a line", "Ana\nBia\nAna", versus, "sheet_one_column"},
		{"fixtures", "Datum,Heim,Gast\n2026-01-02,A,B", versus, "sheet_outcome_missing"},
		{"wins against each", ",Ana,Bia,Caio\nAna,0,3,5\nBia,2,0,4\nCaio,7,6,0\nTotal,9,9,9", versus, "sheet_cross_table"},
		{"scores against each", "Team,Ana,Bia\nAna,-,3:1\nBia,2:2,-", versus, "sheet_cross_table"},
		{"a chess club's", "#,Name,1,2,3,Points\n1,Ana,X,1,½,1.5\n2,Bia,0,X,1,1\n3,Caio,½,0,X,0.5", versus, "sheet_cross_table"},
		{"not who dealt", "dealer,Ana,Bia\nAna,30,20\nBia,10,40", versus, "Ana=30 Bia=20; Ana=10 Bia=40"},
	})
}

func TestScoresInOneCell(t *testing.T) {
	for want, cells := range map[string][]string{
		"A=3 B=1": {"3-1", "3 x 1", "3:1 (1:0)", "3 a 1",
			"3/1", "3–1 aet", "11-7, 9-11, 11-5, 11-3", "6/4 6/7(5) 7/6(2) 6/0"},
		"A=0.5 B=0.5":                   {"½-½", "1/2-1/2", "0,5:0,5"},
		"A#1 B#1":                       {"1/2", "½"},
		"A=1 B=1":                       {"1-1 (4-3 pen)", "1:1(4PSO3)"},
		"A#1 B#2":                       {"6-4 2-1 ret."},
		"2:result:sheet_result_invalid": {"1-1 (pen)", "2026-03-01", "2026-03-01 10:30", "6-4 4-6 ret.", "w/o"},
	} {
		for _, cell := range cells {
			check(t, []example{{cell, "home;away;result\nA;B;" + cell, versus, want}})
		}
	}
	check(t, []example{{
		"beside a winner", "winner,loser,score\nA,B,1-3\nA,B,6-4 6-3\nA,B,W/O", versus, "A=3 B=1; A=2 B=0; A#1 B#2",
	}})
}

func TestSamplesSavedInOtherWaysReadTheSame(t *testing.T) {
	for name, o := range map[string]sheet.Options{
		"doubles.csv": versus, "table_night.csv": versus, "tenis_de_mesa.csv": versus,
		"winner_loser.csv": versus, "time_trials.csv": timed,
	} {
		file := strings.TrimPrefix(string(load(t, "samples/"+name)), "\uFEFF")
		reader := csv.NewReader(strings.NewReader(file))
		if strings.Contains(file, ";") {
			reader.Comma = ';'
		}
		rows, err := reader.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		want := outline(read(t, []byte(file), o), nil)
		for way, saved := range savedAgain(t, rows) {
			if got := outline(sheet.Read(strings.NewReader(saved), o)); !strings.EqualFold(got, want) {
				t.Errorf("%s as %s:\n got %s\nwant %s", name, way, got, want)
			}
		}
	}
}

func savedAgain(t *testing.T, rows [][]string) map[string]string {
	t.Helper()
	joined := func(separator, end string, change func(string) string) (file string) {
		for _, row := range rows {
			for _, cell := range row {
				file += change(cell) + separator
			}
			file += end
		}
		return file
	}
	spelled := func(cell string) string {
		if day, err := time.Parse(time.DateOnly, cell); err == nil {
			return day.Format("Monday, 2 January 2006")
		}
		return cell
	}
	var objects []string
	for _, row := range rows[1:] {
		object := map[string]string{}
		for i, cell := range row {
			object[rows[0][i]] = cell
		}
		line, err := json.Marshal(object)
		if err != nil {
			t.Fatal(err)
		}
		objects = append(objects, string(line))
	}
	plain := joined(";", "\r\n", strings.TrimSpace)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(joined("\t", "\n", strings.TrimSpace))
	western, _ := charmap.Windows1252.NewEncoder().String(plain)
	return map[string]string{
		"UTF-16 with tabs": wide, "Windows-1252": western, "capitals and bars": joined(" | ", "\n", strings.ToUpper),
		"spelled dates":          joined(";", "\n", spelled),
		"a title and empty rows": "Our club\n\n" + joined(";", "\n;;\n", strings.TrimSpace),
		"xlsx":                   workbook("", typed([]string{"Our club"}, nil)+typed(rows...)),
		"JSON":                   "[" + strings.Join(objects, ",") + "]", "JSON Lines": strings.Join(objects, "\n"),
	}
}

func TestAWorkbookHasUpTo200Sheets(t *testing.T) {
	of := func(sheets int) string {
		return workbook("", append(make([]string, sheets-1), typed([]string{"winner", "loser"}, []string{"A", "B"}))...)
	}
	check(t, []example{{"at the limit", of(200), versus, "A#1 B#2"}, {"past it", of(201), versus, "sheet_too_many_tabs"}})
}

func TestTheSheetThatNamesItsOutcomeIsRead(t *testing.T) {
	games := typed([]string{"match", "player", "place"}, []string{"1", "A", "2"}, []string{"1", "B", "1"})
	figures := typed([]string{"match", "player", "hits"}, []string{"1", "A", "12"}, []string{"1", "B", "9"})
	lineUps := typed([]string{"player 1", "player 2", "player 3", "host"}, []string{"A", "B", "C", "A"}, []string{"B", "C", "A", "C"})
	check(t, []example{
		{"beside each player's figures", workbook("", figures, games), versus, "A#2 B#1"},
		{"beside who came", workbook("", lineUps, games), versus, "A#2 B#1"},
	})
}

func TestAByeInAWorkbookIsNoRowCutShort(t *testing.T) {
	rows := [][]string{{"home", "away", "hg", "ag"}, {"A", "B", "2", "1"}, {"C"}}
	check(t, []example{{"with nothing after its name", workbook("", typed(rows...)), versus, "A=2 B=1; 1 unplayed"}})
}
