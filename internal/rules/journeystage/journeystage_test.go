package journeystage

import (
	"testing"

	"github.com/placar/placar/internal/rules/battle"
)

const tries = 100

// record counts a team's battles at a stage by their stars.
func record(t *testing.T, s Stage, team battle.Team) (stars [MaxStars + 1]int) {
	t.Helper()
	for seed := range uint64(tries) {
		fought, err := battle.Fight(battle.Version, [2]battle.Team{team, s.Foe}, seed)
		if err != nil {
			t.Fatal(s.Number, err)
		}
		stars[s.Stars(fought)]++
	}
	return stars
}

func TestEveryStageCanBeWonWithWhatItLends(t *testing.T) {
	for _, n := range Numbers() {
		if stars := record(t, n.Stage(), n.Stage().Answer); stars[0] > tries/3 || stars[MaxStars] == 0 {
			t.Errorf("the answer to stage %d earns stars %v", n, stars)
		}
	}
}

func TestOnlyTheFirstStageIsWonByChangingNothing(t *testing.T) {
	for _, n := range Numbers() {
		lost := record(t, n.Stage(), n.Stage().Default())[0]
		if n == 1 && lost > tries/10 || n > 1 && lost < tries*2/3 {
			t.Errorf("the default team loses stage %d in %d of %d battles", n, lost, tries)
		}
	}
}
