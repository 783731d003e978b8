package rating

import (
	"math"
	"time"
)

// The steps follow Glickman's "Example of the Glicko-2 system".
const (
	glickoScale = 173.7178
	convergence = 0.000001
	maxSteps    = 100

	// An outcome that was certain carries no information, which the steps divide by.
	minInformation = 1e-12

	// As lichess has them.
	periodsPerDay        = 0.21436
	provisionalDeviation = 110
	// Rated one game at a time, volatility and deviation raise each other without limit.
	// A board that starts above this stops at its own starting volatility.
	volatilityCeiling = 0.1
)

// damping is Glickman's g, of a variance in rating points.
func damping(variance float64) float64 {
	return 1 / math.Sqrt(1+3*variance/(glickoScale*glickoScale*math.Pi*math.Pi))
}

// glickoChance counts both sides' uncertainty, so that their chances add up to one.
func glickoChance(side, other strength) float64 {
	return logistic(damping(side.variance+other.variance) * (side.rating - other.rating) / glickoScale)
}

// rateGlicko takes a result as one period with a game against each other side.
// Teammates share that evidence, and each moves by their own uncertainty.
func rateGlicko(p parameters, sides []Side, strengths []strength, updates []Update) {
	for i, update := range updates {
		var information, surprise float64
		for j, other := range strengths {
			if j == i {
				continue
			}
			g := damping(other.variance)
			expected := logistic(g * (strengths[i].rating - other.rating) / glickoScale)
			information += g * g * expected * (1 - expected)
			surprise += g * (outcome(sides[i], sides[j]) - expected)
		}
		for seat, k := range update.After {
			update.After[seat] = afterPeriod(p, k, max(information, minInformation), surprise)
		}
	}
}

func afterPeriod(p parameters, k Skill, information, surprise float64) Skill {
	phi := k.Deviation / glickoScale
	volatility := nextVolatility(max(k.Volatility, MinSetting), p.tau, phi*phi+1/information, surprise/information)
	volatility = min(volatility, max(p.volatility, volatilityCeiling))
	variance := 1 / (1/(phi*phi+volatility*volatility) + information)
	return Skill{
		Rating:     bounded(k.Rating + glickoScale*variance*surprise),
		Deviation:  min(glickoScale*math.Sqrt(variance), p.deviation),
		Volatility: volatility,
	}
}

// nextVolatility is step 5, a search by the Illinois method; variance is φ² + v.
func nextVolatility(volatility, tau, variance, delta float64) float64 {
	origin, excess := 2*math.Log(volatility), delta*delta-variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(excess-e)/(2*(variance+e)*(variance+e)) - (x-origin)/(tau*tau)
	}
	a, b := origin, origin-tau
	if excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for step := 0; step < maxSteps && math.Abs(b-a) > convergence && fa != fb; step++ {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

// widen is the deviation after idle periods, up to a newcomer's.
func widen(k Skill, idle time.Duration, limit float64) float64 {
	periods := periodsPerDay * float64(idle) / float64(day)
	drift := glickoScale * k.Volatility
	return min(math.Sqrt(k.Deviation*k.Deviation+periods*drift*drift), limit)
}
