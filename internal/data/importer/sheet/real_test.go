package sheet_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/test/realdata"
)

func load(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(realdata.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func read(t testing.TB, file []byte, o sheet.Options) *sheet.Sheet {
	t.Helper()
	s, err := sheet.Read(bytes.NewReader(file), o)
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Problems) > 0 {
		t.Fatal(s.Problems[0])
	}
	return s
}

func TestRealFilesAreReadWhole(t *testing.T) {
	for name, want := range map[string]int{
		"international_results.csv": 44_840, "nfl_games.csv": 16_810, "nfl_initial_elos.csv": 123, "terraforming_mars.tsv": 101,
		"samples/club.pgn": 2, "samples/doubles.csv": 5, "samples/table_night.csv": 3,
		"samples/tenis_de_mesa.csv": 5, "samples/winner_loser.csv": 9,
	} {
		if s := read(t, load(t, name), versus); s.Rows.Len()+len(s.Ratings) != want {
			t.Errorf("%s has %d results and %d ratings, want %d", name, s.Rows.Len(), len(s.Ratings), want)
		}
	}
}

func TestRealFilesGiveTheKnownRatings(t *testing.T) {
	for name, known := range map[string]map[string]float64{
		"international_results.csv": {"Brazil": 2061.2435, "France": 2033.1508, "Argentina": 2010.8080},
		"terraforming_mars.tsv":     {"Lindsey": 1610.0534, "Victor": 1510.9674, "Amy": 1467.2479, "Landon": 1411.7312},
	} {
		skills := replay(&read(t, load(t, name), versus).Rows)
		for player, want := range known {
			if got := skills[player][0].Rating; got < want-0.0001 || got > want+0.0001 {
				t.Errorf("%s is rated %v, want %v", player, got, want)
			}
		}
	}
}

func replay(rows *sheet.Rows) map[string][]rating.Skill {
	var elo rating.Settings
	skills := map[string][]rating.Skill{}
	for _, row := range rows.All() {
		var game rating.Game
		for _, seat := range row.Seats {
			if skills[seat.Name] == nil {
				skills[seat.Name] = []rating.Skill{elo.Initial()}
			}
			game.Sides = append(game.Sides, rating.Side{Skills: skills[seat.Name], Place: -int(*seat.Score)})
		}
		for i, update := range elo.Rate(game) {
			skills[row.Seats[i].Name] = update.After
		}
	}
	return skills
}

func BenchmarkRead(b *testing.B) {
	file := load(b, "international_results.csv")
	b.SetBytes(int64(len(file)))
	b.ReportAllocs()
	for b.Loop() {
		read(b, file, versus)
	}
}
