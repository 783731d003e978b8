package journeystage

import (
	"testing"

	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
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

func TestNearlyEveryFirstBewWinsTheFirstStage(t *testing.T) {
	const starters = 2000
	dice, stage, lost := bew.NewDice(1), Number(1).Stage(), 0
	for range starters {
		fought, err := battle.Fight(battle.Version, [2]battle.Team{battle.TeamOf(bew.Roll(dice)), stage.Foe}, dice.Uint64())
		if err != nil {
			t.Fatal(err)
		}
		if stage.Stars(fought) == 0 {
			lost++
		}
	}
	if lost > starters/25 {
		t.Errorf("%d of %d lose", lost, starters)
	}
}

func TestTheSecondStarAsksForMoreThanAWinEvenOfALoneBew(t *testing.T) {
	lone := Number(2).Stage()
	if stars := record(t, lone, lone.Answer); lone.Size() != 1 || stars[1] == 0 || stars[2] == 0 {
		t.Errorf("a team of %d earns stars %v", lone.Size(), stars)
	}
}
