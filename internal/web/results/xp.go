package results

import (
	"slices"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/progression/xp"
)

// otherAwards lists the awards that no seat shows: an inviter's, those that were
// reversed, and their reversals.
func otherAwards(r result.Receipt) []xp.Award {
	return slices.DeleteFunc(slices.Clone(r.Awards), func(award xp.Award) bool {
		earner := r.People[award.Player].ID
		standing := r.Award(earner)
		return len(award.Lines) == 0 || r.SeatOf(earner) >= 0 && standing != nil && standing.Cause == award.Cause
	})
}
