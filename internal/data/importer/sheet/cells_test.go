package sheet_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
)

// checkCarried is check, with each row's sets, shoot-out and tags too. It writes "|" for a line break.
func checkCarried(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			s, err := sheet.Read(strings.NewReader(strings.ReplaceAll(e.file, "|", "\n")), e.options)
			if got := outlineWith(s, err, outlineCarried); got != e.want {
				t.Errorf("\n got %s\nwant %s", got, e.want)
			}
		})
	}
}

func outlineCarried(row sheet.Row) string {
	var carried []string
	if row.Ending != (sheet.Ending{}) {
		carried = append(carried, row.Ending.Sets+row.Ending.ShootOut)
	}
	for _, name := range slices.Sorted(maps.Keys(row.Tags)) {
		carried = append(carried, name+":"+row.Tags[name])
	}
	row.Note = strings.Join(carried, " ")
	return outlineRow(row)
}

func TestACellThatIsNoOnePlayer(t *testing.T) {
	const seats = "game,player,place|1,A,1|1,B,2|2,A/B,1|2,C,2"
	listed, split := mapped("player=1st", "player=2nd", "player=3rd", "place=*"), sheet.Options{Teams: sheet.SplitNames}
	listedTeams := listed
	listedTeams.Teams = sheet.SplitNames
	checkCarried(t, []example{
		{"a pair in a row of its own", seats, versus, "sheet_teams_unsure"},
		{"which is then a team", seats, split, "A#1 B#2; A[A/B]#1 B[A/B]#1 C#2"},
		{"or one name", seats, sheet.Options{Teams: sheet.WholeNames}, "A#1 B#2; A/B#1 C#2"},
		{"as it is if neither half plays", "game,player,place|1,AC/DC,1|1,B,2", versus, "AC/DC#1 B#2"},
		{"a pair among columns of players", "1st,2nd,3rd|A,B,C|A,C/D,B", listed, "sheet_teams_unsure"},
		{"which shares a place", "1st,2nd,3rd|A,B,C|A,C/D,B", listedTeams, "A#1 B#2 C#3; A#1 C[C/D]#2 D[C/D]#2 B#4"},
		{"a pair among teammates", "winner 1,winner 2,loser 1,loser 2|A,B,C,D|A,B & E,C,D", versus, "sheet_teams_unsure"},
		{"half of a pair", "game,player,place|1,A &,1|1,B,2", versus, "2:player:sheet_teammate_missing"},
		{"a formula's error", "game,player,place|1,#REF!,1|1,B,2", versus, "2:player:sheet_name_invalid"},
		{"a 0 among names", "winner,loser|A,B|B,0|C,A", versus, "A#1 B#2; C#1 A#2; 3:loser:sheet_name_invalid"},
		{"a row of scores under names", "winner,loser|A,B|21,18|C,A", versus, "A#1 B#2; C#1 A#2; 3:winner:sheet_name_invalid"},
		{"sets in place of a name", "winner,loser|A,B|B,\"6-4, 6-2\"|C,A", versus, "A#1 B#2; C#1 A#2; 3:loser:sheet_name_invalid"},
		{"but not a club that has a number", "winner,loser|A,B|1860,A|C,A", versus, "A#1 B#2; 1860#1 A#2; C#1 A#2"},
	})
}

func TestNamesWithTheirScores(t *testing.T) {
	const three = "Ana=13 Bia=12 Caio=4; Bia=10 Ana=7; Ana=10 Caio=9 Bia=2"
	const pairs = "winner,loser|Ana 21,Bia 15|Bia 21,Ana 9|Ana 22,Caio 20|Caio,Ana 3"
	listed := mapped("player=g 1", "player=g 3", "player=g 5", "score=g 2", "score=g 4", "score=g 6")
	checkCarried(t, []example{
		{"are never taken unasked", pairs, versus, "sheet_names_numbered"},
		{"and are not age groups", "winner,loser|Lions 10,Owls 10|Owls 12,Lions 12|Lions 14,Owls 14", versus,
			"Lions 10#1 Owls 10#2; Owls 12#1 Lions 12#2; Lions 14#1 Owls 14#2"},
		{"as winner and loser", pairs, mapped("winner=winner 1"),
			"Ana=21 Bia=15; Bia=21 Ana=9; Ana=22 Caio=20; 5:winner 2:sheet_score_missing"},
		{"as two sides", "home,away|Ana: 2,Bia: 0|Bia: 1,Ana: 1|Ana: 0,Caio: 3", mapped("player1=home 1"),
			"Ana=2 Bia=0; Bia=1 Ana=1; Ana=0 Caio=3"},
		{"in one cell", "n;g|1;Ana 13, Bia 12, Caio 4|2;Bia 10, Ana 7|3;Ana 10, Caio 9, Bia 2|4;", listed, three + "; 1 unplayed"},
		{"but not a club's teams", "winner,loser|Ajax 1,Bari 2|Ajax 2,Bari 1|Bari 3,Ajax 3", versus,
			"Ajax 1#1 Bari 2#2; Ajax 2#1 Bari 1#2; Bari 3#1 Ajax 3#2"},
		{"or numbered players", "winner,loser|No 10,No 11|No 12,No 10|No 11,No 13", versus, "No 10#1 No 11#2; No 12#1 No 10#2; No 11#1 No 13#2"},
		{"or beside scores", "home,away,result|Ajax 11,Bari 12,1-0|Ajax 12,Bari 11,2-0|Bari 13,Ajax 13,0-1", versus,
			"Ajax 11=1 Bari 12=0; Ajax 12=2 Bari 11=0; Bari 13=0 Ajax 13=1"},
		{"or where they are mapped", "winner,loser|Ajax 11,Bari 12|Ajax 12,Bari 11|Bari 13,Ajax 13", mapped("winner=winner", "loser=loser"),
			"Ajax 11#1 Bari 12#2; Ajax 12#1 Bari 11#2; Bari 13#1 Ajax 13#2"},
	})
}

func TestRowsThatRepeatAGame(t *testing.T) {
	byMatch := mapped("match=match")
	checkCarried(t, []example{
		{"count once, wherever they are", "match,p1,p2,score1,score2|1,A,B,3,1|2,B,C,2,0|1,A,B,3,1", byMatch, "A=3 B=1; B=2 C=0"},
		{"but not two sides that both lost a tie", "team,opponent,gf,ga,result|A,B,1,1,L|B,A,1,1,L|A,B,2,0,W|B,A,0,2,L",
			sheet.Options{Rows: sheet.OneSide}, "A=2 B=0; 2::sheet_other_side_missing; 3::sheet_other_side_missing"},
		{"also with a row for each player", "date,game,player,score|2026-01-05,1,A,50|2026-01-05,1,B,40|2026-01-05,2,A,7|2026-01-05,2,B,9" +
			"|2026-01-05,1,A,50|2026-01-05,1,B,40", versus, "2026-01-05 A=50 B=40; 2026-01-05 A=7 B=9"},
		{"as does one with a row for only one side", "team,opponent,gf,ga|A,B,2,0|B,A,0,2|A,C,3,1", sheet.Options{Rows: sheet.OneSide},
			"A=2 B=0; A=3 C=1"},
		{"unless another may be that game", "team,opponent,gf,ga|A,B,2,0|B,A,0,2|A,C,3,1|C,Z,1,3", sheet.Options{Rows: sheet.OneSide},
			"A=2 B=0; 4::sheet_other_side_missing; 5::sheet_other_side_missing"},
		{"but not in a series", "match,p1,p2,score1,score2|1,A,B,3,1|1,A,B,0,2|1,A,B,3,1", byMatch, "A=3 B=1; A=0 B=2; A=3 B=1"},
		{"also one of single wins", "match,p1,p2,score1,score2|1,A,B,1,0|1,A,B,0,1|1,A,B,1,0", versus, "A=1 B=0; A=0 B=1; A=1 B=0"},
		{"or on another map", "match,map,p1,p2,score1,score2|1,Bay,A,B,3,1|1,Hill,A,B,3,1", byMatch, "A=3 B=1 (map:Bay); A=3 B=1 (map:Hill)"},
		{"or on another day", "date,match,p1,p2,score1,score2|2026-01-05,1,A,B,3,1|2026-01-12,1,A,B,3,1", versus,
			"2026-01-05 A=3 B=1; 2026-01-12 A=3 B=1"},
	})
}

