package leveling

// mee6Step is what MEE6 asks to leave a level. Its levels start at 0.
func mee6Step(level int) XP { return XP(5*level*level + 50*level + 100) }

// FromMEE6 gives the level that a total has in MEE6, and the total that is as far
// into the same level here. MEE6's levels 0 and 1 share level 1.
func FromMEE6(total XP) (level int, same XP) {
	into := total
	for ; into >= mee6Step(level); level++ {
		into -= mee6Step(level)
	}
	if level <= 1 {
		return level, total * step(1) / (mee6Step(0) + mee6Step(1))
	}
	return level, Floor(level) + into*step(level)/mee6Step(level)
}
