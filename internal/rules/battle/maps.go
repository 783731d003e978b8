package battle

import "github.com/placar/placar/internal/rules/bew"

var maps = []*effect{
	{code: "nursery", n: numbers{Share: half}, at: at{turnStarts: func(me *unit, n *numbers) {
		higher, lower := me, me.opponent()
		if higher.id.Rank() < lower.id.Rank() {
			higher, lower = lower, higher
		}
		if higher.id.Rank() > lower.id.Rank() {
			me.announceMap()
			higher.weaken(n.Share)
		}
	}}},
	{code: "mine", n: numbers{Points: 5, Share: half}, at: at{turnStarts: func(me *unit, n *numbers) {
		bonus := &me.side.prizeBonus
		if me.is(bew.Fortune) && bonus.found < part(int(bew.WinRewbs)*len(me.side.team.Bews), n.Share) {
			me.announceMap()
			bonus.found, bonus.limit = bonus.found+n.Points, n.Share
			me.record(Dig, n.Points)
		}
	}}},
	{code: "hospital", n: numbers{Share: bew.Percent(12)}, at: at{turnStarts: func(me *unit, n *numbers) {
		patient, other := me, me.opponent()
		if patient.health > other.health {
			patient, other = other, patient
		}
		if me.fight.turn%2 == 0 && patient.health < other.health && patient.health < patient.base.Resistance {
			me.announceMap()
			patient.heal(part(patient.base.Resistance, n.Share))
		}
	}}},
	{code: "track", at: at{turnStarts: func(me *unit, _ *numbers) {
		if me.fight.turn%2 == 0 {
			me.announceMap()
			me.note()
			for _, u := range me.fight.field() {
				u.hold(u.speed(), u.attack())
			}
		}
	}}},
	{code: "sky", n: numbers{Share: half}, on: on{aiming: func(me *unit, n *numbers, b *attackState) {
		if me.side.all(func(id *bew.ID) bool { return id.Is(bew.Cloud) || id.Is(bew.Star) }) {
			me.announceMap()
			b.cannotMiss = me.rolls(n.Share)
		}
	}}},
	{code: "casino", n: numbers{Rank: 7, Points: 7}, at: at{turnStarts: func(me *unit, n *numbers) {
		if me.fight.turn > 1 || !me.side.all(func(id *bew.ID) bool { return id.Rank() == n.Rank }) {
			return
		}
		me.announceMap()
		for _, ally := range me.side.line {
			ally.improve(bew.Stats{Resistance: n.Points})
		}
	}}},
	{code: "factory", on: on{aiming: func(me *unit, _ *numbers, b *attackState) {
		if b.edge < 0 && me.side.all(func(id *bew.ID) bool { return id.Is(bew.Gear) }) {
			me.announceMap()
			b.edge = 0
		}
	}}},
	{code: "gym", n: numbers{Points: 4}, at: at{turnStarts: func(me *unit, n *numbers) {
		if me.id.Color == bew.Blue || me.opponent().id.Color == bew.Blue {
			return
		}
		for _, u := range me.fight.field() {
			if u.turns == 0 {
				me.announceMap()
				u.boost(bew.Stats{Attack: n.Points})
			}
		}
	}}},
	{code: "mire", n: numbers{Points: 10}, at: at{turnStarts: func(me *unit, n *numbers) {
		if me.is(bew.Tsunami) || me.opponent().is(bew.Tsunami) {
			return
		}
		me.announceMap()
		for _, u := range me.fight.field() {
			u.hold(u.attack(), n.Points)
		}
	}}},
	{code: "asylum", n: numbers{Chance: half}, at: at{turnStarts: func(me *unit, n *numbers) {
		for _, u := range me.fight.field() {
			if u.id.Personality == bew.Insane {
				me.announceMap()
				u.retreatRule.leaveOdds = n.Chance
			}
		}
	}}},
}
