package battle

import "github.com/placar/placar/internal/rules/bew"

var items = []*effect{
	{code: "dagger", n: numbers{Points: 4}, at: at{built: func(me *unit, n *numbers) { me.improve(bew.Stats{Attack: n.Points}) }}},
	{code: "bone", n: numbers{Points: 6}, at: at{built: func(me *unit, n *numbers) {
		me.improve(bew.Stats{Resistance: n.Points})
	}}},
	{code: "cape", n: numbers{Share: bew.Percent(20)}, at: at{built: func(me *unit, n *numbers) {
		me.improve(bew.Stats{Speed: part(me.base.Speed, n.Share)})
	}}},
	{code: "book", n: numbers{Points: 8}, at: at{built: func(me *unit, n *numbers) { me.improve(bew.Stats{Accuracy: n.Points}) }}},
	{code: "feather", at: at{turnStarts: func(me *unit, _ *numbers) {
		if me.turns == 0 {
			me.turnState.priority++
			me.note()
		}
	}}},
	{code: "chalice", n: numbers{Times: 4}, on: on{aiming: func(_ *unit, n *numbers, b *attackState) { b.critical *= n.Times }}},
	{code: "staff", n: numbers{Times: 2}, on: on{aiming: func(_ *unit, n *numbers, b *attackState) { b.marking *= n.Times }}},
	{code: "bell", n: numbers{Share: half}, penalty: func(_ *unit, n *numbers, p penalty) penalty {
		for _, stat := range [...]*int{&p.Attack, &p.Speed, &p.Accuracy} {
			*stat = *stat * (n.Share.Of - n.Share.In) / n.Share.Of
		}
		return p
	}},
}
