package rating

import (
	"cmp"
	"math"
	"slices"
)

const (
	// kappa is the least share of its variance that a skill keeps in one game.
	kappa = 0.0001

	// provisionalShare of a newcomer's σ is left after about a dozen games.
	provisionalShare = 0.8
	// maxExponent keeps the weight of a far stronger side finite.
	maxExponent = 500
)

// openSkillChance is the Plackett-Luce chance between two sides alone.
func openSkillChance(side, other strength, beta float64) float64 {
	return logistic((side.rating - other.rating) / math.Sqrt(side.variance+other.variance+2*beta*beta))
}

// rateOpenSkill is Weng and Lin's Bayesian approximation for the Plackett-Luce model.
func rateOpenSkill(p parameters, sides []Side, strengths []strength, updates []Update) {
	var c float64
	for _, side := range strengths {
		c += side.variance + p.beta*p.beta
	}
	c = math.Sqrt(c)

	places := worstPlaceFirst(sides)
	for i, update := range updates {
		omega, delta := contest(i, places, strengths, c)
		narrowing := delta * math.Sqrt(strengths[i].variance) / (c * c * c)
		for seat, k := range update.After {
			variance := k.Deviation*k.Deviation + p.tau*p.tau
			update.After[seat].Rating = bounded(k.Rating + variance*omega/c)
			update.After[seat].Deviation = math.Sqrt(variance * max(1-variance*narrowing, kappa))
		}
	}
}

// worstPlaceFirst groups the indexes of the sides that share a place.
func worstPlaceFirst(sides []Side) (places [][]int) {
	order := make([]int, len(sides))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sides[b].Place, sides[a].Place) })
	for start, end := 0, 1; end <= len(order); end++ {
		if end == len(order) || sides[order[end]].Place != sides[order[start]].Place {
			places, start = append(places, order[start:end]), end
		}
	}
	return places
}

// contest gives Weng and Lin's Ω and Δ for one side, before scaling. The model
// picks first place from all sides, second from those left, and so on. Ω is one
// less the side's chances in the picks that it took part in.
//
// Tied sides are taken to have been picked in an unknown order, so that among
// equals each gains the mean of the places that the tie covers. The paper
// divides a tie's gain among its sides, which lets a worse place gain more.
func contest(own int, places [][]int, strengths []strength, c float64) (omega, delta float64) {
	omega = 1
	// Weights are relative to the side's own.
	var below float64
	var reached bool
	for _, tied := range places {
		var rivals, weight float64
		for _, side := range tied {
			if side == own {
				reached = true
				continue
			}
			rivals++
			weight += math.Exp(min((strengths[side].rating-strengths[own].rating)/c, maxExponent))
		}
		size := float64(len(tied))
		for picked := 0.0; reached && picked < size; picked++ {
			unpicked := 1.0 // the chance that the side is still in this pick
			if rivals < size {
				unpicked = (size - picked) / size
			}
			chance := 1 / (1 + below + weight*(rivals-picked)/max(rivals, 1))
			omega -= unpicked * chance
			delta += unpicked * chance * (1 - chance)
		}
		below += weight
	}
	return omega, delta
}