func TestAUserSaysWhatAWordMeans(t *testing.T) {
	const file = "p1,p2,winner|Ana,Bia,Bia|Ana,Bia,Anna|Caio,Ana,ANNA|Bia,Caio,Even|Ana,Caio,Caio|Caio,Bia,Bia|Bia,Ana,Ana"
	s, err := sheet.Read(strings.NewReader(strings.ReplaceAll(file, "|", "\n")), versus)
	const offered = "[{Anna 2 [Anna=Ana Anna=draw Anna=cancelled]} {Even 1 [Even=Bia Even=Caio Even=draw Even=cancelled]}]"
	if err != nil || fmt.Sprint(s.UnknownWords) != offered {
		t.Fatal(s, err)
	}
	replacing := func(all ...sheet.Replacement) sheet.Options { return sheet.Options{Replace: all} }
	checkCarried(t, []example{
		{"a name, in any case", "p1,p2,winner|Ana,Bia,Anna|Caio,Ana,ANNA", replacing("Anna=Ana"), "Ana#1 Bia#2; Caio#2 Ana#1"},
		{"a draw", "p1,p2,result|A,B,Even|A,B,2-1", replacing("Even=draw"), "A#1 B#1; A=2 B=1"},
		{"no game", "p1,p2,result|A,B,Rain|A,B,2-1", replacing("Rain=cancelled"), "A=2 B=1; 1 unplayed"},
		{"nothing", "date,Ana,Bia,Caio|2026-01-05,50,ill,40", replacing("ill="), "2026-01-05 Ana=50 Caio=40"},
		{"a teammate", "winner,loser|Anna & Caio,Bia & Duda", replacing("Anna=Ana"), "Ana[1]#1 Caio[1]#1 Bia[2]#2 Duda[2]#2"},
		{"a name in a sentence", "Anna 3 - 1 Caio|Caio 2 - 0 Bia", replacing("Anna=Ana"), "Ana=3 Caio=1; Caio=2 Bia=0"},
		{"no game, in place of a winner", "winner,loser|Rain,Bia|Ana,Bia", replacing("Rain=cancelled"), "Ana#1 Bia#2; 1 unplayed"},
		{"only a whole cell", "winner,loser|Ann,Anna", replacing("Ann=Ana"), "Ana#1 Anna#2"},
		{"with no new text", "winner,loser|A,B", replacing("A"), "sheet_replacement_invalid"},
		{"too often", "winner,loser|A,B", replacing(slices.Repeat([]sheet.Replacement{"A=C"}, 101)...), "sheet_replacement_invalid"},
	})
}

func TestCellsApartBySingleSpaces(t *testing.T) {
	checkCarried(t, []example{
		{"names, then scores", "Ana Bia 9 11|Ana Caio 11 8|Bia Ana 11 2|Caio Bia 3 11", versus,
			"Ana=9 Bia=11; Ana=11 Caio=8; Bia=11 Ana=2; Caio=3 Bia=11"},
		{"under a header", "home hg away ag|Ana 1 Bia 0|Ana 2 Caio 2|Bia 0 Ana 3", versus, "Ana=1 Bia=0; Ana=2 Caio=2; Bia=0 Ana=3"},
		{"but not sentences", "Ana beat Bia 3-1|Bia beat Caio 2-0|Ana beat Caio 1-0|Caio beat Ana 2-1", versus,
			"Ana=3 Bia=1; Bia=2 Caio=0; Ana=1 Caio=0; Caio=2 Ana=1"},
	})
}

func TestOneDateForAllGames(t *testing.T) {
	given := sheet.Options{Date: "2026-03-02"}
	checkCarried(t, []example{
		{"in a file that has none", "winner,loser|A,B|B,C", given, "2026-03-02 A#1 B#2; 2026-03-02 B#1 C#2"},
		{"from above the table", "Cup,Spring|Date:,2026-01-05|winner,loser|A,B", versus, "2026-01-05 A#1 B#2"},
		{"beside other words", "Date:,2026-01-05,Venue:,Hall|winner,loser|A,B", versus, "2026-01-05 A#1 B#2"},
		{"but not above a second night", "Date: 2026-01-05|winner,loser|A,B|Date: 2026-01-12|B,A", versus, "A#1 B#2; B#1 A#2"},
		{"or in the future", "winner,loser|A,B", sheet.Options{Date: "2026-03-02", Now: time.Unix(0, 0)}, "sheet_date_future"},
		{"and only after such a word", "Updated,2026-01-05|winner,loser|A,B", versus, "A#1 B#2"},
		{"and not in one that has", "date,winner,loser|2026-01-05,A,B", given, "2026-01-05 A#1 B#2"},
		{"which is no date", "winner,loser|A,B", sheet.Options{Date: "2026-02-30"}, "sheet_date_invalid"},
		{"or either of two", "winner,loser|A,B", sheet.Options{Date: "02/03/2026"}, "sheet_dates_ambiguous"},
	})
}

func TestSeveralColumnsTellMatchesApart(t *testing.T) {
	checkCarried(t, []example{
		{"if they are mapped", "r,t,player,score|1,1,A,5|1,2,C,1|1,1,B,3|1,2,D,4", mapped("match=r", "match=t"), "A=5 B=3; C=1 D=4"},
		{"where one is written once", "r,t,player,score|1,1,A,5|,1,B,3|,2,C,1|,2,D,4|2,1,A,2|,1,C,6", mapped("match=r", "match=t"),
			"A=5 B=3; C=1 D=4; A=2 C=6"},
		{"or one is the week", "matchup id,week,team,points|1,1,A,5|1,1,B,3|1,2,C,1|1,2,D,4", versus, "A=5 B=3; C=1 D=4"},
		{"or the date", "club,date,player,score|X,2026-01-05,A,5|X,2026-01-05,B,3", mapped("match=club", "match=date"), "2026-01-05 A=5 B=3"},
		{"and are rivals if not", "match id,game id,player,score|1,1,A,5|1,1,B,3", versus, "sheet_columns_ambiguous"},
	})
}

