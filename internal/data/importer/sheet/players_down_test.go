package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer/sheet"
)

func asPlayers(pairs ...string) sheet.Options {
	o := mapped(pairs...)
	o.Rows = sheet.OnePlayer
	return o
}

func TestAColumnForEachGame(t *testing.T) {
	const weeks = "Name,Week 1,Week 2,Week 3,Total\nAna,40,,,40\nBia,25,31,,56\nCaio,12,50,,62"
	check(t, []example{
		{"is asked about", weeks, versus, "sheet_games_across"},
		{"and read without its total", weeks, asPlayers(), "Ana=40 Bia=25 Caio=12 (Week 1); Bia=31 Caio=50 (Week 2); 1 unplayed"},
		{"under dates", "Player,2026-01-12,2026-01-05\nAna,40,9\nBia,25,31", asPlayers(),
			"2026-01-05 Ana=9 Bia=31; 2026-01-12 Ana=40 Bia=25"},
		{"whose order is open", "Player,01/02/2026,01/03/2026\nAna,40,9\nBia,25,31", asPlayers(), "sheet_dates_ambiguous"},
		{"under numbers", "Player,1,2\nAna,40,9\nBia,25,31", asPlayers(), "Ana=40 Bia=25 (1); Ana=9 Bia=31 (2)"},
		{"under any headers", "who,Spa,Imola,points\nAna,16,12,28\nBia,11,25,36", asPlayers(),
			"Ana=16 Bia=11 (Spa); Ana=12 Bia=25 (Imola)"},
		{"or those that are named", "who,Spa,age\nAna,16,42\nBia,11,25", asPlayers("score=Spa"), "Ana=16 Bia=11 (Spa)"},
		{"of places or scores", "driver,R1,R2\nAna,1,DNF\nBia,2,1\nCaio,3,2", asPlayers(), "sheet_places_ambiguous"},
		{"of places", "driver,R1,R2\nAna,1,DNF\nBia,2,1\nCaio,DNS,2", asPlayers("place=*"), "Ana#1 Bia#2 (R1); Ana#3 Bia#1 Caio#2 (R2)"},
		{"a bad cell spoils only its game", "Name,G1,G2\nAna,40,9\nBia,25,ill\nCaio,30,8", asPlayers(),
			"Ana=40 Bia=25 Caio=30 (G1); 3:G2:score_invalid"},
		{"a row with no name spoils its games", "Name,G1,G2\nAna,40,9\n,25,\nCaio,30,8", asPlayers(),
			"Ana=9 Caio=8 (G2); 3:Name:sheet_name_missing"},
		{"a game of one", "Name,G1,G2\nAna,40,\nBia,25,3", asPlayers(), "Ana=40 Bia=25 (G1); 3:G2:sheet_one_player"},
		{"no games", "Name,town\nAna,Porto\nBia,Faro", asPlayers(), "sheet_games_missing"},
	})
}

func TestCrossTables(t *testing.T) {
	const chess = "#,Name,Rating,1,2,3,Points|1,Ana,1800,X,1,½,1.5|2,Bia,1650,0,X,,0|3,Caio,1500,½,,X,0.5"
	checkCarried(t, []example{
		{"are no lists of ratings", chess, versus, "sheet_cross_table"},
		{"unless they are said to be", chess, mapped("rating=Rating"), "Ana@1800; Bia@1650; Caio@1500"},
		{"of points", chess, asPlayers(), "Ana#1 Bia#2; Ana#1 Caio#1; 1 unplayed"},
		{"of each player's score", ",Ana,Bia|Ana,,21|Bia,17,", asPlayers(), "Ana=21 Bia=17"},
		{"with one half filled", ",Ana,Bia,Caio|Ana,-,,|Bia,W,-,|Caio,3-1,L,-", asPlayers(), "Bia#1 Ana#2; Caio=3 Ana=1; Caio#2 Bia#1"},
		{"with each game from both sides", ",Ana,Bia,Caio|Ana,,3-1,3-2|Bia,1-3,,3-0|Caio,2-3,1-3,", asPlayers(),
			"Ana=3 Bia=1; Ana=3 Caio=2; 3:Caio:sheet_opponent_disagrees"},
		{"at home and away", "Team,Bia,Ana|Ana,3:1,-|Bia,-,2:2", asPlayers(), "Ana=3 Bia=1; Bia=2 Ana=2"},
		{"both say that they won", ",Ana,Bia|Ana,,W|Bia,W,", asPlayers(), "2:Bia:sheet_opponent_disagrees"},
		{"a score with no other", ",Ana,Bia|Ana,,21|Bia,,", asPlayers(), "2:Bia:sheet_result_invalid"},
	})
}

func TestWallCharts(t *testing.T) {
	const chart = "name,rating,r1,r2,r3|Ana,1800,W2,D3,X4|Bia,1650,L1,W4,H---|Caio,1500,W4,D1,-|Duda,1400,L3,L2,F1"
	checkCarried(t, []example{
		{"are no lists of ratings", chart, versus, "sheet_cross_table"},
		{"give each game once, by rounds", chart + "|Eva,1300,W1,W2,W3", asPlayers(),
			"Ana#1 Bia#2; Caio#1 Duda#2; Ana#1 Caio#1; Bia#1 Duda#2; Ana#1 Duda#2 (w/o); " +
				"6:r1:sheet_opponent_disagrees; 6:r2:sheet_opponent_disagrees; 6:r3:sheet_opponent_disagrees; 2 unplayed"},
		{"with colours", "Name,1.Rd,2.Rd,3.Rd|Ana,2w1,3b½,-1|Bia,1b0,-1,3w0|Caio,-1,1w½,2b1", asPlayers(),
			"Ana#1 Bia#2; Ana#1 Caio#1; Bia#2 Caio#1; 3 unplayed"},
	})
}

func TestAGameOfAColumnIsShownWithItsPlayersRows(t *testing.T) {
	s := read(t, []byte("name,week 1,week 2\nAna,40,\nBia,25,31\nCaio,12,50"), asPlayers())
	var shown []string
	for _, e := range s.ExcerptsOf(s.Rows.At(1)) {
		shown = append(shown, fmt.Sprint(e.Line, e.Cells))
	}
	if got := strings.Join(shown, "; "); got != "3 [Bia 25 31]; 4 [Caio 12 50]" {
		t.Error(got)
	}
}
