package battle

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
)

// Knockouts counts, for each bew that a side brought, the foes that fell while it was the last to have entered.
func (b Battle) Knockouts(side int) []int {
	counts, front := make([]int, maxSlots), 0
	for _, e := range b.Events {
		switch own := int(e.Side) == side; {
		case own && e.Kind == Enter:
			front = int(e.Slot)
		case !own && e.Kind == Faint:
			counts[front]++
		}
	}
	return counts[:len(b.Teams[side].Bews)]
}

// A factor is something that was worth some health to the winner.
type factor struct {
	worth    int
	sentence i18n.Message
}

// decisivePercent is the share of the loser's health that a factor must be worth, to be named.
const decisivePercent = 10

// Decider says in one sentence what decided the battle.
func (b Battle) Decider() i18n.Message {
	winner := b.Outcome.Winner
	if winner == Draw {
		return i18n.M("battle.decider.draw")
	}
	best, health := factor{sentence: b.plainDecider()}, 0
	for _, f := range b.Teams[1-winner].Bews {
		health += f.Stats().Resistance
	}
	best.worth = health * decisivePercent / 100
	for _, f := range append(b.strikeFactors(), b.effectFactors()...) {
		if f.worth > best.worth {
			best = f
		}
	}
	return best.sentence.Nest("Winner", b.TeamName(winner)).Nest("Loser", b.TeamName(1-winner))
}

// plainDecider is for a battle in which no factor stands out.
func (b Battle) plainDecider() i18n.Message {
	winner := b.Outcome.Winner
	own, foe, knockouts := b.Teams[winner].Bews, b.Teams[1-winner].Bews, b.Knockouts(winner)
	switch most := slices.Max(knockouts); {
	case len(own) > len(foe):
		return i18n.M("battle.decider.numbers").Int("Own", len(own)).Int("Foe", len(foe))
	case most > 1:
		return i18n.M("battle.decider.bew").With("Bew", own[slices.Index(knockouts, most)].DisplayName()).Int("Knockouts", most)
	case b.Teams[winner].Ranks() > b.Teams[1-winner].Ranks():
		return i18n.M("battle.decider.ranks")
	default:
		return i18n.M("battle.decider.close")
	}
}

// strikes sums up those that one side made.
type strikes struct {
	count, damage [Critical + 1]int
	// repeats followed another of the same side in the same turn.
	repeats int
}

func (b Battle) strikesBy(side int) (s strikes) {
	struck := false
	for _, e := range b.Events {
		switch {
		case e.Kind == Turn:
			struck = false
		case e.Kind.IsStrike() && int(e.Side) != side:
			s.count[e.Kind]++
			s.damage[e.Kind] += int(e.Amount)
			if struck {
				s.repeats++
			}
			struck = true
		}
	}
	return s
}

func (s strikes) meanDamage() int {
	damage, hits := 0, 0
	for kind := Hit; kind <= Critical; kind++ {
		damage, hits = damage+s.damage[kind], hits+s.count[kind]
	}
	return damage / max(hits, 1)
}

// byTypes is the damage that types added, taking each edge as one point.
func (s strikes) byTypes() int {
	return s.damage[StrongHit]*EdgePercent/(100+EdgePercent) - s.damage[WeakHit]*EdgePercent/(100-EdgePercent)
}

func (b Battle) strikeFactors() []factor {
	own, foe := b.strikesBy(b.Outcome.Winner), b.strikesBy(1-b.Outcome.Winner)
	types := i18n.M("battle.decider.strong").Count(own.count[StrongHit])
	if -foe.byTypes() > own.byTypes() {
		types = i18n.M("battle.decider.weak").Count(foe.count[WeakHit])
	}
	return []factor{
		{own.byTypes() - foe.byTypes(), types},
		{own.repeats*own.meanDamage() - foe.repeats*foe.meanDamage(), i18n.M("battle.decider.speed").Count(own.repeats)},
		{(own.damage[Critical] - foe.damage[Critical]) / 2, i18n.M("battle.decider.critical").Count(own.count[Critical])},
		{
			foe.count[Miss]*foe.meanDamage() - own.count[Miss]*own.meanDamage(),
			i18n.M("battle.decider.misses").Count(foe.count[Miss]),
		},
	}
}

// effectFactors has one for each skill, card or marker that hurt the loser or healed the winner.
func (b Battle) effectFactors() (factors []factor) {
	worth := make([]int, len(sources))
	for _, e := range b.Events {
		if own := int(e.Side) == b.Outcome.Winner; e.Kind == Hurt && !own || (e.Kind == Heal || e.Kind == Grow) && own {
			worth[e.Source] += int(e.Amount)
		}
	}
	for source, amount := range worth {
		if amount > 0 && Source(source) != NoSource {
			factors = append(factors, factor{amount, i18n.M("battle.decider.effect").Nest("Source", Source(source).Name()).Int("Amount", amount)})
		}
	}
	return factors
}
