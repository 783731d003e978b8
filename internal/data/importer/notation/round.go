package notation

import "slices"

// These are two of the rounds that ParseKnockOutRound gives.
const (
	QuarterFinal = 5
	SemiFinal    = 6
)

var (
	groupStage = Containing(`^(?:group|grupo|gruppe|pool|fasedegrupos)`)
	// knockOutRounds are in the order of play.
	knockOutRounds = []Words{
		Exactly(`r(?:oundof)?128`), Exactly(`r(?:oundof)?64`), Exactly(`r(?:oundof)?32`),
		Exactly(`r(?:oundof)?16|last16|(?:eighth|oitavas|octavos|achtel).*`),
		Exactly(`qf\d?|(?:quart|cuartos|viertel).*`), Exactly(`sf\d?|(?:semi|halb).*`),
		Exactly(`br|.*(?:third|3rd|bronze|terce|platz3).*`), Exactly(`f|(?:grand|gran|grande)?final[es]?`),
	}
)

// ParseKnockOutRound counts from 1 in the order of play, and is 0 for any other cell.
func ParseKnockOutRound(cell string) int {
	key := Fold(cell)
	return 1 + slices.IndexFunc(knockOutRounds, func(round Words) bool { return round.Match(key) })
}

// IsStage is true of a knock-out round, and of a group.
func IsStage(cell string) bool { return ParseKnockOutRound(cell) > 0 || groupStage.Match(cell) }
