package game

import (
	"testing"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
)

// A change to the rules can spoil the landing page's battle. Then it needs another seed.
func TestTheExhibitionIsShortAndTheVisitorsSideWins(t *testing.T) {
	b, err := battle.Fight(battle.Version, sampleTeams(i18n.English), sampleBattleSeed)
	if err != nil || b.Outcome.Winner != 0 || b.Outcome.Turns > 12 {
		t.Errorf("it ends as %+v: %v", b.Outcome, err)
	}
}
