package rating

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/test/realdata"
)

func readVectors[T any](t *testing.T, name string) (vectors T) {
	t.Helper()
	text, err := os.ReadFile(realdata.Path(t, "vectors/"+name))
	if err == nil {
		err = json.Unmarshal(text, &vectors)
	}
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

// placed puts k where a player in second place scores outcome against it.
func placed(k Skill, outcome float64) Side {
	return Side{Skills: []Skill{k}, Place: 1 + int(2*outcome)}
}

func TestEloVectors(t *testing.T) {
	cases := readVectors[struct {
		Elo struct{ Cases []map[string]float64 }
	}](t, "ratings.json").Elo.Cases
	for _, c := range cases {
		updates := Settings{}.Rate(game(side(2, c["a"]), placed(Skill{Rating: c["b"]}, c["score_a"])))
		a, b := updates[0].After[0].Rating, updates[1].After[0].Rating
		for name, got := range map[string][2]float64{
			"new_a": {a, 0}, "new_b": {b, 0}, "new_a_rounded": {a, 0.5},
			"new_b_rounded": {b, 0.5}, "expected_a_2dp": {updates[0].Expected, 0.005},
		} {
			if want, published := c[name]; published {
				near(t, name, got[0], want, got[1])
			}
		}
	}
}

func TestGlickoVectors(t *testing.T) {
	vectors := readVectors[struct {
		Glicko2 struct {
			Player  [3]float64
			Games   [][3]float64
			Paper   [3]float64 `json:"paper_rounded"`
			Singles []struct {
				A, B   [2]float64
				ScoreA float64    `json:"score_a"`
				NewA   [2]float64 `json:"new_a"`
				NewB   [2]float64 `json:"new_b"`
			} `json:"single_games_rounded"`
			Idle map[string]float64 `json:"idle_period"`
		}
	}](t, "ratings.json").Glicko2
	s := Settings{System: Glicko2}

	period := game(placed(Skill{vectors.Player[0], vectors.Player[1], vectors.Player[2]}, 0.5))
	for _, g := range vectors.Games {
		period.Sides = append(period.Sides, placed(Skill{g[0], g[1], 0.06}, g[2]))
	}
	after := s.Rate(period)[0].After[0]
	near(t, "rating", after.Rating, vectors.Paper[0], 0.01)
	near(t, "deviation", after.Deviation, vectors.Paper[1], 0.01)
	near(t, "volatility", after.Volatility, vectors.Paper[2], 0.00001)

	for _, g := range vectors.Singles {
		updates := s.Rate(game(placed(Skill{g.A[0], g.A[1], 0.06}, 0.5), placed(Skill{g.B[0], g.B[1], 0.06}, g.ScoreA)))
		for i, want := range [][2]float64{g.NewA, g.NewB} {
			near(t, "rating", updates[i].After[0].Rating, want[0], 0.5)
			near(t, "deviation", updates[i].After[0].Deviation, want[1], 0.5)
		}
	}

	onePeriod := float64(day) / periodsPerDay
	idle := s.Idle(Skill{1500, vectors.Idle["rd"], vectors.Idle["volatility"]}, time.Duration(onePeriod))
	near(t, "idle deviation", idle.Deviation, vectors.Idle["new_rd_rounded"], 0.5)
}

type gaussian struct{ Mu, Sigma float64 }

func (want gaussian) check(t *testing.T, got Skill) {
	t.Helper()
	near(t, "mu", got.Rating, want.Mu, 1e-8)
	near(t, "sigma", got.Deviation, want.Sigma, 1e-8)
}

func rateNewcomers(s Settings, sizes, places []int) []Update {
	var g Game
	for i, size := range sizes {
		g.Sides = append(g.Sides, Side{Skills: slices.Repeat([]Skill{s.Initial()}, size), Place: places[i]})
	}
	return s.Rate(g)
}

// The published vectors with ties are left out: see contest.
func TestOpenSkillVectorsWithoutTau(t *testing.T) {
	vectors := readVectors[struct {
		PlackettLuce struct {
			Cases []struct {
				Sizes, Ranks []int
				Want         []gaussian
			}
		} `json:"plackett_luce"`
	}](t, "ratings.json").PlackettLuce
	s := Settings{System: OpenSkill, Tau: new(0.0)}

	for _, c := range vectors.Cases {
		for i, update := range rateNewcomers(s, c.Sizes, c.Ranks) {
			c.Want[i].check(t, update.After[0])
		}
	}
}

func TestOpenSkillVectorsWithTau(t *testing.T) {
	vectors := readVectors[struct {
		Model         gaussian
		Normal, Ranks map[string][]gaussian
	}](t, "openskill_py_plackettluce.json")
	s := Settings{System: OpenSkill, Start: &vectors.Model.Mu, Deviation: vectors.Model.Sigma}
	for _, c := range []struct {
		sizes, places []int
		want          map[string][]gaussian
	}{
		{[]int{1, 2}, []int{1, 2}, vectors.Normal},
		{[]int{1, 2, 1, 2}, []int{2, 1, 4, 3}, vectors.Ranks},
	} {
		for i, update := range rateNewcomers(s, c.sizes, c.places) {
			for seat, got := range update.After {
				c.want[fmt.Sprint("team_", i+1)][seat].check(t, got)
			}
		}
	}
}
