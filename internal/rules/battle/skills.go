package battle

import (
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
)

// DescribeSkill says what a skill does, in the numbers that the engine uses.
func DescribeSkill(s bew.Skill) i18n.Message { return skills[s].description() }

var skills = named(map[bew.Skill]*effect{
	bew.Sovereign: {n: numbers{Times: 2}, on: on{aiming: func(_ *unit, n *numbers, b *attackState) {
		b.edge, b.critical = max(b.edge, 0), b.critical*n.Times
	}}},
	bew.UnderPressure: {n: numbers{Below: quarter, Share: half, Points: 3}, at: at{wounded: rally, entered: rally}},
	bew.Scrap: {n: numbers{Below: bew.Percent(20), Share: quarter}, at: at{wounded: func(me *unit, n *numbers) {
		if !me.bigHealUsed && me.below(n.Below) {
			me.bigHealUsed = true
			me.heal(part(me.base.Resistance, n.Share))
		}
	}}},
	bew.Control: {at: at{held: func(me *unit, _ *numbers) {
		me.opponent().retreatRule.leaving = false
		me.opponent().note()
	}}},
	bew.Payback: {n: numbers{Chance: quarter}, on: on{struck: func(me *unit, n *numbers, b *attackState) {
		if me.rolls(n.Chance) {
			me.opponent().hurt(b.damage)
		}
	}}},
	bew.Rigidity: {n: numbers{Share: bew.Odds{In: 1, Of: 16}}, on: on{struck: func(me *unit, n *numbers, b *attackState) {
		me.opponent().hurt(part(b.damage, n.Share))
	}}},
	bew.Reproduce: {n: numbers{Share: half}, at: at{fainted: func(me *unit, n *numbers) { me.leaveCopy(n.Share) }}},
	bew.Transmit: {at: at{retreats: func(me *unit, _ *numbers) {
		if me.boosts != (bew.Stats{}) {
			me.side.boostsForNext = me.boosts
			me.note()
		}
	}}},
	bew.Manufacture: {n: numbers{Share: bew.Percent(10)}, on: on{landed: func(me *unit, n *numbers, _ *attackState) {
		me.boost(bew.Stats{Attack: part(me.base.Attack, n.Share)})
	}}},
	bew.Light: {n: numbers{Points: 1}, at: at{turnEnds: func(me *unit, n *numbers) { me.boost(bew.Stats{Speed: n.Points}) }}},
	bew.Flow: {n: numbers{Points: 3}, on: on{landed: func(me *unit, n *numbers, _ *attackState) {
		me.boost(bew.Stats{Accuracy: n.Points})
	}}},
	bew.Fade: {n: numbers{Points: 10}, at: at{foeEntered: func(me *unit, n *numbers) {
		me.opponent().penalize(penalty{Stats: bew.Stats{Accuracy: n.Points}})
	}}},
	bew.Emotional: {n: numbers{Share: bew.Percent(20)}, at: at{entered: func(me *unit, n *numbers) {
		if event, born := me.side.fallen()-me.fallenAlliesCounted, me.id.Stats(); event > 0 {
			me.fallenAlliesCounted += event
			me.improve(bew.Stats{Attack: part(event*born.Attack, n.Share), Resistance: part(event*born.Resistance, n.Share)})
		}
	}}},
	bew.Dissolve: {n: numbers{Share: bew.Percent(30)}, on: on{landed: func(me *unit, n *numbers, b *attackState) {
		me.heal(part(b.damage, n.Share))
	}}},
	bew.Poetry: {n: numbers{Chance: third}, at: at{turnStarts: func(me *unit, n *numbers) {
		var none bew.Stats
		foe := me.opponent()
		if changed := me.boosts != none || me.penalties != none || foe.boosts != none ||
			foe.penalties != none; changed && me.rolls(n.Chance) {
			me.boosts, me.penalties, foe.boosts, foe.penalties = none, none, none, none
			me.note()
		}
	}}},
	bew.Passion: {n: numbers{Chance: third}, on: on{landed: leaves(love)}},
	bew.Deep: {at: at{beforeItems: func(me *unit, _ *numbers) {
		if !me.fight.itemsDisabled {
			me.fight.itemsDisabled = true
			me.note()
		}
	}}},
	bew.Hyperactive: {n: numbers{Chance: quarter}, at: at{attacking: func(me *unit, n *numbers) {
		if me.rolls(n.Chance) {
			me.strikes++
			me.note()
		}
	}}},
	bew.Assassin: {n: numbers{Share: bew.Percent(30)}, at: at{scored: func(me *unit, n *numbers) {
		me.boost(bew.Stats{Attack: part(me.base.Attack, n.Share)})
	}}},
	bew.Venom:     {n: numbers{Chance: third}, on: on{landed: leaves(poison)}},
	bew.Occult:    {n: numbers{Chance: third}, on: on{landed: leaves(fear)}},
	bew.Immunity:  {at: at{built: func(me *unit, _ *numbers) { me.immune = true }}},
	bew.Brilliant: {n: numbers{Share: half}, at: at{built: func(me *unit, n *numbers) { me.side.prizeBonus.raise = n.Share }}},
})

func rally(me *unit, n *numbers) {
	if !me.boostUsed && me.below(n.Below) {
		me.boostUsed = true
		me.boost(bew.Stats{Attack: part(me.base.Attack, n.Share), Speed: n.Points})
	}
}
