package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placar/placar/internal/platform/apperr"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func side(place int, ratings ...float64) Side {
	s := Side{Place: place}
	for _, rating := range ratings {
		s.Skills = append(s.Skills, Skill{Rating: rating})
	}
	return s
}

func game(sides ...Side) Game { return Game{Sides: sides} }

func TestEloMovesTeammatesByTheirSidesChange(t *testing.T) {
	updates := Settings{}.Rate(game(side(1, 1400, 1600), side(2, 1500)))
	want := []Update{
		{Expected: 0.5, Actual: 1, Multiplier: 1, After: []Skill{{Rating: 1416}, {Rating: 1616}}},
		{Expected: 0.5, Actual: 0, Multiplier: 1, After: []Skill{{Rating: 1484}}},
	}
	if diff := cmp.Diff(want, updates); diff != "" {
		t.Error(diff)
	}
}

func TestEloRatesEveryPair(t *testing.T) {
	updates := Settings{}.Rate(game(side(7, 1500), side(1, 1500), side(7, 1500)))
	for i, want := range []float64{1492, 1516, 1492} {
		near(t, "rating", updates[i].After[0].Rating, want, 1e-9)
	}
}

func TestAdvantageIsLostOnNeutralGround(t *testing.T) {
	s, g := Settings{Advantage: 400}, game(side(0, 1500), side(0, 1500))
	near(t, "chance at home", s.Expected(g)[0], 10.0/11, 1e-12)
	g.Neutral = true
	near(t, "chance on neutral ground", s.Expected(g)[0], 0.5, 0)
}

func TestMarginNeedsScores(t *testing.T) {
	s, g := Settings{Margin: true}, game(side(1, 1500), side(2, 1500))
	g.Sides[0].Score = 7
	near(t, "multiplier without scores", s.Rate(g)[0].Multiplier, 1, 0)
	g.Scored = true
	near(t, "multiplier", s.Rate(g)[1].Multiplier, math.Log(8), 1e-12)
	near(t, "rating", s.Rate(g)[0].After[0].Rating, 1500+16*math.Log(8), 1e-9)
	g.Sides = append(g.Sides, Side{Skills: []Skill{{Rating: 1500}}, Place: 3, Score: -3})
	near(t, "multiplier of unequal margins", s.Rate(g)[0].Multiplier, 0, 0)
}

func TestDecay(t *testing.T) {
	s := Settings{Decay: &Decay{AfterDays: 10, PointsPerWeek: 15}}
	for _, c := range []struct {
		rating float64
		idle   time.Duration
		want   float64
	}{
		{1600, -week, 1600}, {1600, 17*day - 1, 1600}, {1600, 17 * day, 1585},
		{1600, 24 * day, 1570}, {1600, 99 * week, 1500}, {1400, 99 * week, 1400},
	} {
		near(t, "rating after "+c.idle.String(), s.Idle(Skill{Rating: c.rating}, c.idle).Rating, c.want, 0)
	}
}

func TestGlickoGrowsUnsureOfTheIdle(t *testing.T) {
	s, k := Settings{System: Glicko2}, Skill{1700, 60, 0.06}
	if s.Provisional(s.Idle(k, week)) || !s.Provisional(s.Idle(k, 60*week)) {
		t.Error("want a rating to be provisional after a year, and not after a week")
	}
	if got := s.Idle(k, 5000*week); got != (Skill{1700, 350, 0.06}) {
		t.Errorf("after a century: %v", got)
	}
}

func TestNewSeason(t *testing.T) {
	k := Skill{Rating: 1700}
	near(t, "with no pull", Settings{}.NewSeason(k).Rating, 1500, 0)
	near(t, "with no share", Settings{Pull: &Pull{}}.NewSeason(k).Rating, 1700, 0)
	near(t, "halfway to zero", Settings{Pull: &Pull{Share: 0.5, Mean: new(0.0)}}.NewSeason(k).Rating, 850, 0)
}

