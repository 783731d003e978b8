package rating

import "math"

// Factors splits a change of rating under Glicko-2 or OpenSkill as the system
// works it out: variance × surprise / scale. The variance is the new deviation
// squared for Glicko-2, and for OpenSkill the old one squared plus τ².
//
// It needs only what a receipt keeps: the player's skills, how many sides
// there were, and every player's deviation before the game.
func (s Settings) Factors(before, after Skill, sides int, deviations []float64) (surprise, scale float64) {
	variance, scale := after.Deviation*after.Deviation, glickoScale
	if s.System == OpenSkill {
		p := s.parameters()
		total := float64(sides) * p.beta * p.beta
		for _, deviation := range deviations {
			total += deviation*deviation + p.tau*p.tau
		}
		variance, scale = before.Deviation*before.Deviation+p.tau*p.tau, math.Sqrt(total)
	}
	return (after.Rating - before.Rating) * scale / variance, scale
}
