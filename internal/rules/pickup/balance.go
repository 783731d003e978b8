package pickup

import "math/bits"

// MaxExact is the most players for whom Balance is sure to find the best split.
const MaxExact = 20

// Balance gives a side, from zero, to each of the parties of a game, so that the sides' total ratings have the
// least sum of squared differences from their mean. Between two sides, that is the split nearest to even chances.
func (s Shape) Balance(parties []Party) []int {
	b := balance{Shape: s, sizes: sizesOf(parties), best: s.Deal(parties)}
	var mean float64
	for _, p := range parties {
		mean += p.total() / float64(s.Players())
	}
	for _, p := range parties {
		b.leads = append(b.leads, p.total()-mean*float64(len(p.Skills)))
	}
	if b.swap(); s.Players() <= MaxExact && s.SideSize > 1 {
		b.sides, b.reached = make([]int, len(parties)), map[uint32]float64{}
		b.startSide(0, 0, 0, 0)
	}
	return b.best
}

type balance struct {
	Shape
	sizes []int
	// leads are how far each party's total is above that of as many average players.
	leads       []float64
	sides, best []int
	least       float64
	// reached is the lowest cost at which each set of parties has filled whole sides.
	reached map[uint32]float64
}

// swap exchanges parties of one size for as long as that helps.
func (b *balance) swap() {
	leads := make([]float64, b.Sides)
	for i, side := range b.best {
		leads[side] += b.leads[i]
	}
	for improved := true; improved; {
		improved = false
		for i := range b.best {
			for j := range i {
				one, other, moved := b.best[i], b.best[j], b.leads[i]-b.leads[j]
				if one != other && b.sizes[i] == b.sizes[j] && moved*(leads[one]-leads[other]-moved) > 1e-6 {
					leads[one], leads[other] = leads[one]-moved, leads[other]+moved
					b.best[i], b.best[j], improved = other, one, true
				}
			}
		}
	}
	for _, lead := range leads {
		b.least += lead * lead
	}
}

// startSide goes on from the parties in used, which fill the sides before it and lead by so much together.
func (b *balance) startSide(side int, used uint32, lead, cost float64) {
	// At best, the other sides share what is missing evenly.
	if cost+lead*lead/float64(b.Sides-side) >= b.least {
		return
	}
	if side == b.Sides-1 {
		for i := range b.best {
			if b.best[i] = side; used>>i&1 == 1 {
				b.best[i] = b.sides[i]
			}
		}
		b.least = cost + lead*lead
		return
	}
	if before, seen := b.reached[used]; seen && before <= cost {
		return
	}
	b.reached[used] = cost
	var add func(party, missing int, used uint32, own float64)
	add = func(party, missing int, used uint32, own float64) {
		b.sides[party] = side
		if missing, used, own = missing-b.sizes[party], used|1<<party, own+b.leads[party]; missing == 0 {
			b.startSide(side+1, used, lead+own, cost+own*own)
		}
		for next := party + 1; missing > 0 && next < len(b.sizes); next++ {
			if used>>next&1 == 0 && b.sizes[next] <= missing {
				add(next, missing, used, own)
			}
		}
	}
	// The sides are alike, so the first party that is left can be in this one.
	add(bits.TrailingZeros32(^used), b.SideSize, used, 0)
}
