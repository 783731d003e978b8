package sheet

import (
	"slices"
)

// A field is what a column holds.
type field int

const (
	ignored field = iota
	dateField
	timeField
	neutralField
	noteField
	winnerField
	loserField
	winnerScoreField
	loserScoreField
	drawField
	player1Field
	player2Field
	score1Field
	score2Field
	resultField
	setField
	setScore1Field
	setScore2Field
	matchField
	playerField
	placeField
	scoreField
	teamField
	monopoliesField
	eliminatedField
	ratingField
	xpField
	levelField
	balanceField
	discordField
	tagField
	seatTagField
	setScoresField
	shootOutField
	forfeitedField
	result2Field
	shootOut1Field
	shootOut2Field
	statusField
	orderField
	surnameField
	homeField
	partnerField

	// These are only ever guessed, and are settled before a layout is read.
	durationField
	player3Field
	result1Field
	fieldCount
)

var fieldNames = [...]string{
	ignored: "ignore", dateField: "date", timeField: "time", neutralField: "neutral", noteField: "note",
	winnerField: "winner", loserField: "loser", winnerScoreField: "winner_score", loserScoreField: "loser_score", drawField: "draw",
	player1Field: "player1", player2Field: "player2", score1Field: "score1", score2Field: "score2", resultField: "result",
	setField: "set", setScore1Field: "set_score1", setScore2Field: "set_score2",
	matchField: "match", playerField: "player", placeField: "place", scoreField: "score", teamField: "team",
	monopoliesField: "monopolies", eliminatedField: "eliminated", ratingField: "rating",
	xpField: "xp", levelField: "level", balanceField: "balance", discordField: "discord_id",
	tagField: "tag", seatTagField: "seat_tag", setScoresField: "set_scores", shootOutField: "shootout", forfeitedField: "forfeited",
	result2Field: "result2", shootOut1Field: "shootout1", shootOut2Field: "shootout2", statusField: "status", orderField: "order",
	surnameField: "surname", homeField: "home", partnerField: "partner",
}

// Fields lists what a [Mapping] can give to a column.
func Fields() []string { return slices.Clone(fieldNames[:]) }

// isSide is true of the fields that can have a column for each teammate.
func (f field) isSide() bool {
	return f == player1Field || f == player2Field || f == winnerField || f == loserField
}

// opposite is the field that says the same of the other side.
func (f field) opposite() field {
	return map[field]field{
		player1Field: player2Field, player2Field: player1Field, winnerField: loserField, loserField: winnerField,
		resultField: result2Field, result2Field: resultField, score1Field: score2Field, score2Field: score1Field,
	}[f]
}

// columns holds the columns of each field, from 0.
type columns [fieldCount][]int

// given has columns for one field.
func given(f field, some ...int) (c columns) {
	c[f] = some
	return c
}

// only keeps the columns of some fields.
func (c *columns) only(fields ...field) *columns {
	var kept columns
	for _, f := range fields {
		kept[f] = c[f]
	}
	return &kept
}

func (c *columns) all() []int { return slices.Concat(c[:]...) }

// has reports whether every one of the fields has a column.
func (c *columns) has(fields ...field) bool {
	return !slices.ContainsFunc(fields, func(f field) bool { return len(c[f]) == 0 })
}

// hasAny reports whether some one of the fields has a column.
func (c *columns) hasAny(fields ...field) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return len(c[f]) > 0 })
}

// of is a field's column, or -1.
func (c *columns) of(f field) int {
	if len(c[f]) == 0 {
		return -1
	}
	return c[f][0]
}

func (c *columns) holds(column int) bool {
	return slices.ContainsFunc(c[:], func(taken []int) bool { return slices.Contains(taken, column) })
}

// fallBack gives a field that has no column those of another.
func (c *columns) fallBack(f, other field) {
	if !c.has(f) {
		c[f], c[other] = c[other], nil
	}
}

// sides lists the columns that name the players of two sides, if there are any.
func (c *columns) sides() []int {
	if c.has(player2Field) {
		return slices.Concat(c[player1Field], c[partnerField], c[player2Field])
	}
	if c.has(winnerField, loserField) {
		return slices.Concat(c[winnerField], c[loserField])
	}
	return nil
}
