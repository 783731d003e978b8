package battle

import "github.com/placar/placar/internal/rules/bew"

var (
	// Love outweighs whatever would let a bew strike first.
	love = (&effect{code: "love", at: at{turnStarts: func(me *unit, _ *numbers) { me.turnState.priority -= 2 }}}).ready()

	poison = (&effect{code: "poison", n: numbers{Share: bew.Percent(8)}, at: at{turnEnds: func(me *unit, n *numbers) {
		me.hurt(part(me.base.Resistance, n.Share))
	}}}).ready()

	fear = (&effect{code: "fear", n: numbers{Points: 3}, at: at{turnEnds: func(me *unit, n *numbers) {
		me.penalize(penalty{Stats: bew.Stats{Accuracy: n.Points}})
	}}}).ready()
)

// leaves makes the hook of a skill whose hits may leave a marker.
func leaves(marker *effect) func(*unit, *numbers, *attackState) {
	return func(me *unit, n *numbers, b *attackState) {
		if me.rolls(bew.Odds{In: n.Chance.In * b.marking, Of: n.Chance.Of}) {
			me.opponent().mark(marker)
		}
	}
}
