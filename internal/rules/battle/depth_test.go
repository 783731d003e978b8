package battle

import (
	"testing"

	"github.com/placar/placar/internal/rules/bew"
)

// No two real effects feed each other, so this invents a pair that do.
func TestTriggersThatFeedEachOtherStopAtTheLimit(t *testing.T) {
	feud := (&effect{at: at{wounded: func(me *unit, _ *numbers) { me.opponent().hurt(1) }}}).ready()
	team := TeamOf(bew.MustParse("ALE002M01A0MUMU00000006000012"))
	var f fight
	f.build(&[2]Team{team, team})
	f.everyone(func(u *unit) { u.learn(feud) })
	f.sendIn()

	before := len(f.events)
	f.sides[0].active.hurt(1)
	if answers := len(f.events) - before - 1; answers != MaxDepth || f.depth != 0 {
		t.Errorf("%d answers, leaving a depth of %d", answers, f.depth)
	}
}
