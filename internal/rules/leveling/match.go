package leveling

import "github.com/placar/placar/internal/platform/i18n"

// A Reason is what a line of XP is for. It is stored.
type Reason string

// The reasons.
const (
	ReasonWon        Reason = "won"
	ReasonSecond     Reason = "second"
	ReasonDraw       Reason = "draw"
	ReasonThird      Reason = "third"
	ReasonPlaced     Reason = "placed"
	ReasonMonopolies Reason = "monopolies"
	ReasonSurvived   Reason = "survived"
	ReasonEntry      Reason = "entry"
	ReasonMission    Reason = "mission"
	ReasonInvite     Reason = "invite"
	ReasonImported   Reason = "imported"
	ReasonDuelWon    Reason = "duel_won"
	ReasonDuelLost   Reason = "duel_lost"
)

// Name gives the name of the reason for a receipt.
func (r Reason) Name() i18n.Message { return i18n.M("xp.reason." + string(r)) }

const (
	// Entry is what a score, a time or points posted alone pay.
	Entry = 15
	// EntriesPerDay is how many of a player's entries pay in a UTC day.
	EntriesPerDay = 5
	// Invite is what inviter and invitee each get for the first real match.
	Invite = 200

	paidMonopolies = 3
)

// A Line is one item of the XP on a receipt.
type Line struct {
	Reason Reason `json:"reason"`
	Amount XP     `json:"amount"`
}

// A Finish is how a match ended for one seat. Place is that of its side.
type Finish struct {
	Place                 int
	Won, Draw, Eliminated bool
	Monopolies            int
}

func (f Finish) survived() bool { return f.Won || !f.Eliminated }

// Match is what a seat earns in a result of two or more sides.
func Match(finish Finish) []Line {
	lines := append(make([]Line, 0, 3), placeLine(finish))
	if finish.Monopolies > 0 {
		lines = append(lines, Line{ReasonMonopolies, 10 * XP(min(finish.Monopolies, paidMonopolies))})
	}
	if finish.survived() {
		lines = append(lines, Line{ReasonSurvived, 20})
	}
	return lines
}

func placeLine(finish Finish) Line {
	switch {
	case finish.Won:
		return Line{ReasonWon, 200}
	case finish.Draw:
		return Line{ReasonDraw, 50}
	case finish.Place == 2:
		return Line{ReasonSecond, 50}
	case finish.Place == 3:
		return Line{ReasonThird, 30}
	default:
		return Line{ReasonPlaced, 15}
	}
}
