package rating

import (
	"testing"

	"github.com/placar/placar/test/realdata"
)

func TestEloReproducesThePublishedNFLRatings(t *testing.T) {
	s := Settings{K: 20, Advantage: 65, Margin: true, Pull: &Pull{Share: 1.0 / 3, Mean: new(1505.0)}}
	setByPublishers := map[string]float64{
		"CBD1925": 1502.032, "RAC1926": 1403.384, "LOU1926": 1307.201, "CIB1927": 1362.919,
		"MNN1929": 1306.702, "BFF1929": 1331.943, "LAR1944": 1373.977, "PHI1944": 1497.988,
		"ARI1945": 1353.939, "PIT1945": 1353.939, "CLE1999": 1300,
	}
	skills, seasons := map[string]Skill{}, map[string]string{}
	for _, r := range realdata.Records(t, "nfl_initial_elos.csv") {
		skills[r["team"]] = Skill{Rating: r.Number(t, "elo")}
	}
	for _, r := range realdata.Records(t, "nfl_games.csv") {
		g := Game{Neutral: r["neutral"] == "1", Scored: true}
		for _, n := range []string{"1", "2"} {
			team, points := r["team"+n], r.Number(t, "score"+n)
			k := skills[team]
			if last := seasons[team]; last != "" && last != r["season"] {
				k = s.NewSeason(k)
				if rating, ok := setByPublishers[team+r["season"]]; ok {
					k.Rating = rating
				}
			}
			seasons[team] = r["season"]
			near(t, team, k.Rating, r.Number(t, "elo"+n), 0.001)
			g.Sides = append(g.Sides, Side{Skills: []Skill{k}, Place: -int(points), Score: points})
		}
		updates := s.Rate(g)
		near(t, "chance", updates[0].Expected, r.Number(t, "elo_prob1"), 0.00001)
		if t.Failed() {
			t.Fatal(r)
		}
		skills[r["team1"]], skills[r["team2"]] = updates[0].After[0], updates[1].After[0]
	}
}
