package sheet_test

import (
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer/sheet"
)

func TestWhichScoreWins(t *testing.T) {
	const hearts = "Ana,Bia,Caio|40,0,-3|12,12,90"
	lowest, confirm := sheet.Options{Best: sheet.Lowest}, sheet.Options{Confirm: true}
	checkCarried(t, []example{
		{"the board's, unasked", hearts, versus, "Ana=40 Bia=0 Caio=-3; Ana=12 Bia=12 Caio=90"},
		{"the lowest, on a board of the highest", hearts, lowest, "Ana#3=40 Bia#2=0 Caio#1=-3; Ana#1=12 Bia#1=12 Caio#2=90"},
		{"the highest, on a board of the lowest", "p1,p2,result|Ana,Bia,3-1|Ana,Bia,2-2",
			sheet.Options{Best: sheet.Highest, LowestWins: true}, "Ana#1=3 Bia#2=1; Ana=2 Bia=2"},
		{"as on the board", hearts, sheet.Options{Best: sheet.Lowest, LowestWins: true}, "Ana=40 Bia=0 Caio=-3; Ana=12 Bia=12 Caio=90"},
		{"beside a winner", "p1,p2,score1,score2,winner|Ana,Bia,3,9,Ana|Ana,Bia,3,9,Bia", lowest,
			"Ana#1=3 Bia#2=9; 3:winner:sheet_result_contradicted"},
		{"guesses in a word game", "Ana,Bia|4,3|6,3|2,5", versus, "sheet_lowest_unsure"},
		{"or in a row for each player", "game,player,score" + strings.Repeat("|1,Ana,4|1,Bia,3|2,Ana,6|2,Bia,2", 8), versus,
			"sheet_lowest_unsure"},
		{"a 1 that may mark the loser", "Ana,Bia,Caio" + strings.Repeat("|0,1,0|1,0,0|0,0,1", 10), versus, "sheet_lowest_unsure"},
		{"asked of someone who is there", hearts, confirm, "sheet_best_unsure"},
		{"also in a row for each player", "game,player,points|1,Ana,9|1,Bia,7", confirm, "sheet_best_unsure"},
		{"unless places tell", "game,player,place,points|1,Ana,1,9|1,Bia,2,7", confirm, "Ana#1=9 Bia#2=7"},
		{"or the board does", "Ana,Bia|40,12", sheet.Options{Confirm: true, LowestWins: true}, "Ana=40 Bia=12"},
		{"no such end", hearts, sheet.Options{Best: "least"}, "sheet_option_invalid"},
	})
}

func TestCardsOfGolf(t *testing.T) {
	const header = "game,player,total,h1,h9"
	lowest := sheet.Options{Best: sheet.Lowest, LowestWins: true}
	checkCarried(t, []example{
		{"are asked about", header + "|1,Ana,66,3,4|1,Bia,60,4,3", versus, "sheet_lowest_unsure"},
		{"unless the lowest wins on the board", header + "|1,Ana,66,3,4|1,Bia,60,4,3", sheet.Options{LowestWins: true}, "Ana=66 Bia=60"},
		{"par is no player", header + "|1,Par,54,3,3|1,Ana,66,3,4|1,Bia,60,4,3", lowest, "Ana=66 Bia=60"},
		{"whoever stops early does not win", header + "|1,Ana,66,3,4|1,Caio,12,4,0|1,Bia,60,4,3", lowest, "Ana=66 Bia=60"},
		{"all may stop early", header + "|1,Ana,30,3,0|1,Bia,28,4,0", lowest, "Ana=30 Bia=28"},
		{"a round alone is no game", header + "|1,Ana,66,3,4|2,Ana,61,3,4|2,Bia,60,4,3", lowest, "Ana=61 Bia=60"},
	})
}
