package rating

import "math"

// A Side is one or more players who share a place. A lower place is better.
type Side struct {
	Skills []Skill
	Place  int
	Score  float64
}

// A Game is a result as a rating system sees it. The first side has the
// advantage unless the ground is neutral, and a margin counts only if Scored.
type Game struct {
	Sides   []Side
	Neutral bool
	Scored  bool
}

// An Update is what a game did to one side.
type Update struct {
	// Expected and Actual are means over the other sides, in which a win is 1,
	// a draw ½ and a loss 0.
	Expected, Actual float64
	// Multiplier makes Elo's change K·Multiplier·(Actual−Expected). It is 1 when
	// margins are not used, and 0 when they differ from one opponent to the next.
	Multiplier float64
	// After holds the new skills, in the order of the side's.
	After []Skill
}

// A strength is a side taken as one player.
type strength struct{ rating, variance float64 }

// usualSides is how many sides are rated without allocating their strengths.
const usualSides = 8

// Rate gives an update for each side, all from the skills before the game.
func (s Settings) Rate(g Game) []Update {
	updates := unchanged(g)
	if len(g.Sides) < 2 {
		return updates
	}
	p := s.parameters()
	strengths := s.appendStrengths(make([]strength, 0, usualSides), g)
	for i := range updates {
		updates[i].Expected = s.meanChance(p, strengths, i)
		updates[i].Actual = meanOutcome(g.Sides, i)
	}
	switch s.system() {
	case Elo:
		rateElo(p.k, s.Margin && g.Scored, g.Sides, strengths, updates)
	case Glicko2:
		rateGlicko(p, g.Sides, strengths, updates)
	case OpenSkill:
		rateOpenSkill(p, g.Sides, strengths, updates)
	}
	return updates
}

// Expected is each side's mean expected score against the others, which between
// two sides is its chance of winning. Places and scores are not looked at.
func (s Settings) Expected(g Game) []float64 {
	p, strengths := s.parameters(), s.appendStrengths(nil, g)
	expected := make([]float64, len(g.Sides))
	for i := range expected {
		expected[i] = s.meanChance(p, strengths, i)
	}
	return expected
}

// unchanged copies every side's skills into one allocation.
func unchanged(g Game) []Update {
	seats := 0
	for _, side := range g.Sides {
		seats += len(side.Skills)
	}
	skills, updates := make([]Skill, seats), make([]Update, len(g.Sides))
	for i, side := range g.Sides {
		size := copy(skills, side.Skills)
		updates[i] = Update{Multiplier: 1, After: skills[:size:size]}
		skills = skills[size:]
	}
	return updates
}

// appendStrengths sums each side's players for OpenSkill, and otherwise takes their mean.
func (s Settings) appendStrengths(strengths []strength, g Game) []strength {
	for i, side := range g.Sides {
		var sum strength
		for _, k := range side.Skills {
			sum.rating += k.Rating
			sum.variance += k.Deviation * k.Deviation
		}
		size := float64(max(len(side.Skills), 1))
		if s.System == OpenSkill {
			tau := s.parameters().tau
			sum.variance += size * tau * tau
		} else {
			sum = strength{sum.rating / size, sum.variance / size}
		}
		if i == 0 && !g.Neutral {
			sum.rating += s.Advantage
		}
		strengths = append(strengths, sum)
	}
	return strengths
}

func (s Settings) meanChance(p parameters, strengths []strength, i int) float64 {
	var sum float64
	for j, other := range strengths {
		switch {
		case j == i:
		case s.System == Glicko2:
			sum += glickoChance(strengths[i], other)
		case s.System == OpenSkill:
			sum += openSkillChance(strengths[i], other, p.beta)
		default:
			sum += eloChance(strengths[i].rating - other.rating)
		}
	}
	return sum / float64(max(len(strengths)-1, 1))
}

func meanOutcome(sides []Side, i int) float64 {
	var sum float64
	for j, other := range sides {
		if j != i {
			sum += outcome(sides[i], other)
		}
	}
	return sum / float64(len(sides)-1)
}

func outcome(side, other Side) float64 {
	switch {
	case side.Place < other.Place:
		return 1
	case side.Place > other.Place:
		return 0
	default:
		return 0.5
	}
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func bounded(rating float64) float64 { return min(max(rating, -MaxRating), MaxRating) }
