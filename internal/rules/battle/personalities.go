package battle

import (
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
)

// DescribePersonality says when a bew of that personality retreats.
func DescribePersonality(p bew.Personality) i18n.Message { return personalities[p].description() }

func leaveWhenHurt(me *unit, n *numbers) { me.leaveIf(me.below(n.Below)) }

func (u *unit) leaveIf(wants bool) { u.nerves.leaving = u.nerves.leaving || wants }

var personalities = named(map[bew.Personality]*effect{
	bew.Cheerful: {n: numbers{Below: bew.Percent(75)}, at: at{wavering: leaveWhenHurt}},
	bew.Curious:  {n: numbers{Below: quarter}, at: at{wavering: leaveWhenHurt}},
	bew.Cheeky:   {at: at{wavering: func(me *unit, _ *numbers) { me.leaveIf(me.knockouts > 0) }}},
	bew.Brave:    {at: at{wavering: func(me *unit, _ *numbers) { me.nerves.firm = true }}},
	bew.Spiteful: {at: at{foeRetreats: func(me *unit, _ *numbers) { me.leaveIf(true) }}},
	bew.Insane: {n: numbers{Chance: quarter}, at: at{wavering: func(me *unit, n *numbers) {
		odds := n.Chance
		if me.nerves.whim.In > 0 {
			odds = me.nerves.whim
		}
		me.leaveIf(me.rolls(odds))
	}}},
	bew.Fearful: {at: at{wavering: func(me *unit, _ *numbers) {
		foe := me.opponent()
		me.leaveIf(foe.health*me.base.Resistance > me.health*foe.base.Resistance)
	}}},
	bew.Violent: {n: numbers{Below: half}, at: at{wavering: func(me *unit, n *numbers) {
		me.nerves.firm = true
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
