// Package field names what a column of results can hold, and knows the usual headers of each.
package field

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/notation"
)

// A Field is what a column holds.
type Field int

// The fields that a user can give to a column.
const (
	Ignored Field = iota
	Date
	Time
	Neutral
	Note
	Winner
	Loser
	WinnerScore
	LoserScore
	Draw
	Player1
	Player2
	Score1
	Score2
	Result
	Set
	SetScore1
	SetScore2
	Match
	Player
	Place
	Score
	Team
	Monopolies
	Eliminated
	Rating
	XP
	Level
	Balance
	Discord
	Tag
	SeatTag
	SetScores
	ShootOut
	Forfeited
	Result2
	ShootOut1
	ShootOut2
	Status
	Order
	Surname
	Home
	Partner
	ScorePart
	RunningTotal

	// Duration and Result1 are only what a header suggests. Each becomes another field, or none, once the layout is known.
	Duration
	Result1

	// Count is how many fields there are.
	Count
)

var names = [...]string{
	Ignored: "ignore", Date: "date", Time: "time", Neutral: "neutral", Note: "note",
	Winner: "winner", Loser: "loser", WinnerScore: "winner_score", LoserScore: "loser_score", Draw: "draw",
	Player1: "player1", Player2: "player2", Score1: "score1", Score2: "score2", Result: "result",
	Set: "set", SetScore1: "set_score1", SetScore2: "set_score2",
	Match: "match", Player: "player", Place: "place", Score: "score", Team: "team",
	Monopolies: "monopolies", Eliminated: "eliminated", Rating: "rating",
	XP: "xp", Level: "level", Balance: "balance", Discord: "discord_id",
	Tag: "tag", SeatTag: "seat_tag", SetScores: "set_scores", ShootOut: "shootout", Forfeited: "forfeited",
	Result2: "result2", ShootOut1: "shootout1", ShootOut2: "shootout2", Status: "status", Order: "order",
	Surname: "surname", Home: "home", Partner: "partner", ScorePart: "score_part", RunningTotal: "running_total",
}

// Common are the fields that any layout may have.
var Common = []Field{Date, Time, Neutral, Note, Tag, Order}

// The headers of columns that are tags whatever they are called start with these, as an export's do.
const (
	TagPrefix     = "tag:"
	SeatTagPrefix = "seat_tag:"
)

// Names lists those of the fields that a user can give to a column.
func Names() []string { return slices.Clone(names[:]) }

// Parse finds a field by its name.
func Parse(name string) (Field, bool) {
	i := slices.IndexFunc(names[:], func(known string) bool { return notation.Fold(known) == notation.Fold(name) })
	return Field(max(i, 0)), i >= 0
}

// String is a field's name, or empty if it has none.
func (f Field) String() string {
	if int(f) >= len(names) {
		return ""
	}
	return names[f]
}

// IsSide is true of the fields that can have a column for each teammate.
func (f Field) IsSide() bool { return f == Player1 || f == Player2 || f == Winner || f == Loser }

// TellsWhoOrHow is true of the fields that say who played a game, or how it ended.
func (f Field) TellsWhoOrHow() bool {
	return !slices.Contains(Common, f) && !slices.Contains([]Field{Ignored, Draw, Status, Forfeited, SeatTag}, f)
}

// Opposite is the field that says the same of the other side, or else Ignored.
func (f Field) Opposite() Field {
	for _, pair := range [...][2]Field{{Player1, Player2}, {Winner, Loser}, {Result, Result2}, {Score1, Score2}} {
		if i := slices.Index(pair[:], f); i >= 0 {
			return pair[1-i]
		}
	}
	return Ignored
}