func TestColumnsAreKnownByTheirCells(t *testing.T) {
	const games = "2026-01-05,Ana,Bia,3,1|2026-01-06,Bia,Caio,0,2|2026-01-07,Caio,Ana,2,2"
	const read = "2026-01-05 Ana=3 Bia=1; 2026-01-06 Bia=0 Caio=2; 2026-01-07 Caio=2 Ana=2"
	checkCarried(t, []example{
		{"a tie that is a tie-break", "home,away,set 1,set 2,tie|A,B,6-4,4-6,8-10", versus, "A=1 B=2 (6-4 4-6 8-10)"},
		{"dates beside an empty column for them", "winner,loser,,date|A,B,2026-01-05|B,C,2026-01-06", versus,
			"2026-01-05 A#1 B#2; 2026-01-06 B#1 C#2"},
		{"a winner among the eliminated", "game,player,result|1,A,eliminated|1,B,winner", versus, "A#2 B#1"},
		{"each side's result beside its score", "home,home score,home result,away,away score,away result|A,2,win,B,1,loss|B,0,loss,A,3,win" +
			"|A,0,unreported,B,0,unreported", versus, "A=2 B=1; B=0 A=3; 4:home result:sheet_result_invalid"},
		{"in Polish", "Kiedy,Gospodarz,Gość,Bramki G,Bramki P|" + games, versus, read},
		{"in Japanese, under a title", "記録|日付,先手,後手,得点,失点|" + games, versus, read},
		{"with no header", games, versus, read},
		{"with a title and no header", "Our league|" + games, versus, read},
		{"each score beside its side", "a,x,b,y|Ana,3,Bia,1|Bia,0,Caio,2|Caio,5,Ana,2", versus, "Ana=3 Bia=1; Bia=0 Caio=2; Caio=5 Ana=2"},
		{"scores headed the other way round", "thuis,uit,doel uit,doel thuis|Ana,Bia,3,1|Bia,Caio,0,2|Caio,Ana,5,2", versus,
			"Ana=1 Bia=3; Bia=2 Caio=0; Caio=2 Ana=5"},
		{"the visitors first", "visitor,pts,home,pts|Ana,3,Bia,1|Bia,0,Caio,2", versus, "Bia=1 Ana=3; Caio=2 Bia=0"},
		{"a winner, or a loser, among the players", "een,twee,winnaar|Ana,Bia,Ana|Bia,Caio,Caio|Caio,Ana,Ana", versus,
			"sheet_outcome_unsure"},
		{"one who is headed like it", "een,twee,final winner|Ana,Bia,Ana|Bia,Caio,Caio|Caio,Ana,Ana", versus,
			"Ana#1 Bia#2; Bia#2 Caio#1; Caio#2 Ana#1"},
		{"one whom the scores confirm", "Ana,Bia,Ana,2,1|Bia,Caio,Caio,0,4|Caio,Ana,Ana,3,5", versus,
			"Ana=2 Bia=1; Bia=0 Caio=4; Caio=3 Ana=5"},
		{"whom the winner met", "winner,opponent|Ana,Bia|Bia,Caio|Caio,Ana", versus, "Ana#1 Bia#2; Bia#1 Caio#2; Caio#1 Ana#2"},
		{"scores under home and away", "x,y,home,away|Ana,Bia,3,1|Bia,Caio,0,2|Caio,Ana,5,2",
			versus, "Ana=3 Bia=1; Bia=0 Caio=2; Caio=5 Ana=2"},
		{"the pair that the winner confirms", "p1,p2,a,b,winner,c,d|Ana,Bia,1,5,Ana,11,4|Bia,Caio,7,2,Caio,8,11|Caio,Ana,3,2,Caio,11,9",
			versus,
			"Ana=11 Bia=4; Bia=8 Caio=11; Caio=11 Ana=9"},
		{"goals of A and of B", "team_a,team_b,ga,gb|Ana,Bia,3,1|Caio,Duda,0,2", versus, "Ana=3 Bia=1; Caio=0 Duda=2"},
		{"a team of another colour", "red_1,red_2,gold_1,gold_2,red_score,gold_score|a1,b1,c1,d1,7,10|a1,c1,d1,b1,10,6|d1,a1,b1,c1,4,10",
			versus,
			"a1[1]=7 b1[1]=7 c1[2]=10 d1[2]=10; a1[1]=10 c1[1]=10 d1[2]=6 b1[2]=6; d1[1]=4 a1[1]=4 b1[2]=10 c1[2]=10"},
		{"how many came", "heim,gast,ergebnis,heimspieler,gastspieler|Ana,Bia,29:60,9,11", versus, "Ana=29 Bia=60"},
		{"goals that look like results", "team,x,pts,y|Ana,Bia,1,1|Bia,Caio,2,3|Caio,Ana,0,1", versus, "sheet_outcome_unsure"},
		{"whom the loser met", "winer,loser|Ana,Bia|Bia,Caio|Caio,Ana", versus, "Ana#1 Bia#2; Bia#1 Caio#2; Caio#1 Ana#2"},
		{"figures are no players", "when,Rating Change,MMR Difference|2026-01-05,25,97|2026-01-06,27,83", versus, "sheet_columns_unsure"},
		{"nor are roles", "playerA_rank,playerB_rank,A_wins|173,118,0|48,86,1", versus, "sheet_columns_unsure"},
		{"a toss is no win", "team1,team2,toss,winner|Ana,Bia,Ana,AN|Ana,Bia,Bia,AN", versus, "sheet_outcome_unsure"},
		{"a result that is none", "p1,p2,winner,outcome|Ana,Bia,1,mate|Ana,Bia,2,resigned", versus, "Ana#1 Bia#2; Ana#2 Bia#1"},
		{"a weekday beside the date", "date,day,winner,loser|2026-01-05,Mon,Ana,Bia", versus, "2026-01-05 Ana#1 Bia#2"},
		{"a spreadsheet's days, or ids", "kiedy,winner,loser|46027,A,B|46027,B,C|46034,C,A", versus, "sheet_date_unsure"},
		{"a bad cell where a header could be", "2026-01-04,Ana,Caio,#REF!,1|" + games, versus, read + "; 1:4:score_invalid"},
		{"when the file was made", "winner,loser,scraped_at|A,B,2026-01-05 17:02", versus, "A#1 B#2"},
		{"dates of birth", "winner,loser,born|A,B,1990-01-01|B,C,1970-01-01|C,A,1995-01-01|A,C,1980-01-01", versus,
			"A#1 B#2; B#1 C#2; C#1 A#2; A#1 C#2"},
		{"a row for each player", "partij,speler,plaats|1,Ana,1|1,Bia,2|2,Ana,2|2,Bia,1|3,Caio,1|3,Ana,2", mapped("place=plaats"),
			"Ana#1 Bia#2; Ana#2 Bia#1; Caio#1 Ana#2"},
		{"a flag for the winner",
			"uuid,score,winner,ref,rank,team|a1,,false,Ana,0,|a1,,true,Bia,0,|b2,30,true,Ana,0,|b2,21,false,Bia,0,", versus,
			"Ana#2 Bia#1; Ana=30 Bia=21"},
		{"matches told by their date", "kiedy,player,score|2026-01-05,Ana,5|2026-01-05,Bia,6",
			mapped("match=kiedy"), "2026-01-05 Ana=5 Bia=6"},
		{"players in one cell", "who,winner|\"Ana, Bia, Caio\",Bia", versus, "Ana#2 Bia#1 Caio#2"},
		{"each player's deck", "AnaDeck,AnaScore,BiaDeck,BiaScore|elf,5,orc,6|orc,7,elf,4|elf,2,imp,9", versus,
			"Ana=5 Bia=6; Ana=7 Bia=4; Ana=2 Bia=9"},
		{"one's own times", "date,track,lap 1,total|2026-02-26,Loop,46.877,1:31.585",
			sheet.Options{Solo: true, Times: true, OwnSide: "Ana"},
			"2026-02-26 Ana=91.585"},
	})
}

