package rating

import (
	"math"
	"math/bits"
)

// MaxSplit is the most players that Split shares out; it tries every way.
const MaxSplit = 20

// Split gives the indexes of the two teams that are nearest in strength and
// differ in size by at most one. The first player is on the first team. With
// fewer than two players, or more than [MaxSplit], both teams are empty.
func (s Settings) Split(skills []Skill) (first, second []int) {
	if len(skills) < 2 || len(skills) > MaxSplit {
		return nil, nil
	}
	var fairest uint
	narrowest := math.Inf(1)
	for team := uint(1); team < 1<<len(skills); team += 2 {
		if size := bits.OnesCount(team); size != len(skills)/2 && size != (len(skills)+1)/2 {
			continue
		}
		if gap := s.gap(skills, team); gap < narrowest {
			fairest, narrowest = team, gap
		}
	}
	for i := range skills {
		if fairest>>i&1 == 1 {
			first = append(first, i)
		} else {
			second = append(second, i)
		}
	}
	return first, second
}

// gap is how far the players whose bits are set in team are from the rest.
func (s Settings) gap(skills []Skill, team uint) float64 {
	var ratings [2]float64
	for i, k := range skills {
		ratings[team>>i&1] += k.Rating
	}
	if s.System == OpenSkill {
		return math.Abs(ratings[1] - ratings[0])
	}
	size := bits.OnesCount(team)
	return math.Abs(ratings[1]/float64(size) - ratings[0]/float64(len(skills)-size))
}
