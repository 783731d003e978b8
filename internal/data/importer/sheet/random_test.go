package sheet_test

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/sheet"
)

// randomTable puts known and unknown headers above any kinds of cells, a few of which are empty or of another kind.
func randomTable(random *rand.Rand) (file string, width int) {
	headers := strings.Split("date,time,year,home,away,opponent,partner,player,team,p1,p2,p3,p4,winner,loser,result,score,score1,score2,"+
		"set 1,set 2,set1 a,set1 b,game,place,won,status,rating,home id,away id,pts,par,Ana,Bia,Ana score,x,y,1,2,g1,g2,5 Jan,9 Jan,,", ",")
	kinds := [][]string{
		{"Ana", "Bia", "Caio", "Duda", "Eva"}, {"Ana & Bia", "Caio, Duda", "Eva", "(5) Ana"},
		{"0", "1", "2", "3"}, {"-1", "0", "21", "1500"},
		{"2-1", "0-0", "6-4 6-2", "w/o", "1-1 (4-2 pen)"}, {"W", "L", "D"}, {"home", "away"}, {"yes", "no"}, {"19:30", "1:02.5"},
		{"2026-01-05", "01/02/2026", "5 Jan"}, {"Ana vs Bia", "Bia 2 - 1 Caio", "Caio beat Ana"}, {"", "DNF", "bye"},
		{"W2", "L1", "D3", "2w½"},
	}
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	width = 1 + random.IntN(8)
	rows := make([][]string, 2+random.IntN(12))
	for range width {
		kind := random.IntN(len(kinds)) * random.IntN(2) // names are the commonest
		rows[0] = append(rows[0], pick(headers))
		for i := 1; i < len(rows); i++ {
			cells := kinds[kind]
			if random.IntN(20) == 0 {
				cells = kinds[random.IntN(len(kinds))]
			}
			rows[i] = append(rows[i], pick(cells))
		}
	}
	for _, row := range rows {
		file += strings.Join(row, "\t") + "\n"
	}
	return file, width
}

func TestAnyTableIsReadOrRefusedSoundlyUnderEachAnswer(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		file, width := randomTable(random)
		o := []sheet.Options{versus, versus, versus, solo, {OwnSide: "Ana"}, asPlayers(), {Best: sheet.Lowest}}[random.IntN(7)]
		for range random.IntN(3) * random.IntN(2) {
			name := field.Names()[random.IntN(len(field.Names()))]
			o.Map = append(o.Map, sheet.Mapping{Field: name, Column: strconv.Itoa(1 + random.IntN(width))})
		}
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			_, err := readSoundly(t, file, o)
			if q, asks := errors.AsType[*sheet.Question](err); asks {
				for _, answer := range q.Answers {
					_, _ = readSoundly(t, file, o.With(answer...))
				}
			}
		})
	}
}
