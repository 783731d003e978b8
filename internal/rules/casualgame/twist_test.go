package casualgame

import (
	"testing"

	"github.com/placar/placar/internal/rules/period"
)

func TestEveryTwistComesRoundAndItsRunEnds(t *testing.T) {
	seen := map[Twist]bool{}
	for day := range period.UTCDay(len(Twists())) {
		game := NewDaily(day, 7)
		seen[game.Twist] = true
		for !game.Over {
			if _, err := game.Resolve(); err != nil {
				t.Fatal(game.Twist, err)
			}
		}
		if game.Round > Daily.Rounds() || len(game.Seats[0].Fielded) == 0 {
			t.Errorf("%s ended in round %d with the team %v", game.Twist, game.Round, game.Seats[0].Fielded)
		}
	}
	equal(t, len(seen), len(Twists()))
}