func TestColumnsThatTellTheOutcomeAgree(t *testing.T) {
	checkCarried(t, []example{
		{"phrases", "home,away,hg,ag,result|A,B,2,0,home team win|A,B,1,1,away team win|A,B,2,0,away team win|A,B,2,0,rain", versus,
			"A=2 B=0; A=1 B=1 (0-1); 4:result:sheet_result_contradicted; 5:result:sheet_result_invalid"},
		{"D is a draw", "home,away,FTR|P,Q,H|P,Q,D|P,Q,A", versus, "P#1 Q#2; P#1 Q#1; P#2 Q#1"},
		{"D is a defeat", "jogador,adversário,resultado|X,Y,V|X,Z,E|X,Y,D", versus, "X#1 Y#2; X#1 Z#1; X#2 Y#1"},
		{"nobody has lost", "home,away,result|P,Q,W|P,Q,D|P,Q,x?", versus, "P#1 Q#2; P#1 Q#1; 4:result:sheet_result_invalid"},
		{"D alone", "home,away,result|A,B,D", versus, "2:result:sheet_result_invalid"},
		{"a word beside the score", "player,opponent,result,score|A,B,won,1-3|A,C,won,3-1", versus,
			"A=3 C=1; 2:result:sheet_result_contradicted"},
		{"the winner's score first", "p1,p2,winner,score|A,B,B,6-4 6-2|A,B,B,11-3|A,B,A,11-9", versus,
			"A=0 B=2 (4-6 2-6); A=3 B=11; A=11 B=9"},
		{"the lowest wins", "p1,p2,score1,score2,winner|A,B,70,72,A", sheet.Options{LowestWins: true}, "A=70 B=72"},
		{"a winner among columns of players", "Ana,Bia,winner|10,20,Ana|30,15,Bia|40,12,Ana", versus,
			"Ana#1=10 Bia#2=20; Ana#2=30 Bia#1=15; 4::sheet_winner_contradicted"},
		{"a draw that one player leads, and a winner who did not play",
			"match,player,score,winner|1,Ana,5,Ana|1,Bia,3,Ana|2,Ana,2,draw|2,Bia,7,draw|3,Ana,1,Caio|3,Bia,7,Caio|4,Ana,4,draw|4,Bia,4,draw" +
				"|5,Ana,0,Bia|5,Bia,6,Bia",
			mapped("winner=winner"), "Ana=5 Bia=3; Ana=4 Bia=4; Ana=0 Bia=6; 4::sheet_winner_contradicted; 6::sheet_winner_contradicted"},
		{"a draw under players' names", "Ana,Bia,Caio,winner|20,45,55,draw|20,55,55,draw", mapped("score=*", "winner=winner"),
			"Ana=20 Bia=55 Caio=55; 2:winner:sheet_winner_contradicted"},
		{"a winner who came second", "match,player,place,won|1,A,1,no|1,B,2,yes", versus, "2::sheet_winner_contradicted"},
		{"no new players", "winner,loser|Draw,Ana|Ana &,Bia &|Ana,?|Ana,BYE|Ana\x00,Bia", versus,
			"Ana#1 Bia#2; 2:winner:sheet_name_invalid; 3:winner:sheet_teammate_missing; 4::sheet_name_invalid; 1 unplayed"},
		{"0-0 before it is played", "home,away,score1,score2,status|A,B,0,0,scheduled|A,B,0,0,finished", versus, "A=0 B=0; 1 unplayed"},
	})
}

func TestWhatIsThereIsCarried(t *testing.T) {
	const rowPerTeam = "date,team,opponent,home_team,goals_for,goals_against|" +
		"2026-01-01,Ajax,Bari,1,2,0|2026-01-01,Bari,Ajax,0,0,2|2026-01-05,Como,Ajax,1,3,1|2026-01-05,Ajax,Como,0,1,3"
	const games = "2026-01-01 Ajax=2 Bari=0; 2026-01-05 Como=3 Ajax=1"
	checkCarried(t, []example{
		{"a column for each set", "home,away,set 1,set 2,set 3|A,B,6-4,3:6,7-6(5)", versus, "A=2 B=1 (6-4 3-6 7-6(5))"},
		{"two for each set", "home,away,sets1,sets2,s1a,s1b,s2a,s2b|A,B,2,0,11,3,11,9|A,B,2,0,3,11,9,11", versus,
			"A=2 B=0 (11-3 11-9); 3:sets1:sheet_result_contradicted"},
		{"sets beside a winner", "winner,loser,W1,L1,W2,L2|A,B,6,4,6,1", versus, "A#1 B#2 (6-4 6-1)"},
		{"on a board that has no sets", "home,away,set 1,set 2|A,B,6-4,6-3", sheet.Options{NoEndings: true}, "A=2 B=0"},
		{"level scores with a footnote, beside a winner", "winner,loser,score|A,B,1-1*|B,C,2-1*|C,A,0-0 (pen.)", versus,
			"A=1 B=1 (1-0); B=2 C=1; C=0 A=0 (1-0)"},
		{"a shoot-out as Korean tables have it", "home,away,result|A,B,1:1(2PSO4)", versus, "A=1 B=1 (2-4)"},
		{"penalties", "home,away,home goals,away goals,home pens,away pens|A,B,1,1,2,4|A,B,1,0,,", versus, "A=1 B=1 (2-4); A=1 B=0"},
		{"forfeits", "p1,p2,result,winner,forfeit|A,B,w/o,B,|A,B,3-0,A,yes|A,B,-/+,,",
			versus, "A#2 B#1 (w/o); A#1 B#2 (w/o); A#2 B#1 (w/o)"},
		{"a row for each team", rowPerTeam, versus, games},
		{"with a row that differs", rowPerTeam + "1", sheet.Options{Rows: sheet.OneSide},
			"2026-01-01 Ajax=2 Bari=0; 4::sheet_other_side_missing; 5::sheet_other_side_missing"},
		{"each final first", "round,winner,loser|Final,A,B|Semi-final,A,C|Semi-final,B,D|Final,E,F|Semi-final,E,G", versus,
			"A#1 C#2; B#1 D#2; A#1 B#2; E#1 G#2; E#1 F#2"},
		{"with groups last", "etapp,winner,loser|final,A,B|semifinal,A,C|group,D,E|group,E,F|group,F,G", versus,
			"D#1 E#2; E#1 F#2; F#1 G#2; A#1 C#2; A#1 B#2"},
		{"by number within a date", "date,match_num,winner,loser|20260105,2,A,B|20260105,3,B,C|20260105,1,C,A", versus,
			"2026-01-05 C#1 A#2; 2026-01-05 A#1 B#2; 2026-01-05 B#1 C#2"},
		{"numbers that start again", "game no,winner,loser|1,A,B|2,B,A|1,C,D|2,D,C", versus, "A#1 B#2; B#1 A#2; C#1 D#2; D#1 C#2"},
	})
}

