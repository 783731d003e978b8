package sheet_test

import (
	"testing"

	"github.com/placar/placar/internal/data/importer/sheet"
)

func TestTwoSides(t *testing.T) {
	for _, header := range []string{
		"player1,player2,score1,score2", "Home Team,Away Team,HOME_SCORE,away-score", "Jogador 1,Jogador 2,Sets J1,Sets J2",
		"Time A,Time B,Gols A,Gols B", "Time da casa,Visitante,Gols casa,Gols fora", "Local,Visitante,Goles local,Goles visitante",
		"Heim,Gast,Tore Heim,Tore Gast", "Player,Opponent,Score,Opponent score", "p1_name,p2_name,p1_points,p2_points",
	} {
		check(t, []example{{header, header + "\nA,B,3,1", versus, "A=3 B=1"}})
	}
	check(t, []example{
		{"results as scores", "Weiß,Schwarz,Ergebnis\nA,B,1-0\nA,B,½-½\nA,B,1/2-1/2\nA,B,3:1\nA,B,2 x 4\nA,B,*", versus,
			"A=1 B=0; A=0.5 B=0.5; A=0.5 B=0.5; A=3 B=1; A=2 B=4; 1 unplayed"},
		{"results as verdicts", "white,black,result\nA,B,1\nA,B,.5\nA,B,0\nA,B,b\nA,B,Empate\nA,B,black\nA,B,2", versus,
			"A#1 B#2; A#1 B#1; A#2 B#1; A#2 B#1; A#1 B#1; A#2 B#1; 8:result:sheet_result_invalid"},
		{"one column of scores", "casa,fora,placar\nA,B,2-1", versus, "A=2 B=1"},
		{"a walkover", "team1,team2,score1,score2,winner\nA,B,,,B", versus, "A#2 B#1"},
		{
			"winner and loser", "ganador,perdedor,empate,nota\nA,B,,close\nA,B,sí,\nA,,,",
			versus, "A#1 B#2 (close); A#1 B#1; 4:perdedor:sheet_name_missing",
		},
		{"two notes", "winner,loser,note,remarks\nA,B,close,checked", versus, "A#1 B#2 (close; checked)"},
		{"winner's score", "winner,loser,winner_score,loser_score\nA,B,11,9", versus, "A=11 B=9"},
	})
}

func TestTeams(t *testing.T) {
	const countries = "home,away,result\nTrinidad & Tobago,Peru,1-0"
	check(t, []example{
		{"columns", "red_1,red_2,blue_1,blue_2,red_score,blue_score\na,b,c,,10,7", versus, "a[1]=10 b[1]=10 c[2]=7"},
		{"joined", "team1,team2,winner\na & b,c/d,d + c", versus, "a[1]#2 b[1]#2 c[2]#1 d[2]#1"},
		{"whole", countries, versus, "Trinidad & Tobago=1 Peru=0"},
		{"split when told", countries, sheet.Options{Teams: sheet.SplitNames}, "Trinidad[1]=1 Tobago[1]=1 Peru[2]=0"},
	})
}

func TestRowPerSeat(t *testing.T) {
	check(t, []example{
		{
			"every field", "partida,jogador,time,colocação,monopólios,eliminado\n1,A,Sol,1º,3,não\n1,B,Lua,2º,0,sim",
			versus, "A[Sol]#1+3 B[Lua]#2†",
		},
		{"scattered", "game,player,score\n1,A,5\n2,A,6\n1,B,7\n2,B,8", versus, "A=5 B=7; A=6 B=8"},
		{
			"merged cells", "match,date,player,place\n1,2026-01-01,A,1\n,,B,2\n2,,A,2\n2,,B,1",
			versus, "2026-01-01 A#1 B#2; 2026-01-01 A#2 B#1",
		},
		{"numbered each night",
			"match,date,player,place\n1,2026-01-01,A,1\n1,2026-01-01,B,2\n1,2026-01-02,A,2\n1,2026-01-02,B,1", versus,
			"2026-01-01 A#1 B#2; 2026-01-02 A#2 B#1"},
		{"a bad seat spoils its match", "match,player,place\n1,A,1\n1,B,\n1,C,3\n2,A,x\n2,B,1\n3,A,\n3,B,", versus,
			"3:place:sheet_score_missing; 5:place:sheet_place_invalid; 1 unplayed"},
		{
			"a bad date spoils its match", "match,date,player,place\n1,2026-01-41,A,1\n1,2026-01-01,B,2\n1,2026-01-01,C,3",
			versus, "2:date:sheet_date_invalid",
		},
		{"told by date", "date,player,score\n2026-01-01,A,5\n2026-01-01,B,6", mapped("match=date"), "2026-01-01 A=5 B=6"},
	})
}