func TestExplicitFillsInDefaults(t *testing.T) {
	s := Settings{Start: new(0.0), Pull: &Pull{Share: 0.5}}
	want := Settings{System: Elo, Start: new(0.0), K: 32, Pull: &Pull{Share: 0.5, Mean: new(0.0)}}
	if diff := cmp.Diff(want, s.Explicit()); diff != "" || s.Pull.Mean != nil {
		t.Errorf("from %+v: %s", s.Pull, diff)
	}
	for _, system := range []System{Elo, Glicko2, OpenSkill} {
		if err := (Settings{System: system}).Explicit().Validate(); err != nil {
			t.Error(err)
		}
	}
}

func TestValidateNamesTheField(t *testing.T) {
	for field, s := range map[string]Settings{
		"system":           {System: "trueskill"},
		"start":            {Start: new(math.NaN())},
		"k":                {K: -1},
		"advantage":        {Advantage: math.Inf(1)},
		"margin":           {System: Glicko2, Margin: true},
		"tau":              {System: Glicko2, Tau: new(0.0)},
		"beta":             {Beta: 1},
		"decay.after_days": {Decay: &Decay{AfterDays: -1, PointsPerWeek: 1}},
		"pull.share":       {Pull: &Pull{Share: 1.5}},
	} {
		if refusal, ok := apperr.From(s.Validate()); !ok || refusal.Field != field {
			t.Errorf("want %s refused, got %#v", field, refusal)
		}
	}
}

func TestSplit(t *testing.T) {
	skills := side(0, 10, 40, 20, 15, 25).Skills
	for system, want := range map[System][]int{Elo: {0, 1, 3}, OpenSkill: {0, 2, 4}} {
		if first, second := (Settings{System: system}).Split(skills); !slices.Equal(first, want) || len(second) != 2 {
			t.Errorf("%s splits into %v and %v", system, first, second)
		}
	}
	if first, _ := (Settings{}).Split(make([]Skill, MaxSplit+1)); first != nil {
		t.Errorf("too many players split into %v", first)
	}
}

func TestRatingsStayFiniteAtTheLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	either := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	for round := range 6000 {
		size := either(MinSetting, 0, MaxPoints)
		s := []Settings{
			{K: size, Margin: true, Advantage: either(-MaxPoints, MaxPoints)},
			{
				System: Glicko2, Deviation: size, Volatility: either(MinSetting, MaxVolatility),
				Tau: new(either(MinSetting, 0.5, MaxGlickoTau)),
			},
			{System: OpenSkill, Deviation: size, Beta: either(MinSetting, MaxPoints), Tau: new(either(0, MaxPoints))},
		}[round%3]
		g := Game{Scored: true, Sides: make([]Side, 2+random.IntN(9))}
		for i := range g.Sides {
			k := Skill{either(-MaxRating, 0, 2200, MaxRating), either(0, s.Initial().Deviation), either(0, s.Initial().Volatility)}
			g.Sides[i] = Side{slices.Repeat([]Skill{k}, 1+random.IntN(3)), random.IntN(4), either(-1e12, 0, 1e12)}
		}
		for i, update := range s.Rate(g) {
			near(t, "expected score", update.Expected, s.Expected(g)[i], 0)
			near(t, "rating", update.After[0].Rating, 0, MaxRating)
			near(t, "deviation", update.After[0].Deviation, MaxPoints, MaxPoints)
			near(t, "volatility", update.After[0].Volatility, 0, MaxVolatility)
		}
		if err := s.Validate(); err != nil || t.Failed() {
			t.Fatalf("%+v rating %+v: %v", s, g, err)
		}
	}
}

func BenchmarkRate(b *testing.B) {
	for _, system := range []System{Elo, Glicko2, OpenSkill} {
		s := Settings{System: system}
		g := game(Side{Skills: []Skill{s.Initial()}, Place: 1}, Side{Skills: []Skill{s.Initial()}, Place: 2})
		b.Run(string(system), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s.Rate(g)
			}
		})
	}
}

func BenchmarkSplit(b *testing.B) {
	skills := make([]Skill, MaxSplit)
	for b.Loop() {
		Settings{}.Split(skills)
	}
}