func TestExportsOfOtherPrograms(t *testing.T) {
	const lichess = `{"createdAt":1767323045123,"speed":"blitz","players":{"white":{"user":{"name":"A"}},"black":{"aiLevel":3}},`
	const chessCom = `{"end_time":1767323045,"time_class":"rapid",` +
		`"white":{"username":"A","result":"%s"},"black":{"username":"B","result":"%s"}}`
	checkCarried(t, []example{
		{"BG Stats", `{"players":[{"id":1,"name":"A"},{"id":2,"name":"B"},{"id":3,"name":"C"}],
			"games":[{"id":1,"name":"Golf","rating":80,"highestWins":false},{"id":2,"name":"Crew","cooperative":true}],"plays":[
			{"playDate":"2026-01-10","gameRefId":1,"playerScores":[
				{"playerRefId":1,"score":"41"},{"playerRefId":2,"score":"33","winner":true},{"playerRefId":3,"score":"35"}]},
			{"gameRefId":1,"playerScores":[{"playerRefId":1,"score":"0","winner":true},{"playerRefId":2,"score":"0","winner":true}]},
			{"playDate":"2026-01-11","gameRefId":2,"playerScores":[{"playerRefId":1,"winner":true},{"playerRefId":2,"winner":true}]}]}`,
			versus, "2026-01-10 A#3=41 B#1=33 C#2=35 (game:Golf)"},
		{"BG Stats, with a game that nobody ever lost", `{"players":[{"id":1,"name":"A"},{"id":2,"name":"B"}],
			"games":[{"id":1,"name":"Golf"},{"id":2,"name":"Hanabi"}],"plays":[
			{"gameRefId":1,"playerScores":[{"playerRefId":1,"score":"7","winner":true},{"playerRefId":2,"score":"7","winner":true}]},
			{"gameRefId":2,"playerScores":[{"playerRefId":1,"score":"9","winner":true},{"playerRefId":2,"score":"9","winner":true}]},
			{"gameRefId":1,"playerScores":[{"playerRefId":1,"score":"8","winner":true},{"playerRefId":2,"score":"5"}]}]}`,
			versus, "A#1=7 B#1=7 (game:Golf); A#1=8 B#2=5 (game:Golf)"},
		{"a result for each player", `[{"players":[{"name":"A","result":"loss"},{"name":"B","result":"win"}]},
			{"players":[{"name":"C","result":"win"},{"name":"D","result":"loss"}]}]`, versus, "A#2 B#1; C#1 D#2"},
		{"games under teams, of which the first has fewer keys", `[{"teams":{"A":{"games":[{"opponent":"B","result":"2-1"}]},
			"C":{"id":1,"games":[{"opponent":"D","result":"3-0"}]},"E":{"id":2,"games":[{"opponent":"F","result":"0-1"}]}}}]`,
			mapped("player1=key"), "A=2 B=1; C=3 D=0; E=0 F=1"},
		{"a numbered list that is unlike the one before", `{"groups 1":[{"title":"East"}],"games 1":[{"winner":"A","loser":"B"}]}`,
			sheet.Options{Sheet: "games 1"}, "A#1 B#2"},
		{"openfootball", `{"name":"Cup","matches":[{"date":"2026-07-01","time":"17:00 UTC+3","team1":"A","team2":"B",
			"score":{"ht":[1,0],"ft":[1,1],"et":[2,2],"p":[3,4]}}]}`, versus, "2026-07-01 14:00:00 A=2 B=2 (3-4)"},
		{"lichess", lichess + `"status":"mate","winner":"black"}|` + lichess + `"status":"aborted"}|` + lichess + `"status":"odd"}`, versus,
			"2026-01-02 03:04:05 A=0 lichess AI level 3=1 (speed:blitz); 3:result:sheet_result_invalid; 1 unplayed"},
		{"chess.com", `{"games":[` + fmt.Sprintf(chessCom, "timeout", "win") + "," + fmt.Sprintf(chessCom, "agreed", "agreed") + `]}`,
			versus,
			"2026-01-02 03:04:05 A=0 B=1 (speed:rapid); 2026-01-02 03:04:05 A=0.5 B=0.5 (speed:rapid)"},
		{"chess.com as a table", "white_username,black_username,white_result,black_result|A,B,win,resigned|A,B,checkmated,win", versus,
			"A#1 B#2; A#2 B#1"},
		{"a ladder's own file", `{"players":[{"id":7,"name":"A","elo":1600},{"id":8,"name":"B","elo":1400}],
			"history":[{"winnerId":8,"loserId":7}]}`, versus, "B#1 A#2"},
		{"nights of games", `{"nights":[{"date":"2026-01-02","games":[{"winner":"A","loser":"B"}]}]}`, versus, "2026-01-02 A#1 B#2"},
		{"a list for each day", `{"2026-01-02":[{"winner":"A","loser":"B"}],"2026-01-03":[{"winner":"B","loser":"A"}]}`, versus,
			"2026-01-02 A#1 B#2; 2026-01-03 B#1 A#2"},
		{"a winner beside the seats", `[{"game":"Go","winner":"B","players":[{"name":"A"},{"name":"B"}]}]`, versus, "A#2 B#1 (game:Go)"},
	})
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	games := typed([]string{"winner", "loser"}, []string{"A", "B"})
	for file, want := range map[string]string{
		"winner,loser,\nA,B,x":                                         "Not read: 3.",
		workbook("", games, typed([]string{"Rules"})):                  "Sheets not read: S2.",
		`{"games":[{"winner":"A","loser":"B"}],"undone":[{"game":4}]}`: "Lists not read as games: undone.",
	} {
		if !slices.ContainsFunc(read(t, []byte(file), versus).Reading, func(m i18n.Message) bool { return i18n.English.Say(m) == want }) {
			t.Errorf("no line says %q", want)
		}
	}
}

func TestRaces(t *testing.T) {
	checkCarried(t, []example{
		{"not finished or started", "race,driver,position|1,A,DNF|1,B,1|1,C,2|1,D,dsq|1,E,DNS", versus, "A#3 B#1 C#2 D#3"},
		{"in a column for each driver", "Ana,Bia,Caio|1,DNF,2|DNS,2,1", mapped("place=*"), "Ana#1 Bia#3 Caio#2; Bia#2 Caio#1"},
		{"printed in colour", "race,driver,position|1,A,\x1b[31mDNF\x1b[0m|1,B,1", versus, "A#2 B#1"},
		{"a shared place", "game,player,place|1,A,1|1,B,2.5|1,C,2.5", versus, "A#1 B#2 C#2"},
		{"teammates who race each other", "race,driver,team,pos|1,A,X,1|1,B,X,3|1,C,Y,2|1,D,Y,4|2,A,X,2|2,B,X,1", versus,
			"A#1 B#3 C#2 D#4; A#2 B#1"},
		{"numbers that start again", "game,player,place|1,A,1|1,B,2|2,A,2|2,B,1|1,C,1|1,B,2|1,A,3",
			versus, "A#1 B#2; A#2 B#1; C#1 B#2 A#3"},
		{"game 1 of each month", "month,game,player,place|1,1,A,1|1,1,B,2|3,1,C,1|3,1,D,2", versus, "A#1 B#2; C#1 D#2"},
		{"race 1 of each year", "year,race,driver,place|2024,1,A,1|2024,1,B,2|2025,1,B,1|2025,1,A,2", versus, "A#1 B#2; B#1 A#2"},
		{"a race position", "race,driver,race position|Spa,A,2|Spa,B,1", versus, "A#2 B#1"},
		{"players by their numbers", "heat_id,runner_id,place|1,71,1|1,85,2|2,85,1|2,71,2", versus, "71#1 85#2; 85#1 71#2"},
		{"a colon before the thousandths", "driver,time|A,1:34:200", sheet.Options{Solo: true, Times: true}, "A=94.2"},
	})
}

