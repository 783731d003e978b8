package importer_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// Each file is refused with all its questions at once, and the advice then imports it as its first game shows.
func TestTheAdviceOfEachRefusalWorks(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	const four = "Ana,Bia,Caio,Duda"
	for _, c := range []struct{ file, codes, first string }{
		{"when,a,b,x,y,u,v|01/02/2020,Ana,Bia,1,0,2,3|02/02/2020,Bia,Caio,0,0,4,1|03/02/2020,Caio,Caio,2,1,2,2|04/02/2020,Caio,Ana,0,1,3,1",
			"sheet_outcome_unsure sheet_dates_ambiguous bad_rows", "Bia beat Ana 3–2 on 1 Feb 2020"},
		{"date,winner,loser|01/02/2020,Ana,Bia|01/03/2020,Ana,Bia|02/01/2020,Ana,Bia|02/02/2020,Ana,Bia",
			"sheet_dates_ambiguous", "Ana beat Bia on 2 Jan 2020"},
		{"Ana,Bia|Bia,Caio|Caio,Ana", "sheet_outcome_missing", "Ana beat Bia"},
		{"p1,p2,winner|Ana,Bia,1|Ana,Bia,0", "sheet_outcome_unsure", "Ana beat Bia"},
		{"p1,p2,result|Ana,Bia,2|Ana,Bia,1", "sheet_outcome_unsure", "Bia beat Ana"},
		{"p1,p2,sets1,sets2,points1,points2|Ana,Bia,3,1,40,44", "sheet_columns_ambiguous", "Ana beat Bia 3–1"},
		{"p1,p2,p3,p4,score1,score2|" + four + ",10,4", "sheet_sides_ambiguous", "Ana & Bia beat Caio & Duda 10–4"},
		{"p1,score1,p2,score2,p3,score3|Ana,5,Bia,9,Caio,7", "sheet_sides_ambiguous", "1. Bia (9), 2. Caio (7), 3. Ana (5)"},
		{"1st,2nd,3rd|Ana,Bia,Caio|Bia,Caio,Ana|Caio,Ana,Bia", "sheet_sides_ambiguous", "1. Ana, 2. Bia, 3. Caio"},
		{"team 1,team 2,winner|\"Ana, Bia\",\"Caio, Duda\",2", "sheet_teams_unsure", "Caio & Duda beat Ana & Bia"},
		{"winner,loser|Ana & Bia,Caio & Duda|Ana,Caio|Bia,Duda", "sheet_teams_unsure", "Ana & Bia beat Caio & Duda"},
		{"team,opponent,gf,ga|Ajax,Bari,2,0|Bari,Ajax,0,2", "sheet_rows_unsure", "Ajax beat Bari 2–0"},
		{"gra,gracz,punkty|1,Ana,50|1,Bia,40|2,Ana,30|2,Bia,60", "sheet_layout_unknown", "Ana beat Bia 50–40"},
		{"date,player,score|2020-01-01,Ana,5|2020-01-01,Bia,6|2020-01-02,Ana,7|2020-01-02,Bia,1",
			"sheet_holds_entries", "Bia beat Ana 6–5 on 1 Jan 2020"},
		{"date,track,total|2020-01-01,Loop,1:31.585", "sheet_holds_entries sheet_player_missing", "Club (1:31.585) on 1 Jan 2020"},
		{"p1,p2,score1,score2,winner|Ana,Bia,2,1,Anna|Ana,Bia,0,1,Bia", "bad_rows", "Ana beat Bia 2–1"},
		{"klub,rywal,wynik" + strings.Repeat("|Ajax,Bari,2-1|Ajax,Como,0-1", 6), "sheet_layout_unknown", "Ajax beat Bari 2–1"},
		{"kiedy,przeciwnik,zdobyte,stracone|2020-01-05,Bari,2,1|2020-01-12,Como,0,3|2020-01-19,Dijon,4,4",
			"sheet_layout_unknown", "Club beat Bari 2–1 on 5 Jan 2020"},
		{"opponent,voor,tegen|Bari,2,1|Como,0,3", "sheet_first_side_missing", "Club beat Bari 2–1"},
		{"11,3,12,1|12,0,13,2|13,5,11,5|11,1,13,0", "sheet_layout_unknown", "11 beat 12 3–1"},
		{"7,8|8,9|9,7|7,9", "sheet_layout_unknown", "7 beat 8"},
		{"1,Bari,7,6|0,Como,7,9|1,Dijon,3,0|0,Elche,4,2", "sheet_layout_unknown", "Club beat Bari 7–6"},
		{"game,who|Ana vs Bia,Bia|Bia vs Caio,Bia", "sheet_outcome_unsure", "Bia beat Ana"},
		{"game,player,stack|1,Ana,50|2,Ana,0|1,Bia,10|2,Bia,60", "sheet_outcome_unsure", "Ana beat Bia 50–10"},
		{"deck1,deck2,date,elo1,elo2,rd1,rd2|Elf,Orc,2020-01-01,1520,1480,290,286|Orc,Imp,2020-01-02,1502,1497,254,244" +
			"|Imp,Elf,2020-01-03,1510,1505,230,251", "sheet_outcome_unsure", "Elf beat Orc on 1 Jan 2020"},
		{"home team,away team,home player 1,home player 2,away player 1,away player 2,winner|Ajax,Bari," + four + ",away",
			"sheet_columns_ambiguous", "Caio & Duda beat Ana & Bia"},
		{"adversaire,victoire,score vainqueur,score perdant|Bari,False,23,17|Como,True,22,18|Dijon,True,31,17",
			"sheet_first_side_missing", "Bari beat Club"},
		{"opponent,result|Bari,2-1", "sheet_first_side_missing", "Club beat Bari 2–1"},
		{four + "|2,1,3,4", "sheet_places_ambiguous", "1. Bia, 2. Ana, 3. Caio, 4. Duda"},
		{four + "|1000,1100,950,1000", "sheet_ratings_unsure", ""},
		{"day,winner,loser|10-12,Ana,Bia|10-13,Bia,Ana|10-14,Ana,Bia", "sheet_year_missing", "Ana beat Bia on 12 Oct 2025"},
		{"day,winner,loser|first,Ana,Bia|second,Bia,Ana|third,Ana,Bia", "sheet_column_unread", "Ana beat Bia"},
		{"p1,p2,G1,G2,G3|Ana,Bia,11-5,4-11,11-3", "sheet_outcome_unsure", "Ana beat Bia 2–1 (11-5 4-11 11-3)"},
		{"away,home,score|Ana,Bia,3-1", "sheet_side_order_unsure", "Ana beat Bia 3–1"},
		{"home,away,score,after|Ana,Bia,1-1,3-4|Bia,Caio,2-1,", "sheet_ties_unsure", "Bia drew with Ana 1–1 (4-3 in the shoot-out)"},
		{"with,rival 1,rival 2,result|Bia,Caio,Duda,W|Caio,Duda,Bia,L|Duda,Bia,Caio,W", "sheet_first_side_missing",
			"Club & Bia beat Caio & Duda"},
		{"Ana,Bia,Caio,Pot|50,62,48,400|71,55,60,350|44,58,66,500", "sheet_columns_odd", "1. Bia (62), 2. Ana (50), 3. Caio (48)"},
		{"Ana,Bia,Caio,Duur|1,2,3,45|3,1,2,60|2,1,3,50", "sheet_columns_odd", "1. Ana, 2. Bia, 3. Caio"},
		{"home,away,result|Bari,Ajax,W|Ajax,Como,L|Dijon,Ajax,D", "sheet_view_unsure", "Ajax beat Bari"},
		{"home,away,hg,ag|Ajax,Bari,0,0|Bari,Como,88,71|Como,Ajax,64,80", "sheet_zeros_unsure", "Bari beat Como 88–71"},
		{"winner,losers|Ana,\"Bia, Caio\"|Bia,\"Ana, Caio\"", "sheet_sides_ambiguous", "1. Ana, 2. Bia, 2. Caio"},
		{"wie,wint|\"Ana, Bia, Caio\",Bia|\"Caio, Ana\",Ana", "sheet_sides_ambiguous", "1. Bia, 2. Ana, 2. Caio"},
		{"game,player,position,score|1,Ana,1,50|1,Bia,2,70|1,Caio,3,20|2,Ana,1,30|2,Bia,2,10|2,Caio,3,60|3,Ana,1,44|3,Bia,2,51|3,Caio,3,9",
			"sheet_outcomes_differ", "1. Ana, 2. Bia, 3. Caio"},
		{"p1,p2,a 1,b 1,a 2,b 2|Ana,Bia,11,5,11,8|Bia,Caio,4,11,9,11", "sheet_outcome_unsure", "Ana beat Bia 2–0 (11-5 11-8)"},
		{"game,player,total,par|1,Ana,66,54|1,Bia,60,54", "sheet_lowest_unsure", "Bia beat Ana 60–66"},
		{"win score,winner,2nd score,2nd place,3rd score,3rd place|10,Ana,8,Bia,6,Caio|10,Bia,7,Caio,5,Ana|10,Caio,9,Ana,4,Bia",
			"sheet_sides_ambiguous", "1. Ana (10), 2. Bia (8), 3. Caio (6)"},
		{"p1,p2,p3,p4,winner 1,winner 2|" + four + ",Ana,Bia|Bia,Caio,Duda,Ana,Duda,Ana|Duda,Bia,Ana,Caio,Duda,Bia",
			"sheet_sides_ambiguous", "Ana & Bia beat Caio & Duda"},
		{"name,week 1,week 2,total|Ana,40,12,52|Bia,25,31,56", "sheet_games_across", "Ana beat Bia 40–25"},
		{"driver,5 Jan,12 Jan|Ana,2,1|Bia,1,2", "sheet_games_across sheet_year_missing", "Bia beat Ana on 5 Jan 2026"},
		{"name,g1,g2,g3|Ana,40,12,7|Bia,25,ill,9|Caio,30,50,8", "sheet_games_across bad_rows", "1. Ana (40), 2. Caio (30), 3. Bia (25)"},
		{",Ana,Bia|Ana,,3-1|Bia,1-3,", "sheet_cross_table", "Ana beat Bia 3–1"},
		{"name,rating,r1,r2,r3|Ana,1800,W2,L2,D2|Bia,1650,L1,W1,D1", "sheet_cross_table", "Ana beat Bia"},
		{"game,red,blue,winner" + strings.Repeat("|1,Ana,Bia,red|,Caio,Duda,red|2,Ana,Caio,blue|,Bia,Duda,blue", 3),
			"sheet_rows_teammates", "Ana & Caio beat Bia & Duda"},
		{"team,owner,opponent,result" + strings.Repeat("|Owls,Ana,Bia,2-1|Bats,Bia,Caio,0-3|Cats,Caio,Ana,1-1", 2),
			"sheet_players_unsure", "Ana beat Bia 2–1"},
		{"p1,p2,p3,p4,winner|Caio,Ana,Bia,Duda,Duda|Ana,Bia,guest,guest,Bia|Bia,Caio,guest,guest,Caio|Duda,Ana,Caio,Bia,Ana" +
			"|Ana,Duda,Bia,Caio,Ana|Bia,Ana,Duda,Caio,Duda|Caio,Bia,Ana,Duda,Ana|Ana,Caio,Duda,Bia,Bia",
			"sheet_sides_ambiguous bad_rows", "1. Duda, 2. Caio, 2. Ana, 2. Bia"},
		{"player,position,date|Ana,2,2020-01-05|Bia,1,2020-01-05|Caio,3,2020-01-05", "sheet_holds_entries",
			"1. Bia, 2. Ana, 3. Caio on 5 Jan 2020"},
		{"game,player,birds,eggs,|1,Ana,40,12,52|1,Bia,35,20,55|2,Ana,44,9,53|2,Bia,31,16,47", "sheet_outcome_unsure", "Bia beat Ana 55–52"},
		{"Ana,Bia,Caio,Duda,Eva|7,10,0,0,4|0,0,10,8,6|10,0,9,0,5", "sheet_absent_unsure", "1. Bia (10), 2. Ana (7), 3. Eva (4)"},
		{"date,winner,loser|23-10-13,Ana,Bia|23-10-20,Bia,Ana", "sheet_dates_short", "Ana beat Bia on 13 Oct 2023"},
		{"p1,score_2,p2,score|Ana,21,Bia,17|Bia,12,Caio,21|Caio,21,Ana,9", "sheet_outcome_unsure", "Ana beat Bia 21–17"},
		{"p1,p2,score1,score2|Ana,Bia,1,1|Bia,Caio,0,0|Caio,Ana,2,2|Ana,Bia,3,3", "sheet_all_drawn", "Ana drew with Bia 1–1"},
		{"home,away,result|Ana,Bia,1-0 (gestaakt)|Bia,Ana,2-0", "bad_rows", "Bia beat Ana 2–0"},
		{"match id,p1,p2,score1,score2|1,Ana,Bia,3,1|2,Bia,Caio,2,0|1,Ana,Bia,3,1", "sheet_rows_repeated", "Ana beat Bia 3–1"},
		{"game,player,place|1,Ana/Bia,1|1,Caio,2|2,Ana,1|2,Bia,2", "sheet_teams_unsure", "Ana & Bia beat Caio"},
		{"Ana 13,Bia 12,Caio 4|Bia 10,Caio 7,Ana 5|Caio 10,Ana 9,Bia 2", "sheet_sides_ambiguous", "1. Ana (13), 2. Bia (12), 3. Caio (4)"},
		{"red goalie,blue goalie,blue striker,red striker,red score,blue score|" + four + ",10,4|Bia,Caio,Duda,Ana,3,10|Duda,Ana,Bia,Caio,10,9",
			"sheet_sides_ambiguous", "Ana & Duda beat Bia & Caio 10–4"},
		{"tab,red 1,red 2,blue 1,result|" + four + ",2-1|Bia,Caio,Duda,Ana,0-2|Duda,Ana,Bia,Caio,2-0", "sheet_sides_ambiguous",
			"Ana & Bia beat Caio & Duda 2–1"},
		{"opponent,scored by Ana,result|Bari,1,2-1|Como,1,1-3|Dijon,2,2-2", "sheet_first_side_missing", "Club beat Bari 2–1"},
		{"1. plass,2. plass,3. plass,4. plass|" + four + "|Bia,Caio,Duda,Ana|Duda,Ana,Bia,Caio", "sheet_sides_ambiguous",
			"1. Ana, 2. Bia, 3. Caio, 4. Duda"},
		{"winner,loser|Ana 21,Bia 15|Bia 21,Ana 9|Ana 22,Caio 20", "sheet_names_numbered", "Ana beat Bia 21–15"},
		{"round,team,points|1,Salt & Pepper,9|1,Pepper,7|2,Salt & Pepper,4|2,Pepper,8", "sheet_holds_entries sheet_teams_unsure",
			"Salt & Pepper beat Pepper 9–7"},
		{"opponent,margin|Bari,-3|Como,12|Dijon,0", "sheet_first_side_missing", "Bari beat Club"},
		{"Ana,Bia,Bia|Bia,Caio,Bia|Caio,Ana,Ana", "sheet_outcome_unsure", "Bia beat Ana"},
		{"WO,WD,LO,LD,score" + strings.Repeat("|Ana,Bia,Caio,Duda,7|Bia,Caio,Duda,Ana,9|Duda,Ana,Bia,Caio,4", 3) + "|" + four + ",0",
			"sheet_sides_ambiguous", "Ana & Bia beat Caio & Duda"},
		{"2vs2," + four + "|2vs2,Bia,Caio,Duda,Ana|2vs2,Duda,Ana,Bia,Caio|2vs2," + four,
			"sheet_sides_ambiguous", "Ana & Bia beat Caio & Duda"},
		{"match id,thuis,uit,result" + strings.Repeat("|7,Ajax,Bari,5-1", 3) + strings.Repeat("|8,Bari,Ajax,1-2", 3),
			"sheet_rows_repeated", "Ajax beat Bari 5–1"},
		{"主队,客队,比分" + strings.Repeat("|Ajax,Bari,2-1|Como,Dijon,0-1", 6), "sheet_layout_unknown", "Ajax beat Bari 2–1"},
		{"w1,w2,l1,l2,team_a_won|" + four + ",false|Bia,Caio,Duda,Ana,true|Duda,Ana,Bia,Caio,true",
			"sheet_sides_ambiguous", "Ana & Bia beat Caio & Duda"},
		{"Ana,Bia,O|Bia,Caio,X|Caio,Ana,D", "sheet_outcome_unsure", "Bia beat Ana"},
		{"p1,p2,p1 as typed|Ana,Bia,Ana|Bia,Caio,Bia|Caio,Ana,Caio", "sheet_outcome_unsure", "Ana beat Bia"},
		{"joukkue A,joukkue B,lohko,tulos" + strings.Repeat("|Ajax,Bari,East,2-1|Como,Dijon,West,0-1", 6),
			"sheet_layout_unknown", "Ajax beat Bari 2–1"},
		{"p1,p2,score1,score2,winner" + strings.Repeat("|Ana,Bia,70,72,Ana", 3), "sheet_outcomes_differ", "Ana beat Bia"},
		{"p1,p2,score1,score2,winner" + strings.Repeat("|Ana,Bia,0,0,Bia", 4), "sheet_all_drawn", "Bia beat Ana"},
		{four + ",winner|A,A,B,B,B|A,B,A,B,A|B,A,A,B,A", "sheet_teams_across", "Caio & Duda beat Ana & Bia"},
		{"p1,p2,result,kazanan|Ana,Bia,10-2,Bia|Bia,Caio,10-7,Bia|Caio,Ana,10-8,Ana", "sheet_outcome_missing", "Bia beat Ana 10–2"},
		{"p1,level1,p2,level2,p3,level3,winner|Ana,50,Bia,50,Caio,50,Bia|Bia,40,Caio,50,Ana,40,Ana|Caio,50,Ana,30,Bia,40,Bia",
			"sheet_sides_ambiguous", "1. Bia, 2. Ana, 2. Caio"},
		{"partner,rival1,rival2,result|Bia,Caio,Duda,W|Bia,Duda,Eva,L|Bia,Eva,Caio,W", "sheet_first_side_missing",
			"Club & Bia beat Caio & Duda"},
		{"oyun,oyuncu,renk,koltuk,kazanan|1,Ana,Mavi,1,Bia|1,Bia,Beyaz,2,Bia|2,Caio,Beyaz,1,Ana|2,Ana,Mavi,2,Ana|3,Bia,Mavi,2,Bia" +
			"|3,Caio,Beyaz,1,Bia", "sheet_layout_unknown", "Bia beat Ana"},
		{"data,giocatore,fatti,esito|2020-01-05,Ana,8,V|2020-01-05,Bia,8,V|2020-01-05,Caio,7,P|2020-01-05,Duda,7,P" +
			"|2020-01-12,Ana,3,P|2020-01-12,Caio,3,P|2020-01-12,Bia,5,V|2020-01-12,Duda,5,V",
			"sheet_layout_unknown", "1. Ana, 1. Bia, 3. Caio, 3. Duda on 5 Jan 2020"},
		{"Ana,Bia,Caio,kazanan" + strings.Repeat("|50,62,48,Caio|71,55,63,Bia|44,58,66,Ana", 2), "sheet_lowest_named",
			"1. Caio (48), 2. Ana (50), 3. Bia (62)"},
		{"winner,loser,notes|Ana,Bia,draw|Bia,Ana,close", "sheet_status_unsure", "Ana drew with Bia"},
		{"date,season,player,team,goals,winner|2020-01-05,1,Ana,Red,3,Blue|2020-01-05,1,Bia,Red,0,Blue|2020-01-05,1,Caio,Blue,2,Blue" +
			"|2020-01-05,1,Duda,Blue,2,Blue|2020-01-12,1,Ana,Red,1,Red|2020-01-12,1,Caio,Red,0,Red|2020-01-12,1,Bia,Blue,0,Red",
			"sheet_holds_entries", "Caio & Duda beat Ana & Bia on 5 Jan 2020"},
		{"date,course,player,score|2020-01-05 10:00,Bay,Ana,56|2020-01-05 10:00,Bay,Bia,63|2020-01-05 14:00,Bay,Ana,60" +
			"|2020-01-05 14:00,Bay,Bia,59", "sheet_holds_entries", "Bia beat Ana 63–56 on 5 Jan 2020"},
		{"osa,vastustaja,tulos" + strings.Repeat("|Cup,Bari,2-1|Cup,Como,0-1", 3) + strings.Repeat("|Liga,Dijon,2-2|Liga,Bari,0-1", 3),
			"sheet_layout_unknown", "Club beat Bari 2–1"},
		{"game,player,birds,eggs,food|1,Ana,40,12,1|1,Bia,35,20,3|2,Ana,44,9,7|2,Bia,31,16,2",
			"sheet_outcome_unsure", "Bia beat Ana 58–53"},
		{"game,player,birds,round_goals,food,kind,|1,Ana,40,12,1,0,53|1,Bia,35,20,3,1,58|2,Ana,44,9,7,0,60|2,Bia,31,16,2,1,49",
			"sheet_outcome_unsure", "Bia beat Ana 58–53"},
		{"Ana,Bia|14,4|19,16|27,17|35,25|42,32|51,41|60,50|66,56|75,65", "sheet_totals_unsure", "Ana beat Bia 14–4"},
		{"winner,Ana,Bia,Caio,Duda|Elves,Elves,Orcs,,Imps|Orcs,Cats,Orcs,Rats,|Rats,,Bats,Rats,Imps" +
			"|Imps,Elves,,Owls,Imps|Elves,Elves,Bats,Owls,",
			"sheet_teams_across", "1. Ana, 2. Bia, 2. Duda"},
		{"opponent,ha,us,them|Bari,A,6,5|Como,H,1,3|Dijon,A,2,2", "sheet_first_side_missing", "Club beat Bari 6–5"},
		{"p1,p2,winner" + strings.Repeat(`|"Prado, Ana","Reis, Bia",1|"Lima, Caio","Melo, Duda",2|"Sá, Eva","Luz, Gil",1`+
			`|"Paz, Hugo","Gil, Iva",1|"Rua, Jo","Mar, Leo",2|"Sol, Mia","Rio, Noa",1|"Cruz, Pia","Dias, Rui",2`, 2),
			"sheet_teams_unsure", "Prado, Ana beat Reis, Bia"},
		{"A-birds,B-birds,A-eggs,B-eggs,Ana,Bia,winner|30,2,7,40,37,42,Bia|50,9,1,20,51,29,Ana|8,30,44,3,52,33,Ana",
			"sheet_players_unsure", "Bia beat Ana 42–37"},
		{`{"latest":[{"winner":"X","loser":"Y"}],"all":[{"winner":"Ana","loser":"Bia"},{"winner":"X","loser":"Y"}]}`,
			"sheet_tabs_ambiguous", "Ana beat Bia"},
		{"Ana,Bia,winner|27,-6,Ana|5,19,Bia|0,0,Bia", "sheet_zeros_unsure", "Ana beat Bia 27 – -6"},
		{"home,away,first player,second player,hg,ag" + strings.Repeat("|Ajax,Bari,Ana,Bia,3,1|Ajax,Bari,Caio,Duda,0,3"+
			"|Ajax,Bari,Ana,Duda,3,2|Bari,Ajax,Bia,Caio,3,0|Bari,Ajax,Duda,Ana,1,3|Bari,Ajax,Bia,Ana,3,2", 2),
			"sheet_players_unsure", "Ajax beat Bari 3–1"},
		{"p1,p2,nr 1,wynik 1,nr 2,wynik 2,nr 3,wynik 3" + strings.Repeat("|Ana,Bia,1,6-0,2,6-1,3,0-0|Bia,Caio,1,2-6,2,6-3,3,4-6", 5),
			"sheet_outcome_unsure", "Ana beat Bia 2–0 (6-0 6-1)"},
		{"miejsce,klub,rywal,wynik|Home,Ajax,Bari,2-1|Como,Ajax,Como 1907,0-1|Home,Ajax,Dijon,1-1|Elche,Ajax,Elche CF,3-0",
			"sheet_layout_unknown", "Ajax beat Bari 2–1"},
		{"p1,p2,result,winner|Ana,Bia,2 left,Ana|Ana,Bia,0-1,Bia|Bia,Ana,2-1,Bia", "bad_rows", "Ana beat Bia"},
		{"a,b,c,d,e,f" + strings.Repeat("|Ajax,34,5,7,1,Bari|Bari,21,3,59,9,Como|Como,29,5,10,2,Ajax|Bari,5,1,43,7,Ajax", 5),
			"sheet_outcome_unsure", "Ajax beat Bari 34–7"},
		{`een,twee,gol een,gol twee|"1, 2, 3","4, 5, 6",6,11|"4, 2, 6","1, 5, 3",8,6|"1, 5, 6","4, 2, 3",2,3`,
			"sheet_layout_unknown", "4 & 5 & 6 beat 1 & 2 & 3 11–6"},
		{`{"ranking":[{"winner":"X","loser":"Y"}],"game log":[{"winner":"Ana","loser":"Bia"}]}`, "sheet_tabs_ambiguous", "Ana beat Bia"},
		{`{"games":[{"winner":"Ana","loser":"Bia"}],"cup games":[{"x":"Ana","y":"Bia"},{"x":"Bia","y":"Ana"},{"x":"Ana","y":"Bia"}]}`,
			"sheet_tabs_ambiguous", "Ana beat Bia"},
		{`{"singles":[{"winner":"Ana","loser":"Bia"}],"doubles":[{"winner":"X","loser":"Y"}]}`, "sheet_tabs_ambiguous", "Ana beat Bia"},
	} {
		file, ctx := strings.ReplaceAll(c.file, "|", "\n"), db.DryRun(t.Context())
		_, err := s.Imports.Import(ctx, s.Operator, request(file))
		unsettled, asks := errors.AsType[*importer.QuestionsError](err)
		if !asks {
			t.Errorf("%s: got %v", c.file, err)
			continue
		}
		if unsettled.Advice() == nil {
			t.Errorf("%s: no advice for %v", c.file, err)
			continue
		}
		var codes []string
		for _, q := range unsettled.Questions {
			codes = append(codes, q.Cause.Code)
		}
		out, err := s.Imports.Import(ctx, s.Operator, request(file).With(unsettled.Advice()))
		first := ""
		if len(out.Games) > 0 {
			first = i18n.English.Say(out.Games[0].Sentence)
		}
		q := unsettled.Questions[0]
		_, shown, _ := strings.Cut(q.DescribeFirstGame(i18n.English, q.Answers[0]), ": ")
		isShown := func(g importer.Game) bool { return strings.HasPrefix(i18n.English.Say(g.Sentence), shown) }
		if shown != "" && !slices.ContainsFunc(out.Games, isShown) && !strings.Contains(first, "shoot-out") {
			t.Errorf("%s: the answer showed %q, and gave %q", c.file, shown, first)
		}
		if got := strings.Join(codes, " "); err != nil || got != c.codes || first != c.first || out.Total() == 0 {
			t.Errorf("%s\nasked %s, advised %v, and gave %q, %v", c.file, got, unsettled.Advice(), first, err)
		}
	}
}

