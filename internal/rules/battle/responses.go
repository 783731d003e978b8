package battle

import "github.com/placar/placar/internal/rules/bew"

var responses = []*effect{
	{code: "training", n: numbers{Times: 3}, on: on{struck: func(me *unit, n *numbers, b *attackState) {
		if me.is(bew.Beast) && b.edge > 0 {
			me.spend()
			me.charge = n.Times
		}
	}}},
	{code: "taming", n: numbers{Share: half}, on: on{struck: func(me *unit, n *numbers, _ *attackState) {
		if foe := me.opponent(); foe.is(bew.Beast) && foe.standing() {
			me.spend()
			foe.penalize(penalty{Stats: bew.Stats{Attack: part(foe.attack(), n.Share)}})
		}
	}}},
	{code: "coronation", n: numbers{Below: quarter}, at: at{wounded: func(me *unit, n *numbers) {
		if foe := me.opponent(); me.is(bew.King) && me.below(n.Below) && foe.standing() {
			me.spend()
			foe.types = [2]bew.Type{bew.King, bew.King}
		}
	}}},
	{code: "pesticide", at: at{foeEntered: func(me *unit, _ *numbers) {
		if foe := me.opponent(); foe.is(bew.Roses) && foe.markable() {
			me.spend()
			foe.mark(poison)
		}
	}}},
	{code: "cradle", n: numbers{Share: half}, at: at{foeEntered: func(me *unit, n *numbers) {
		if foe := me.opponent(); foe.id.Rank() > me.id.Rank() {
			me.spend()
			foe.weaken(n.Share)
		}
	}}},
	{code: "bankruptcy", n: numbers{Share: half}, on: on{landed: func(me *unit, n *numbers, _ *attackState) {
		if foe := me.opponent(); me.is(bew.Fortune) && foe.id.Color == bew.Yellow && foe.standing() {
			me.spend()
			foe.hurt(part(foe.health, n.Share))
		}
	}}},
	{code: "exorcism", on: on{struck: func(me *unit, _ *numbers, b *attackState) {
		if foe := me.opponent(); foe.is(bew.Mystery) && foe.standing() {
			me.spend()
			foe.hurt(b.damage)
		}
	}}},
	{code: "machinery", n: numbers{Share: half}, on: on{struck: func(me *unit, n *numbers, _ *attackState) {
		if !me.is(bew.Gear) || !me.opponent().skills.Has(bew.Manufacture) {
			return
		}
		me.spend()
		for _, ally := range me.side.line {
			if ally.is(bew.Gear) {
				ally.improve(bew.Stats{Attack: part(ally.base.Attack, n.Share)})
			}
		}
	}}},
	{code: "mirror", penalty: func(me *unit, _ *numbers, p penalty) penalty {
		me.spend()
		me.opponent().penalize(p)
		return p
	}},
	{code: "garbage_truck", n: numbers{Share: half}, at: at{healed: func(me *unit, n *numbers) {
		if me.healedBy == bew.Scrap.String() {
			me.spend()
			me.heal(part(me.base.Resistance, n.Share))
		}
	}}},
	{code: "slingshot", n: numbers{Share: third}, at: at{foeRetreats: func(me *unit, n *numbers) {
		me.spend()
		me.opponent().hurt(part(me.attack(), n.Share))
	}}},
}
