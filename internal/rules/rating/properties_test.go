package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func eachSystem(t *testing.T, test func(*testing.T, Settings, *rand.Rand)) {
	for _, system := range []System{Elo, Glicko2, OpenSkill} {
		t.Run(string(system), func(t *testing.T) { test(t, Settings{System: system}, rand.New(rand.NewPCG(1, 2))) })
	}
}

// anySkill is anywhere from a newcomer's to a veteran's.
func anySkill(s Settings, random *rand.Rand) Skill {
	k := s.Initial()
	k.Rating *= 0.5 + random.Float64()
	k.Deviation *= 0.1 + 0.9*random.Float64()
	return k
}

func TestAmongEqualsABetterPlaceNeverGainsLess(t *testing.T) {
	eachSystem(t, func(t *testing.T, s Settings, random *rand.Rand) {
		for range 2000 {
			team := slices.Repeat([]Skill{anySkill(s, random)}, 1+random.IntN(3))
			g := Game{Sides: make([]Side, 2+random.IntN(11))}
			places := 1 + random.IntN(len(g.Sides))
			for i := range g.Sides {
				g.Sides[i] = Side{Skills: team, Place: random.IntN(places)}
			}
			updates := s.Rate(g)
			for i, a := range g.Sides {
				for j, b := range g.Sides {
					lead := updates[i].After[0].Rating - updates[j].After[0].Rating
					if a.Place < b.Place && lead <= 0 || a.Place == b.Place && math.Abs(lead) > 1e-9 {
						t.Fatalf("place %d gains %g more than place %d in %+v", a.Place, lead, b.Place, g)
					}
				}
			}
		}
	})
}

func TestTheOrderOfSeatsDoesNotMatter(t *testing.T) {
	eachSystem(t, func(t *testing.T, s Settings, random *rand.Rand) {
		for range 1000 {
			g := Game{Sides: make([]Side, 2+random.IntN(7))}
			for i := range g.Sides {
				g.Sides[i] = Side{Skills: []Skill{anySkill(s, random), anySkill(s, random)}, Place: random.IntN(4)}
			}
			order, shuffled := random.Perm(len(g.Sides)), Game{}
			for _, i := range order {
				side := g.Sides[i]
				side.Skills = []Skill{side.Skills[1], side.Skills[0]}
				shuffled.Sides = append(shuffled.Sides, side)
			}
			want := s.Rate(g)
			for i, got := range s.Rate(shuffled) {
				near(t, "rating", got.After[1].Rating, want[order[i]].After[0].Rating, 1e-6)
				near(t, "deviation", got.After[1].Deviation, want[order[i]].After[0].Deviation, 1e-6)
			}
			if t.Failed() {
				t.Fatalf("%+v in the order %v", g, order)
			}
		}
	})
}

func TestALongRunLeavesARatingSurer(t *testing.T) {
	eachSystem(t, func(t *testing.T, s Settings, random *rand.Rand) {
		start := s.Initial()
		skills := []Skill{start, start}
		for played := range 300_000 {
			first := random.IntN(2)
			updates := s.Rate(game(Side{Skills: skills[:1], Place: first}, Side{Skills: skills[1:], Place: 1 - first}))
			skills[0], skills[1] = updates[0].After[0], updates[1].After[0]
			if played > 100 && (s.Provisional(skills[0]) || skills[0].Deviation > start.Deviation/2) {
				t.Fatalf("after %d coin flips: %+v", played, skills)
			}
		}
		for _, k := range skills {
			near(t, "rating", k.Rating, start.Rating, start.Rating/12)
		}
	})
}

func TestOpenSkillGivesATieTheMeanOfThePlacesThatItCovers(t *testing.T) {
	s, alone := Settings{System: OpenSkill}, slices.Repeat([]int{1}, 6)
	apart, tied := rateNewcomers(s, alone, []int{1, 2, 3, 4, 5, 6}), rateNewcomers(s, alone, []int{1, 1, 1, 4, 5, 6})
	mean := (apart[0].After[0].Rating + apart[1].After[0].Rating + apart[2].After[0].Rating) / 3
	near(t, "a winner", tied[0].After[0].Rating, mean, 1e-9)
	near(t, "fourth", tied[3].After[0].Rating, apart[3].After[0].Rating, 1e-9)
}

func TestFactorsAreThoseOfTheSystem(t *testing.T) {
	for system, want := range map[System]float64{Glicko2: damping(350*350) / 2, OpenSkill: 0.5} {
		s := Settings{System: system}
		k := s.Initial()
		after := rateNewcomers(s, []int{1, 1}, []int{1, 2})[0].After[0]
		surprise, _ := s.Factors(k, after, 2, []float64{k.Deviation, k.Deviation})
		near(t, "a winner's surprise", surprise, want, 1e-9)
	}
}
