package battle

import (
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
)

// DescribePersonality says when a bew of that personality retreats.
func DescribePersonality(p bew.Personality) i18n.Message { return personalities[p].description() }

func leaveWhenHurt(me *unit, n *numbers) { me.leaveIf(me.below(n.Below)) }

func (u *unit) leaveIf(wants bool) { u.retreatRule.leaving = u.retreatRule.leaving || wants }

var personalities = named(map[bew.Personality]*effect{
	bew.Cheerful: {n: numbers{Below: bew.Percent(75)}, at: at{mayRetreat: leaveWhenHurt}},
	bew.Curious:  {n: numbers{Below: quarter}, at: at{mayRetreat: leaveWhenHurt}},
	bew.Cheeky:   {at: at{mayRetreat: func(me *unit, _ *numbers) { me.leaveIf(me.knockouts > 0) }}},
	bew.Brave:    {at: at{mayRetreat: func(me *unit, _ *numbers) { me.retreatRule.cannotBeForcedOut = true }}},
	bew.Spiteful: {at: at{foeRetreats: func(me *unit, _ *numbers) { me.leaveIf(true) }}},
	bew.Insane: {n: numbers{Chance: quarter}, at: at{mayRetreat: func(me *unit, n *numbers) {
		odds := n.Chance
		if me.retreatRule.leaveOdds.In > 0 {
			odds = me.retreatRule.leaveOdds
		}
		me.leaveIf(me.rolls(odds))
	}}},
	bew.Fearful: {at: at{mayRetreat: func(me *unit, _ *numbers) {
		foe := me.opponent()
		me.leaveIf(foe.health*me.base.Resistance > me.health*foe.base.Resistance)
	}}},
	bew.Violent: {n: numbers{Below: half}, at: at{mayRetreat: func(me *unit, n *numbers) {
		me.retreatRule.cannotBeForcedOut = true
		me.opponent().leaveIf(me.opponent().below(n.Below))
	}}},
})

// named gives each effect the code of its gene.
func named[Gene interface {
	comparable
	String() string
}](effects map[Gene]*effect) map[Gene]*effect {
	for gene, e := range effects {
		e.ready().code = gene.String()
	}
	return effects
}
