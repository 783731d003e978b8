package rating

import (
	"bytes"
	"encoding/csv"
	"os"
	"strconv"
	"testing"

	"github.com/placar/placar/test/realdata"
)

// A record is a row of a CSV file, by header.
type record map[string]string

func (r record) number(t *testing.T, header string) float64 {
	t.Helper()
	number, err := strconv.ParseFloat(r[header], 64)
	if err != nil {
		t.Fatal(err)
	}
	return number
}

func readRecords(t *testing.T, name string) (records []record) {
	t.Helper()
	file, err := os.ReadFile(realdata.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		r := record{}
		for i, header := range rows[0] {
			r[header] = row[i]
		}
		records = append(records, r)
	}
	return records
}

func TestEloReproducesThePublishedNFLRatings(t *testing.T) {
	s := Settings{K: 20, Advantage: 65, Margin: true, Pull: &Pull{Share: 1.0 / 3, Mean: new(1505.0)}}
	setByPublishers := map[string]float64{
		"CBD1925": 1502.032, "RAC1926": 1403.384, "LOU1926": 1307.201, "CIB1927": 1362.919,
		"MNN1929": 1306.702, "BFF1929": 1331.943, "LAR1944": 1373.977, "PHI1944": 1497.988,
		"ARI1945": 1353.939, "PIT1945": 1353.939, "CLE1999": 1300,
	}
	skills, seasons := map[string]Skill{}, map[string]string{}
	for _, r := range readRecords(t, "nfl_initial_elos.csv") {
		skills[r["team"]] = Skill{Rating: r.number(t, "elo")}
	}
	for _, r := range readRecords(t, "nfl_games.csv") {
		g := Game{Neutral: r["neutral"] == "1", Scored: true}
		for _, n := range []string{"1", "2"} {
			team, points := r["team"+n], r.number(t, "score"+n)
			k := skills[team]
			if last := seasons[team]; last != "" && last != r["season"] {
				k = s.NewSeason(k)
				if rating, ok := setByPublishers[team+r["season"]]; ok {
					k.Rating = rating
				}
			}
			seasons[team] = r["season"]
			near(t, team, k.Rating, r.number(t, "elo"+n), 0.001)
			g.Sides = append(g.Sides, Side{Skills: []Skill{k}, Place: -int(points), Score: points})
		}
		updates := s.Rate(g)
		near(t, "chance", updates[0].Expected, r.number(t, "elo_prob1"), 0.00001)
		if t.Failed() {
			t.Fatal(r)
		}
		skills[r["team1"]], skills[r["team2"]] = updates[0].After[0], updates[1].After[0]
	}
}
