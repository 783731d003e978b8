package sheet

import "slices"

// A layout is a way to arrange results in a table.
type layout string

const (
	sidesLayout    layout = "sides"
	winnersLayout  layout = "winners"
	listedLayout   layout = "listed" // a row names all of a game's players
	seatsLayout    layout = "seats"
	playersLayout  layout = "players" // the header names them
	entriesLayout  layout = "entries"
	holdingsLayout layout = "holdings"
)

// layoutFields are those that a layout reads, beyond the common ones.
type layoutFields struct {
	// who say who played. Some of outcome must say how it went, unless there are none.
	who, outcome, details []field
}

var (
	commonFields    = []field{dateField, timeField, neutralField, noteField, tagField, orderField}
	setFields       = []field{setField, setScore1Field, setScore2Field}
	verdictFields   = []field{resultField, result2Field, winnerField, loserField}
	twoSidedDetails = []field{drawField, shootOutField, shootOut1Field, shootOut2Field, forfeitedField, statusField}

	fieldsOf = map[layout]layoutFields{
		sidesLayout: {
			who:     []field{player1Field, player2Field},
			outcome: slices.Concat([]field{score1Field, score2Field}, verdictFields, setFields),
			details: slices.Concat(twoSidedDetails, []field{partnerField, homeField}),
		},
		winnersLayout: {
			who:     []field{winnerField, loserField},
			details: slices.Concat(twoSidedDetails, setFields, []field{winnerScoreField, loserScoreField, resultField}),
		},
		listedLayout: {who: []field{playerField, scoreField, placeField, winnerField}},
		seatsLayout: {
			who:     []field{matchField, playerField},
			outcome: []field{placeField, scoreField, winnerField},
			details: []field{
				surnameField, teamField, monopoliesField, eliminatedField, seatTagField, setScoresField, shootOutField, forfeitedField,
			},
		},
		playersLayout: {who: []field{scoreField, placeField, ratingField, winnerField}},
		entriesLayout: {who: []field{playerField}, outcome: []field{scoreField}, details: []field{surnameField, seatTagField}},
		holdingsLayout: {
			who: []field{playerField, discordField}, details: []field{surnameField, ratingField, xpField, levelField, balanceField},
		},
	}
)

func (l layout) hasTwoSides() bool { return l == sidesLayout || l == winnersLayout }

func (l layout) uses(f field) bool {
	own := fieldsOf[l]
	return slices.Contains(slices.Concat(own.who, own.outcome, own.details, commonFields), f)
}

// takesSeveral is true of the fields whose columns add up, and are no rivals.
func (l layout) takesSeveral(f field) bool {
	switch f {
	case scoreField, placeField, ratingField, playerField:
		return l == listedLayout || l == playersLayout
	case player1Field, player2Field, partnerField, resultField, result2Field, winnerField, loserField:
		return l.hasTwoSides()
	default:
		return slices.Contains(setFields, f) || slices.Contains([]field{noteField, tagField, seatTagField, statusField, orderField}, f)
	}
}