func questionsAbout(t *testing.T, file string) *importer.QuestionsError {
	t.Helper()
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	_, err := s.Imports.Import(t.Context(), s.Operator, request(file))
	unsettled, asks := errors.AsType[*importer.QuestionsError](err)
	if !asks {
		t.Fatal(err)
	}
	return unsettled
}

func TestAdviceThatLeadsNowhereIsNotGiven(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	Must(s.Imports.Import(t.Context(), s.Operator, request("winner,loser\nAna,Bia")))(t)
	for _, file := range []string{
		"player,time\nAna,1:02.5", "winner,loser\nAna,Ana", "Ana,Bia,Q\nBia,Caio,Z\nCaio,Ana,Q",
		"a,b,c,d,e,f,g,h,i,j\nAna,Paz,Bia,Luz,1-0,Caio,Mar,Duda,Rio,0-1\nEva,Sol,Gil,Sá,0-1,Hugo,Rua,Iva,Gil,1-0",
		"winner,loser\nBia,Caio" + strings.Repeat("\nAna,Ana", 6),
	} {
		_, err := s.Imports.Import(t.Context(), s.Operator, request(file))
		if unsettled, asks := errors.AsType[*importer.QuestionsError](err); !asks || unsettled.Advice() != nil {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

func TestTheMeaningOfAWordIsOfferedAndNeverAdvised(t *testing.T) {
	meaningsIn := func(unsettled *importer.QuestionsError) (all []string) {
		for _, answer := range unsettled.Questions[0].Answers {
			all = append(all, unsettled.Questions[0].DescribeAnswer(i18n.English, answer))
		}
		return all
	}
	meanings := []string{
		"“voitto” is a draw", "“voitto” is a game that was not played", "“voitto” is a win for side 1", "“voitto” is a win for side 2",
	}
	few := questionsAbout(t, "p1,p2,result\nAna,Bia,2-1\nBia,Caio,voitto\nCaio,Ana,0-1")
	Equal(t, meaningsIn(few), append([]string{"Leave out the bad rows"}, meanings...))
	Equal(t, few.Advice().Encode(), "skip_bad_rows=true")

	all := questionsAbout(t, "p1,p2,result"+strings.Repeat("\nAna,Bia,voitto\nBia,Caio,voitto\nCaio,Ana,tappio", 3))
	Equal(t, meaningsIn(all), meanings)
	Equal(t, all.Advice(), nil)

	remarked := questionsAbout(t, "p1,p2,result\nAna,Bia,2-1\nBia,Caio,1-0 (gestaakt)")
	Equal(t, meaningsIn(remarked), []string{"Leave out the bad rows", "Count those games by their scores"})

	misspelt := questionsAbout(t, "p1,p2,winner\nAna,Bia,Anna\nCaio,Ana,Anna\nBia,Caio,Caiu"+
		strings.Repeat("\nAna,Bia,Bia\nAna,Caio,Ana", 3))
	Equal(t, meaningsIn(misspelt)[1], "“Anna” stands for “Ana” · “Caiu” stands for “Caio”")
}

func TestNoAnswerTakesOneOfManyHandsForTheScore(t *testing.T) {
	const file = "game,player,hand 1,hand 2,hand 3\n1,Ana,40,12,1\n1,Bia,35,20,3\n2,Ana,44,9,7\n2,Bia,31,16,2"
	unsettled := questionsAbout(t, file)
	Equal(t, importer.Question{}.DescribeAnswer(i18n.English, unsettled.Advice()), "Part of the score (added up): hand 1, hand 2, hand 3")
	for _, answer := range unsettled.Questions[0].Answers {
		if strings.Contains(answer.Encode(), "score%3D") {
			t.Errorf("offered %v", answer)
		}
	}
}

func TestAColumnThatIsFirstUsedLateHasPlayersToo(t *testing.T) {
	file := "p1,p2,p3,p4,winner" + strings.Repeat("\nAna,Bia,Caio,,Bia\nCaio,Ana,Bia,,Caio", 60) + "\nAna,Bia,Caio,Duda,Ana"
	unsettled := questionsAbout(t, file)
	Equal(t, importer.Question{}.DescribeAnswer(i18n.English, unsettled.Advice()), "Player: p1, p2, p3, p4")
}

func TestAQuestionOnADetailOffersNoOtherPlayers(t *testing.T) {
	unsettled := questionsAbout(t, "Ana,Bia,Caio,Duda,Eva\n7,10,0,0,4\n0,0,10,8,6\n10,0,9,0,5")
	var offered []string
	for _, answer := range unsettled.Questions[0].Answers {
		offered = append(offered, answer.Encode())
	}
	Equal(t, offered, []string{"map=score%3D%2A&zeros=absent", "map=score%3D%2A&zeros=played"})
}

func TestEachAnswerShowsItsFirstGame(t *testing.T) {
	unsettled := questionsAbout(t, "p1,p2,sets1,sets2,points1,points2\nAna,Bia,3,1,40,44")
	q := unsettled.Questions[0]
	Equal(t, q.DescribeFirstGame(i18n.English, q.Answers[0]), "Line 2: Ana beat Bia 3–1")
	Equal(t, q.DescribeFirstGame(i18n.English, q.Answers[1]), "Line 2: Bia beat Ana 44–40")
}

func TestAnswersShowAGameThatTellsThemApart(t *testing.T) {
	unsettled := questionsAbout(t, "winner,loser,notes\nAna,Bia,close\nBia,Caio,draw")
	q := unsettled.Questions[0]
	Equal(t, q.DescribeFirstGame(i18n.English, q.Answers[0]), "Line 3: Bia drew with Caio")
	Equal(t, q.DescribeFirstGame(i18n.English, q.Answers[1]), "Line 3: Bia beat Caio")
}

func TestInPortugueseATeamHasAPluralVerb(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	out := Must(s.Imports.Import(t.Context(), s.Operator, request("winner,loser\nAna & Bia,Caio & Duda")))(t)
	Equal(t, i18n.Portuguese.Say(out.Games[0].Sentence), "Ana & Bia venceram Caio & Duda")
}

func TestAnAnswerSaysOnceWhichScoreWins(t *testing.T) {
	answer := sheet.Answer{{Name: "map", Value: "score=*"}, {Name: "best", Value: "lowest"}}
	Equal(t, importer.Question{}.DescribeAnswer(i18n.English, answer), "The lowest score wins")
}
