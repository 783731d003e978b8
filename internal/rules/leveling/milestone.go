package leveling

// milestoneGap is the distance between milestones after the early ones.
const milestoneGap = 5

// NextMilestone is the first level above this one that drops a property card.
func NextMilestone(level int) int {
	for _, milestone := range [...]int{3, 5, 7, 10, 13, 16, 20} {
		if milestone > level {
			return milestone
		}
	}
	return (level/milestoneGap + 1) * milestoneGap
}

// Milestones lists those crossed in rising from afterLevel to throughLevel.
func Milestones(afterLevel, throughLevel int) []int {
	var crossed []int
	for level := NextMilestone(afterLevel); level <= throughLevel; level = NextMilestone(level) {
		crossed = append(crossed, level)
	}
	return crossed
}