func TestHeadersAreReadByWhatIsUnderThem(t *testing.T) {
	const perPlayer = "match id,home,away,result,who|7,A,B,5-1,e|7,A,B,5-1,f|8,A,B,5-1,e|8,A,B,5-1,f|9,B,A,3-2,g|9,B,A,3-2,h"
	checkCarried(t, []example{
		{"names under won", "won,def|Ana,Bia|Bia,Caio|Caio,Ana", versus, "Ana#1 Bia#2; Bia#1 Caio#2; Caio#1 Ana#2"},
		{"a winner who is not understood, and no score", "p1,p2,result,winner|Ana,Bia,2-1,left|Ana,Bia,,right|Ana,Bia,,", versus,
			"Ana=2 Bia=1; 3:winner:sheet_result_invalid; 1 unplayed"},
		{"the first of the first team", "team1 1,team1 2,team2 1,team2 2,result|A,B,C,D,2-1", versus, "A[1]=2 B[1]=2 C[2]=1 D[2]=1"},
		{"a rating under team", "team,rival,result|9,Bia,W", versus, "sheet_first_side_missing"},
		{"a date in three columns of any name", "winner,loser,dzień,miesiąc,rok" + strings.Repeat("|A,B,30,11,2019", 8), versus,
			strings.Repeat("; 2019-11-30 A#1 B#2", 8)[2:]},
		{"one number for the games of two leagues", "game,player,place|1,A,1|1,B,2|2,A,2|2,B,1|1,C,1|1,D,2|2,D,1|2,C,2", versus,
			"A#1 B#2; A#2 B#1; C#1 D#2; D#1 C#2"},
		{"headings among the games", "home,away,result|Round 1|A,B,2-1|# cup|B,C,0-1|Caio", versus,
			"A=2 B=1; B=0 C=1; 6:away:sheet_name_missing"},
		{"dates that begin late", "winner,loser,timestamp" + strings.Repeat("|A,B,", 100) + "|B,A,2026-01-05", versus,
			strings.Repeat("2026-01-05 A#1 B#2; ", 100) + "2026-01-05 B#1 A#2"},
		{"lists of three", `red,blue,result|"A, B, C","D, E, F",2-1`, versus, "A[1]=2 B[1]=2 C[1]=2 D[2]=1 E[2]=1 F[2]=1"},
		{"weekdays under day", "day,winner,loser|Monday,A,B", versus, "A#1 B#2"},
		{"teammates with leading zeros", "team1_01,team1_02,team2_01,team2_02,score1,score2|A,B,C,D,9,10", versus,
			"A[1]=9 B[1]=9 C[2]=10 D[2]=10"},
		{"a date in three columns", "winner,loser,year,month,day|A,B,2026,1,16|B,A,2025,Oct,7",
			versus, "2025-10-07 B#1 A#2; 2026-01-16 A#1 B#2"},
		{"a winner's number, or none", "p1_id,p2_id,match_winner|1,2,1|1,2,2|2,1,1|1,2,0", versus,
			"1#1 2#2; 1#2 2#1; 2#2 1#1; 5:match_winner:sheet_result_invalid"},
		{"the same under result", "p1_id,p2_id,result|1,2,1|1,2,2|1,2,0", versus, "1#1 2#2; 1#2 2#1; 4:result:sheet_result_invalid"},
		{"a point that is also a player's number", "p1_id,p2_id,result|3,1,1|3,4,0|4,2,1", versus, "3#1 1#2; 3#2 4#1; 4#1 2#2"},
		{"sides counted from zero", "0_team,1_team,winner|P,Q,0|Q,Ra,1|Ra,P,0|Su,Ra,0", versus, "sheet_outcome_unsure"},
		{"W and L before team", "WTeamID,LTeamID,WSeed,LSeed|1115,1457,16,3", versus, "1115#1 1457#2"},
		{"links are no players", "team1,flag1,team2,flag2,result|A,https://x/a,B,https://x/b,1-0|B,https://x/b,C,https://x/c,1-0" +
			"|C,https://x/c,A,https://x/a,1-0", versus, "A=1 B=0; B=1 C=0; C=1 A=0"},
		{"a game once for each player", perPlayer, versus, "sheet_rows_repeated"},
		{"which counts once", perPlayer, mapped("match=match id"), "A=5 B=1; A=5 B=1; B=3 A=2"},
		{"or each time", perPlayer, mapped("ignore=match id"), "A=5 B=1; A=5 B=1; A=5 B=1; A=5 B=1; B=3 A=2; B=3 A=2"},
		{"a time after @", "date,winner,loser|2026-01-05 @ 14:47:15,A,B", versus, "2026-01-05 14:47:15 A#1 B#2"},
	})
}

func TestJSONInOtherShapes(t *testing.T) {
	const ab, ba = `{"winner":"A","loser":"B"}`, `{"winner":"B","loser":"A"}`
	checkCarried(t, []example{
		{"a list of scores for each player", `{"Ana":[10,null,30],"Bia":[20,5,15],"Caio":[null,9,8]}`, versus,
			"Ana=10 Bia=20; Bia=5 Caio=9; Ana=30 Bia=15 Caio=8"},
		{"of different lengths", `{"Ana":[10,30],"Bia":[20]}`, versus, "sheet_lists_uneven"},
		{"a list of games for each player", `{"Ana":[{"opponent":"Bia","result":"W"},{"opponent":"Caio","result":"L"}],
			"Bia":[{"opponent":"Ana","result":"L"}],"Caio":[{"opponent":"Ana","result":"W"}]}`, sheet.Options{Rows: sheet.OneSide},
			"Ana#1 Bia#2; Ana#2 Caio#1"},
		{"a list of entries for each player", `{"Ana":[{"score":5},{"score":7}],"Bia":[{"score":6}]}`, solo, "Ana=5; Ana=7; Bia=6"},
		{"a rating under each name", `{"Ana":{"elo":1600},"Bia":{"elo":1400}}`, versus, "Ana@1600; Bia@1400"},
		{"games under their ids", `{"games":{"-Nx":` + ab + `,"-Ny":` + ba + `}}`, versus, "A#1 B#2; B#1 A#2"},
		{"a list for each round", `{"round 1":[` + ab + `],"round 2":[` + ba + `]}`, versus, "A#1 B#2; B#1 A#2"},
		{"wrapped twice", `{"Liga":{"Uitslagen":[` + ab + `,` + ba + `],"n":2}}`, versus, "A#1 B#2; B#1 A#2"},
		{"players under their names", `[{"players":{"Ana":{"score":5},"Bia":{"score":7}}}]`, versus, "Ana=5 Bia=7"},
		{"scores under the names", `[{"scores":{"Ana":5,"Bia":7}}]`, versus, "Ana=5 Bia=7"},
		{"results under the names", `[{"result":{"Ana":5,"Bia":7}}]`, versus, "Ana=5 Bia=7"},
		{"games beside ratings", `{"players":[{"name":"A","elo":1600}],
			"log":{"0":["Al","Bo","2-1"],"1":["Bo","Cy","0-1"],"2":["Cy","Al","1-1"]}}`, versus, "Al=2 Bo=1; Bo=0 Cy=1; Cy=1 Al=1"},
		{"ratings beside a list that is not understood", `{"players":[{"name":"A","elo":1600}],
			"log":[{"x":"A","y":"p","z":"q"},{"x":"B","y":"r","z":"s"},{"x":"C","y":"t","z":"u"}]}`, versus, "sheet_tabs_ambiguous"},
		{"a list of teams", `[{"teams":[{"players":["A","B"],"score":10},{"players":["C","D"],"score":7}]}]`, versus,
			"A[1]=10 B[1]=10 C[2]=7 D[2]=7"},
		{"one club's games with their line-ups", `[{"rival":"B","result":"2-1","players":[{"name":"X","goals":2}]},
			{"rival":"C","result":"0-3","players":[]}]`, sheet.Options{OwnSide: "A"}, "A=2 B=1; A=0 C=3"},
		{"sides with their line-ups", `[{"home":"A","away":"B","result":"2-1","homePlayers":["X","Y"],"awayPlayers":["Z","W"]}]`, versus,
			"A=2 B=1"},
		{"one game of teams", `{"red":["A","B"],"blue":["C","D"],"score":[10,7]}`, versus, "A[1]=10 B[1]=10 C[2]=7 D[2]=7"},
	})
}

func TestAPairInOneCellIsNeverTakenForAPlayer(t *testing.T) {
	const pairs = `winner,loser|"Ana, Bia","Caio, Duda"`
	checkCarried(t, []example{
		{"pairs that never change", pairs, versus, "sheet_teams_unsure"},
		{"among singles", pairs + "|Eva,Flo|Eva,AC/DC", versus, "sheet_teams_unsure"},
		{"joined by a word", "winner,loser|Ana e Bia,Caio e Duda", versus, "sheet_teams_unsure"},
		{"answered", pairs, sheet.Options{Teams: sheet.SplitNames}, "Ana[1]#1 Bia[1]#1 Caio[2]#2 Duda[2]#2"},
		{"surnames first, in chess", `white,black,result|"Sá, Vi","Reis, Bia",1-0`, versus, "Sá, Vi=1 Reis, Bia=0"},
	})
}

