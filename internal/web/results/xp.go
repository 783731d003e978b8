package results

import (
	"slices"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/progression/xp"
)

// ownAward is what the result pays its reader for their seat, or nil.
func ownAward(r result.Receipt) *xp.Award {
	reader := r.Board.Access.Actor.Player
	if r.SeatOf(reader) < 0 {
		return nil
	}
	return r.Award(reader)
}

// otherAwards lists the awards that no seat shows: an inviter's, those that were
// reversed, and their reversals.
func otherAwards(r result.Receipt) []xp.Award {
	return slices.DeleteFunc(slices.Clone(r.Awards), func(award xp.Award) bool {
		earner := r.People[award.Player].ID
		standing := r.Award(earner)
		return len(award.Lines) == 0 || r.SeatOf(earner) >= 0 && standing != nil && standing.Cause == award.Cause
	})
}

// linesOf picks the lines that are for the result itself, or the others.
func linesOf(award xp.Award, forResult bool) []xp.Line {
	return slices.DeleteFunc(slices.Clone(award.Lines), func(line xp.Line) bool { return line.ForResult() != forResult })
}
