// Package tactics compares teams by what a player can see of them, and makes the teams that regulars bring to the Arena.
package tactics

import (
	"math"
	"slices"

	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// Offers is how many opponents the Arena offers at a time.
const Offers = 3

// Matchup is above zero if a bew's types favour it against a foe, and below zero if they favour the foe.
func Matchup(own, foe bew.ID) int {
	return bew.Edge(own.Types, foe.Types) - bew.Edge(foe.Types, own.Types)
}

const (
	// maxRivalRank lets a player whose bews are very strong feel it.
	maxRivalRank = 9
	// minRankWithCards is the mean rank from which a rival brings cards, which a newcomer has few of.
	minRankWithCards = 8
)

// Rival draws a team for a regular: for each of a player's bews, one of its rank or one rank lower.
func Rival(d *bew.Dice, own []bew.ID) battle.Team {
	team := battle.RollTeam(d, len(own), 0, bew.MaxRank)
	for i, which := range own {
		rank := min(which.Rank()-d.Roll(2), maxRivalRank)
		team.Bews[i].ID, team.Bews[i].Name = bew.RollRank(d, rank, rank), ""
	}
	for i := len(own) - 1; i > 0; i-- {
		j := d.Roll(i + 1)
		team.Bews[i], team.Bews[j] = team.Bews[j], team.Bews[i]
	}
	if team.Ranks() >= minRankWithCards*len(own) {
		return team
	}
	for i := range team.Bews {
		team.Bews[i].Item = ""
	}
	return battle.Team{Bews: team.Bews}
}

// Choose picks an opponent, and the order of a team against them, as a careful player would: from types and stats, with no trial battles.
func Choose(own battle.Team, opponents []battle.Team) (chosen int, ordered battle.Team) {
	best, ordered := math.Inf(-1), own
	for i, foe := range opponents {
		for _, order := range orders(own.Bews) {
			if lead := estimate(order, foe.Bews); lead > best {
				best, chosen, ordered.Bews = lead, i, order
			}
		}
	}
	return chosen, ordered
}

func orders(bews []battle.Fighter) (all [][]battle.Fighter) {
	if len(bews) <= 1 {
		return [][]battle.Fighter{bews}
	}
	for i, front := range bews {
		for _, rest := range orders(slices.Delete(slices.Clone(bews), i, i+1)) {
			all = append(all, append([]battle.Fighter{front}, rest...))
		}
	}
	return all
}

// estimate is above zero for a team that should win. Bews in the same place count for more, since they meet first.
func estimate(own, foes []battle.Fighter) (lead float64) {
	for i, a := range own {
		for j, b := range foes {
			weight := 1.0
			if i == j {
				weight = 3
			}
			lead += weight * math.Log(pace(a, b)/pace(b, a))
		}
	}
	return lead
}

// pace is the share of a foe's health that a bew takes in a turn.
func pace(f, foe battle.Fighter) float64 {
	own, other := f.Stats(), foe.Stats()
	strikes := min(max(own.Speed/other.Speed, 1), battle.MaxStrikes)
	damage := own.Attack * (100 + battle.EdgePercent*bew.Edge(f.ID.Types, foe.ID.Types)) * own.Accuracy * strikes
	const percentPerSkill = 12
	return float64(damage*(100+percentPerSkill*len(f.ID.Skills.List()))) / float64(other.Resistance)
}

// Compare fights so many Arena duels, each with four newly summoned bews. It counts the wins of a
// player who takes the first opponent on offer as they are, and of one who uses Choose.
func Compare(d *bew.Dice, fights int) (hasty, careful int, err error) {
	for range fights {
		own := []bew.ID{bew.Roll(d), bew.Roll(d), bew.Roll(d), bew.Roll(d)}
		slices.SortStableFunc(own, func(a, b bew.ID) int { return b.Rank() - a.Rank() })
		team, offered := battle.TeamOf(own...), make([]battle.Team, Offers)
		for i := range offered {
			offered[i] = Rival(d, own)
		}
		chosen, ordered := Choose(team, offered)
		for i, teams := range [][2]battle.Team{{team, offered[0]}, {ordered, offered[chosen]}} {
			fought, err := battle.Fight(battle.Version, teams, d.Uint64())
			if err != nil {
				return 0, 0, err
			}
			if fought.Outcome.Winner == 0 {
				hasty, careful = hasty+1-i, careful+i
			}
		}
	}
	return hasty, careful, nil
}