func TestARowOfWordsAmongGamesIsNoHeader(t *testing.T) {
	checkCarried(t, []example{{
		"a game that was called off", "Ana,Bia,3,1|Bia,Caio,0,2|Caio,Duda,rain,rain|Caio,Ana,2,2|Ana,Caio,5,0|Bia,Ana,4,1", versus,
		"Ana=3 Bia=1; Bia=0 Caio=2; Caio=2 Ana=2; Ana=5 Caio=0; Bia=4 Ana=1; 3:3:score_invalid",
	}})
}

func TestTablesOfDatabasesAndApps(t *testing.T) {
	const ids = "player1_id,player1_name,player2_id,player2_name,winner_id,is_bye|7,A,8,B,8,false|8,B,9,C,8,false|9,C,,,9,true"
	const venues = "gegner,ort,ergebnis|B,Heim,2:1|C,Auswärts,0:3"
	const duel = `{"player1":"A","player2":"B","winner":"A"}`
	const round = `{"round":1,"duels":[` + duel + `]}`
	checkCarried(t, []example{
		{"a winner's id beside names", ids, versus, "A#2 B#1; B#1 C#2; 1 unplayed"},
		{"a list in a cell", `who,winner|"['Ana', 'Bia']",Bia`, versus, "Ana#2 Bia#1"},
		{"first names and surnames", "race,first name,last name,place|1,Ana,Sá,2|1,Bia,Reis,1", versus, "Ana Sá#2 Bia Reis#1"},
		{"a name that two have", "race,name,surname,place|1,Ana,Sá,2|1,Bia,Sá,1|2,Ana,Reis,1|2,Bia,Sá,2", versus,
			"Ana Sá#2 Bia Sá#1; Ana Reis#1 Bia Sá#2"},
		{"names that need no surname", "race,name,surname,place|1,Ana,Sá,2|1,Bia,Sá,1", versus, "Ana#2 Bia#1"},
		{"tie-breaks in brackets", `home,away,result|A,B,"6-4, 3-6, 1-0 [10-7]"|A,B,6-4 3-6 [7-10]`, versus,
			"A=2 B=1 (6-4 3-6 1-0(10-7)); A=1 B=2 (6-4 3-6 [7-10])"},
		{"numbers that stay with their players", "a,b,x,y" + strings.Repeat("|Ana,Bia,31,24|Bia,Caio,24,45|Caio,Ana,45,31", 2), versus,
			"sheet_outcome_unsure"},
		{"scores whose headers end as the other side's", "golosVisitante,golosVisitada,nomeVisitada,nomeVisitante" +
			"|1,3,Ajax,Bari|0,2,Bari,Como|4,2,Como,Ajax", versus, "Ajax=3 Bari=1; Bari=2 Como=0; Como=2 Ajax=4"},
		{"a letter before the side", "ID,ATeamID,BTeamID,Score|1,1,2,5-1|2,3,4,1-3", versus, "1=5 2=1; 3=1 4=3"},
		{"numbers beside a scoreline are no players", "hjem,borte,resultat|11,12,5-1|13,14,1-3", versus, "sheet_columns_unsure"},
		{"a draw that only its status shows", "white,black,status,winner|A,B,mate,white|A,B,stalemate,|A,B,started,", versus,
			"A#1 B#2; A#1 B#1; 1 unplayed"},
		{"scores that a spreadsheet took for times", "home,away,x|A,B,3:01:00|B,C,0:02:00|C,A,-:-", versus, "A=3 B=1; B=0 C=2; 1 unplayed"},
		{"brackets of games under their names",
			`{"cup 1":{"semi":` + duel + `,"final":` + duel + `},"cup 2":{"a":` + duel + `,"b":` + duel + `}}`,
			versus, "A#1 B#2; A#1 B#2; A#1 B#2; A#1 B#2"},
		{"who served is not who won", "p1,p2,first server|Ana,Bia,Ana|Bia,Caio,Caio|Caio,Ana,Ana", versus, "sheet_outcome_unsure"},
		{"headers that are alike are no names", "doelpunten x,doelpunten y|3,1|0,2", versus, "sheet_columns_unsure"},
		{"at home and away", venues, sheet.Options{OwnSide: "A"}, "sheet_score_order_unsure"},
		{"with the home side's score first", venues, sheet.Options{OwnSide: "A", Map: mapped("home=ort").Map}, "A=2 B=1; C=0 A=3"},
		{"with one's own first", venues, sheet.Options{OwnSide: "A", Map: mapped("ignore=ort").Map}, "A=2 B=1; A=0 C=3"},
		{"scores of the winner and the loser", "score vainqueur,score perdant" + strings.Repeat("|23,17|22,18", 6), versus,
			"sheet_columns_unsure"},
		{"a group and a court that agree by chance", "gruppe,teamA,teamB,x,feld,nr|A,P,Q,3,3,1|A,Q,R,3,2,1|B,R,P,2,1,2|B,P,R,1,1,2", versus,
			"sheet_outcome_unsure"},
		{"teams by their numbers", "game_id,team_id,score|1,1,13|1,2,10|2,1,9|2,3,15", versus, "1=13 2=10; 1=9 3=15"},
		{"a team and its opposition", "team,result,opposition|AU,won,EN|AU,aban,EN|AU,lost,EN", versus, "AU#1 EN#2; AU#2 EN#1; 1 unplayed"},
		{"extra time with no space", "home,away,result|A,B,4:2AET", versus, "A=4 B=2"},
		{"a list of ids", `PlayerIDs,WinnerID|"[3,5]",3`, versus, "3#1 5#2"},
		{"game 1 of each season", "season,game,team,total|2024,1,A,2|2024,1,B,1|2025,1,C,0|2025,1,D,3", versus, "A=2 B=1; C=0 D=3"},
		{"numbers that start again far down", "game,player,place|0,A,1|0,B,2" + strings.Repeat("|1,A,|1,B,|2,A,|2,B,", 30) + "|0,A,2|0,B,1",
			versus, "A#1 B#2; A#2 B#1; 60 unplayed"},
		{"cups of rounds", `[{"startDate":"2026-01-02","winner":"A","groups":[` + round + `],"finals":[` + round + `]}]`, versus,
			"2026-01-02 A#1 B#2; 2026-01-02 A#1 B#2"},
		{"teams beside their characters", "team_i,team_j,score_i,score_j,pick,ban,maps|Ajax,Bari,13,1,elf,orc,1|Bari,Como,5,13,orc,imp,0" +
			"|Como,Ajax,13,9,imp,elf,0", versus, "sheet_players_unsure"},
		{"dates as programs write them", "date,winner,loser|Tue Feb 06 2024 19:00:00 GMT+0100 (Central European Time),A,B" +
			"|2024-02-07_22-24-26,B,A", versus, "2024-02-06 18:00:00 A#1 B#2; 2024-02-07 22:24:26 B#1 A#2"},
	})
}

func TestSentences(t *testing.T) {
	checkCarried(t, []example{
		{"with a score between the sides", "2026-01-05 Ana 2 - 1 Bia|2026-01-06 Bia 0-3 Caio Sá|2026-01-07 Caio Sá 4 x 4 Ana", versus,
			"2026-01-05 Ana=2 Bia=1; 2026-01-06 Bia=0 Caio Sá=3; 2026-01-07 Caio Sá=4 Ana=4"},
		{"beside a result", "game,result|Ana vs Bia,2-1|Bia - Caio,0-3|Caio x Ana,1-1|Ana,1-0", versus,
			"Ana=2 Bia=1; Bia=0 Caio=3; Caio=1 Ana=1; 5:game 2:sheet_name_missing"},
		{"a dash in a title", "game,Ana,Bia|Catan - Cities,10,7", versus, "Ana=10 Bia=7 (game:Catan - Cities)"},
	})
}

