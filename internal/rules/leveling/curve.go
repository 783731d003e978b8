// Package leveling holds the rules of experience: what a result pays, the curve that
// turns a total into a level, and what levels and daily missions give.
package leveling

// XP is an amount of experience. A reversal can take a total below zero.
type XP int64

// Each level's step is stepGrowth longer than the one before, from firstStep,
// until it stays at longestStep from steadyLevel on.
const (
	firstStep   XP = 60
	stepGrowth  XP = 100
	longestStep XP = 1500
	steadyLevel    = 16
)

func step(level int) XP {
	return min(firstStep+stepGrowth*XP(level-1), longestStep)
}

// Floor is the total at which a level starts.
func Floor(level int) XP {
	growing := XP(min(max(level, 1), steadyLevel) - 1)
	steady := XP(max(level, steadyLevel) - steadyLevel)
	return growing*firstStep + growing*(growing-1)/2*stepGrowth + steady*longestStep
}

// Level is the level of a total: at least 1, with no top.
func Level(total XP) int {
	if floor := Floor(steadyLevel); total >= floor {
		return steadyLevel + int((total-floor)/longestStep)
	}
	level := 1
	for total >= Floor(level+1) {
		level++
	}
	return level
}

// A Bar is how far a player is through their level: Into out of Step.
type Bar struct {
	Level      int
	Into, Step XP
}

// Progress is the level bar of a total. Below zero it is empty.
func Progress(total XP) Bar {
	level := Level(total)
	return Bar{Level: level, Into: max(total-Floor(level), 0), Step: step(level)}
}
