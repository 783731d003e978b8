package rating

import "math"

const (
	// kappa is the least share of its variance that a skill keeps in one game.
	kappa = 0.0001

	// provisionalShare of a newcomer's σ is left after about a dozen games.
	provisionalShare = 0.8
)

// openSkillChance is the Plackett-Luce chance between two sides alone.
func openSkillChance(side, other strength, beta float64) float64 {
	return logistic((side.rating - other.rating) / math.Sqrt(side.variance+other.variance+2*beta*beta))
}

// A field is the sides placed at or below some side, which all contended for its place.
type field struct {
	strongest float64 // taken off every exponent, so that none overflows
	weight    float64
	sharing   float64 // how many sides have that place
}

func fieldOf(place int, sides []Side, strengths []strength, c float64) field {
	f := field{strongest: math.Inf(-1)}
	for i, side := range sides {
		if side.Place >= place {
			f.strongest = max(f.strongest, strengths[i].rating)
		}
		if side.Place == place {
			f.sharing++
		}
	}
	for i, side := range sides {
		if side.Place >= place {
			f.weight += math.Exp((strengths[i].rating - f.strongest) / c)
		}
	}
	return f
}

// rateOpenSkill is Weng and Lin's Bayesian approximation for the Plackett-Luce model.
func rateOpenSkill(p parameters, sides []Side, strengths []strength, updates []Update) {
	var c float64
	for _, side := range strengths {
		c += side.variance + p.beta*p.beta
	}
	c = math.Sqrt(c)
	fields := make([]field, 0, usualSides)
	for _, side := range sides {
		fields = append(fields, fieldOf(side.Place, sides, strengths, c))
	}
	for i, update := range updates {
		omega, delta := 1/fields[i].sharing, 0.0
		for q, f := range fields {
			if sides[q].Place <= sides[i].Place {
				chance := math.Exp((strengths[i].rating-f.strongest)/c) / f.weight
				omega -= chance / f.sharing
				delta += chance * (1 - chance) / f.sharing
			}
		}
		narrowing := delta * math.Sqrt(strengths[i].variance) / (c * c * c)
		for seat, k := range update.After {
			variance := k.Deviation*k.Deviation + p.tau*p.tau
			update.After[seat].Rating = bounded(k.Rating + variance*omega/c)
			update.After[seat].Deviation = math.Sqrt(variance * max(1-variance*narrowing, kappa))
		}
	}
}