func TestOnesOwnDoubles(t *testing.T) {
	checkCarried(t, []example{
		{"with the opponents in a cell", "partner,opponents,result|Bia,Caio - Duda,W|,Caio,L", sheet.Options{OwnSide: "Ana"},
			"Ana[1]#1 Bia[1]#1 Caio[2]#2 Duda[2]#2; Ana#2 Caio#1"},
		{"whose opponents are no two sides", "teammate,rival 1,rival 2,result|Bia,Caio,Duda,W|Caio,Duda,Bia,L|Duda,Bia,Caio,W", versus,
			"sheet_first_side_missing"},
		{"with a column for each", "player,partner,opponent 1,opponent 2,score|Ana,Bia,Caio,Duda,11-7", versus,
			"Ana[1]=11 Bia[1]=11 Caio[2]=7 Duda[2]=7"},
	})
}

func TestDatesWithNoYear(t *testing.T) {
	const games = "|30 Dec,A,B|31 Dec,B,C|1 Jan,C,A|2 Jan,A,C"
	checkCarried(t, []example{
		{"are asked about", "date,winner,loser" + games, versus, "sheet_year_missing"},
		{"run into the next one", "date,winner,loser" + games, sheet.Options{Year: 2025},
			"2025-12-30 A#1 B#2; 2025-12-31 B#1 C#2; 2026-01-01 C#1 A#2; 2026-01-02 A#1 C#2"},
		{"or back into the last", "date,winner,loser|3/1,A,C|2/1,A,B|1/1,B,C|31/12,C,A", sheet.Options{Year: 2026},
			"2025-12-31 C#1 A#2; 2026-01-01 B#1 C#2; 2026-01-02 A#1 B#2; 2026-01-03 A#1 C#2"},
		{"also from one evening to the next", "date,winner,loser|30 Dec,A,B|2 Jan,B,A", sheet.Options{Year: 2025},
			"2025-12-30 A#1 B#2; 2026-01-02 B#1 A#2"},
		{"have it in a column", "ano,data,winner,loser|2018,26-05,A,B", versus, "2018-05-26 A#1 B#2"},
		{"are bad beside others", "date,winner,loser|2026-01-05,A,B|6 Jan,B,A", sheet.Options{Year: 2025},
			"2026-01-05 A#1 B#2; 3:date:sheet_date_invalid"},
	})
}

func TestWhatCouldChangeAWinnerIsAsked(t *testing.T) {
	const games = "|Ana,Bia,3,1|Bia,Caio,0,2|Caio,Ana,5,2"
	checkCarried(t, []example{
		{"numbers under a word that is no score", "home,away,home fouls,away fouls" + games, versus, "sheet_outcome_unsure"},
		{"beside more numbers", "a,b,x,y,z|Ana,Bia,3,1,900|Bia,Caio,0,2,700|Caio,Ana,5,2,800", versus, "sheet_outcome_unsure"},
		{"the higher score always first", "a,b,score|Ana,Bia,11-3|Bia,Caio,11-9|Caio,Ana,11-5", versus, "sheet_outcome_missing"},
		{"the visitors first", "away,home,score|Ana,Bia,3-1", versus, "sheet_side_order_unsure"},
		{"Black first", "black,white,result|Ana,Bia,1-0", versus, "Bia=1 Ana=0"},
		{"one's pieces", "player,opponent,colour,result|Ana,Bia,white,1-0|Ana,Caio,black,1-0", versus, "sheet_score_order_unsure"},
		{"who went through", "home,away,score,through|Ana,Bia,2-1,|Bia,Caio,1-1,Caio", versus, "sheet_ties_unsure"},
		{"a third player who wins", "p1,p2,also,winner|Ana,Bia,Caio,Caio|Bia,Caio,Ana,Ana|Caio,Ana,Bia,Ana", versus,
			"sheet_sides_ambiguous"},
		{"points under P1 and P2", "x,P1,y,P2|Ana,15,Bia,12|Bia,7,Caio,15|Caio,15,Ana,9", versus, "sheet_players_are_numbers"},
		{"names beside ids", "team1 id,nazwa 1,score1,score2,team2 id,nazwa 2|1,Ana,3,1,2,Bia|2,Bia,0,2,3,Caio|3,Caio,5,2,1,Ana", versus,
			"sheet_players_are_numbers"},
		{"a third column of scores", "venue,local,Ana score,Bia score,Caio score|Pub,Park,52,26,89|Park,Pub,62,75,62|Pub,Park,43,58,30",
			versus, "sheet_outcome_unsure"},
		{"pairs with a dash", "winner,loser|Ana-Bia,Caio-Duda|Ana-Caio,Bia-Duda", versus, "sheet_teams_unsure"},
		{"ratings day by day", "Ana,Bia|1500,1500|1516,1484", versus, "sheet_ratings_unsure"},
		{"days under an unknown header", "kiedy,winner,loser|5 Jan,A,B", versus, "sheet_year_missing"},
	})
}

func TestMoreWaysToSayWhoWon(t *testing.T) {
	checkCarried(t, []example{
		{"a form", "Your name,Your opponent,Their score,Your score|Ana,Bia,3,1", versus, "Ana=1 Bia=3"},
		{"as in go", "black,white,result|Ana,Bia,B+R|Ana,Bia,W+3.5", versus, "Bia#2 Ana#1; Bia#1 Ana#2"},
		{"yes and no", "p1,p2,result|Ana,Bia,sim|Ana,Bia,❌", versus, "Ana#1 Bia#2; Ana#2 Bia#1"},
		{"under each name", "Ana,Bia,Caio|W,L,L|L,,W", mapped("place=*"), "Ana#1 Bia#2 Caio#2; Ana#2 Caio#1"},
		{"a team's own wins", "game,team,opp,win|1,Reds,Blues,1|1,Greens,Golds,0", versus, "Reds#1 Blues#2; Greens#2 Golds#1"},
		{"a deleted game", "winner,loser,deleted|A,B,true|B,A,false", versus, "B#1 A#2; 1 unplayed"},
		{"one game twice in a night", "game,player,score|Azul,A,5|Azul,B,2|Azul,B,7|Azul,A,1", versus, "A=5 B=2; B=7 A=1"},
	})
}

func TestMarginsAreNoScores(t *testing.T) {
	games := strings.Repeat("|Ana,Bia,Ana,35,0|Bia,Caio,Caio,0,7", 6)
	checkCarried(t, []example{{
		"beside a winner", "team1,team2,winner,by runs,by wickets" + games, versus,
		strings.TrimSuffix(strings.Repeat("Ana#1 Bia#2; Bia#2 Caio#1; ", 6), "; "),
	}})
}

func TestDoublesKeepTheirPositions(t *testing.T) {
	const file = "g1,g2,g3,g4,score\nAna,Eva,Bia,Gil,3-1\nBia,Gil,Caio,Ivo,0-2\nCaio,Ivo,Ana,Eva,5-2\n"
	_, err := sheet.Read(strings.NewReader(file), versus)
	q, asks := errors.AsType[*sheet.Question](err)
	if !asks || q.Answers[0].Encode() != "map=player1%3Dg1&map=player1%3Dg2&map=player2%3Dg3&map=player2%3Dg4" {
		t.Errorf("got %v, with %v", err, q)
	}
}
