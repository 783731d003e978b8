package notation

import (
	"regexp"
	"strings"
)

var (
	// roundCell captures a result and the opponent's number in "W12", and the number and the result in "5b½".
	roundCell = regexp.MustCompile(`(?i)^(?:([wdlxf+=-]) ?(\d{1,4})|(\d{1,4}) ?[wbs] ?([10½+-]))$`)
	// bye is what a round has with no opponent, such as "H---", "bye", "-1" or "0".
	bye = regexp.MustCompile(`(?i)^[- ]*(?:bye|[bhuxfz10½+])?[- ]*0?$`)
)

// A RoundCell is one player's game in the wall chart of a Swiss tournament.
type RoundCell struct {
	// Opponent is their row's number from 1, or 0 if the cell names none.
	Opponent  int
	Outcome   Outcome
	IsForfeit bool
}

// ParseRoundCell reads "W12", "=3" or "5b½". "X12" and "12w+" are won by forfeit, and "F12" and "12w-" are lost so.
func ParseRoundCell(cell string) RoundCell {
	parts := roundCell.FindStringSubmatch(cell)
	if parts == nil {
		return RoundCell{}
	}
	found := RoundCell{Opponent: atoi(parts[2] + parts[3]), Outcome: Drawn}
	switch mark := strings.ToLower(parts[1] + parts[4]); mark {
	case "w", "x", "+", "1":
		found.Outcome = Won
	case "l", "f", "-", "0":
		found.Outcome = Lost
	}
	found.IsForfeit = strings.ContainsAny(parts[1], "xXfF") || strings.ContainsAny(parts[4], "+-")
	return found
}

// Mirrors reports whether the opponent's cell has the same game, against the player of a row.
func (c RoundCell) Mirrors(theirs RoundCell, row int) bool {
	return c.Opponent != row && theirs.Opponent == row && theirs.Outcome == c.Outcome.Opposite()
}

// IsBye is true of a round in which a player had no game.
func IsBye(cell string) bool { return IsAbsent(cell) || bye.MatchString(cell) }
