package rating

import (
	"math"
	"time"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// eloChance is 1 / (1 + 10^(−lead/400)).
func eloChance(lead float64) float64 { return logistic(lead * (math.Ln10 / 400)) }

// rateElo treats every pair of sides as a game worth K/(n−1).
func rateElo(k float64, byMargin bool, sides []Side, strengths []strength, updates []Update) {
	for i := range updates {
		update := &updates[i]
		surprise := update.Actual - update.Expected
		if byMargin {
			surprise, update.Multiplier = surpriseByMargin(sides, strengths, i)
		}
		for seat := range update.After {
			update.After[seat].Rating = bounded(update.After[seat].Rating + k*surprise)
		}
	}
}

// surpriseByMargin is side i's mean of multiplier·(actual − expected), and the
// multiplier if all its pairs share one.
func surpriseByMargin(sides []Side, strengths []strength, i int) (surprise, shared float64) {
	pairs := 0
	for j, other := range sides {
		if j == i {
			continue
		}
		lead, actual := strengths[i].rating-strengths[j].rating, outcome(sides[i], other)
		multiplier := marginMultiplier(sides[i].Score-other.Score, lead, actual)
		surprise += multiplier * (actual - eloChance(lead))
		if pairs++; pairs == 1 {
			shared = multiplier
		} else if multiplier != shared {
			shared = 0
		}
	}
	return surprise / float64(pairs), shared
}

// marginMultiplier is that of FiveThirtyEight's NFL model, which discounts the
// wide wins of favourites. Its divisor would reach zero in an upset of 2,200
// points, so it stops at a draw's.
func marginMultiplier(margin, lead, actual float64) float64 {
	divisor := 1.0
	switch actual {
	case 1:
		divisor = max(2.2+0.001*lead, 1)
	case 0:
		divisor = max(2.2-0.001*lead, 1)
	}
	return math.Log(max(math.Abs(margin), 1)+1) * 2.2 / divisor
}

func (d *Decay) apply(rating float64, idle time.Duration, start float64) float64 {
	weeks := max(idle-time.Duration(d.AfterDays)*day, 0) / week
	floor := min(valueOr(d.Floor, start), rating)
	return max(rating-float64(weeks)*d.PointsPerWeek, floor)
}