func TestColumnPerPlayer(t *testing.T) {
	check(t, []example{
		{"suffixed", "AnaDeck,AnaScore,Bia's score,Pontos Caio,Total score\nx,5,6,,11\ny,,,,", versus, "Ana=5 Bia=6; 1 unplayed"},
		{"bare", "#,Round,Ana,Bia,Caio,Winner,Total\n1,1,50,,70,Caio,120", versus, "Ana=50 Caio=70"},
		{"a time with no date", "time,Ana,Bia\n19:30,5,6", versus, "Ana=5 Bia=6"},
		{"names like headers", "Nick,Max,Guest,Total\n5,6,7,18", solo, "Nick=5 Max=6 Guest=7"},
		{"places", "Ana,Bia,Caio\n2,1,3\n1,,2", mapped("place=*"), "Ana#2 Bia#1 Caio#3; Ana#1 Caio#2"},
		{"chosen", "Ana,Bia,Pot\n5,6,100", mapped("score=Ana", "score=Bia"), "Ana=5 Bia=6"},
		{"unlabelled totals", "Ana,Bia\n5,6\n7,8\n9,10\n21,24", versus, "Ana=5 Bia=6; Ana=7 Bia=8; Ana=9 Bia=10"},
	})
}

func TestEntriesAndRatings(t *testing.T) {
	check(t, []example{
		{"scores", "Rank,Name,Points\n1,A,-2.5\n2,B,", solo, "A=-2.5; 1 unplayed"},
		{"time as the score", "date,player,time\n2026-01-01,A,1:32", timed, "2026-01-01 A=92"},
		{"time of day beside it", "date,time,player,total\n2026-01-01,23:43,A,1:31.577", timed, "2026-01-01 23:43:00 A=91.577"},
		{"a form's timestamp", "Timestamp,Piloto,Tempo (s)\n1/31/2026 9:05:00,A,\"59,85\"", timed, "2026-01-31 09:05:00 A=59.85"},
		{"ratings", "rank,team,elo\n1,A,1503.94712\n2,B,NaN", versus, "A@1503.94712; 3:elo:sheet_rating_invalid"},
	})
}

func TestMap(t *testing.T) {
	check(t, []example{
		{"by name, under a title", "Ladder,2026\nChamp,Chump\nA,B", mapped("winner=champ", "loser=Chump"), "A#1 B#2"},
		{"with no header", "A,B,3,1\nC,D,0,2", mapped("player1=1", "player2=2", "score1=3", "score2=4"), "A=3 B=1; C=0 D=2"},
		{"with no header or numbers", "A,B\nC,D", mapped("winner=2", "loser=1"), "B#1 A#2; D#1 C#2"},
		{"by number, under a header", "x,y,u,v\nA,B,3,1", mapped("player1=1", "player2=2", "score1=3", "score2=4"), "A=3 B=1"},
		{"beside what is recognised", "home,away,hg,ag\nA,B,3,1", mapped("score1=hg", "score2=4"), "A=3 B=1"},
		{"over what is recognised", "winner,loser\nA,B", mapped("winner=loser", "loser=winner"), "B#1 A#2"},
		{
			"teammates", "player1,player2,player3,player4,result\na,b,c,d,1",
			mapped("player1=1", "player1=2", "player2=3", "player2=4"), "a[1]#1 b[1]#1 c[2]#2 d[2]#2",
		},
		{"ignoring", "date,winner,loser\nsoon,A,B", mapped("ignore=date"), "A#1 B#2"},
		{"unknown field", "winner,loser\nA,B", mapped("champion=1"), "sheet_field_unknown"},
		{"unknown column", "winner,loser\nA,B", mapped("date=3"), "sheet_column_unknown"},
	})
}

func TestDoubtsAreAsked(t *testing.T) {
	check(t, []example{
		{"unknown headers", "foo,bar\nA,B", versus, "sheet_layout_unknown"},
		{"names under unknown headers", "foo,bar,x,y\nA,B,30,10", versus, "sheet_layout_unknown"},
		{"sides of unknown colours", "gold,green,gold_score,green_score\nA,B,3,1", versus, "sheet_layout_unknown"},
		{"a side is missing", "player2,score1,score2\nB,3,1", versus, "sheet_first_side_missing"},
		{"laps are not players", "lap 1,lap 2,total\n46,44,90", solo, "sheet_player_missing"},
		{"no header", "A,B,3,1\nC,D,0,2", versus, "sheet_layout_unknown"},
		{"two pairs of scores", "p1,p2,sets1,sets2,points1,points2\nA,B,3,1,40,44", versus, "sheet_columns_ambiguous"},
		{"player or club", "player1,team1,player2,team2,result\nA,X,B,Y,1-0", versus, "sheet_columns_ambiguous"},
		{"a third player", "player1,player2,player3,winner\nA,B,C,A", versus, "sheet_sides_ambiguous"},
		{"places or scores", "Ana,Bia,Caio\n2,1,3", versus, "sheet_places_ambiguous"},
		{"entries for a versus board", "player,score\nA,1", versus, "sheet_holds_entries"},
		{"times for a board of points", "player,time\nA,1:23.4", solo, "sheet_holds_times"},
		{"an unknown answer", "winner,loser\nA,B", sheet.Options{DateOrder: "ydm"}, "sheet_option_invalid"},
	})
}
