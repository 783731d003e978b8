package pickup

import (
	"slices"

	"github.com/placar/placar/internal/rules/score"
)

// An Outcome is what someone says of a game. Its lists are in the order of the sides. It is stored as JSON.
type Outcome struct {
	Places   []int         `json:"places,omitempty"`
	Scores   []score.Score `json:"scores,omitempty"`
	Sets     string        `json:"sets,omitempty"`
	ShootOut string        `json:"shootout,omitempty"`
	// Cancel says that there is no result.
	Cancel bool `json:"cancel,omitempty"`
}

// HasScore reports whether it says more than the places.
func (o Outcome) HasScore() bool { return len(o.Scores) > 0 || o.Sets != "" }

// Equal reports whether two outcomes say the same.
func (o Outcome) Equal(other Outcome) bool {
	return o.samePlaces(other) && slices.Equal(o.Scores, other.Scores) && o.Sets == other.Sets && o.ShootOut == other.ShootOut
}

func (o Outcome) samePlaces(other Outcome) bool {
	return o.Cancel == other.Cancel && slices.Equal(o.Places, other.Places)
}

// A Ballot is one player's side, from one, and their vote, which is nil until they give one.
type Ballot struct {
	Side int
	Vote *Outcome
}

// A Verdict is where a vote stands.
type Verdict int

// The verdicts.
const (
	Open   Verdict = iota
	Agreed         // by more than half of the players, with every side among them; to cancel, by more than half
	Split          // those who have not voted could no longer bring an agreement
)

// Tally counts votes. Players who agree on the places but not on the scores agree on a result
// without scores, unless it needs them. So nobody is held to a score that they did not give.
func Tally(ballots []Ballot, sides int, needsScores bool) (Outcome, Verdict) {
	carries := func(o Outcome, same func(Outcome, Outcome) bool, withSilent bool) bool {
		count, among := 0, map[int]bool{}
		for _, b := range ballots {
			if b.Vote == nil && withSilent || b.Vote != nil && same(o, *b.Vote) {
				count, among[b.Side] = count+1, true
			}
		}
		return 2*count > len(ballots) && (o.Cancel || len(among) == sides)
	}
	loosely := Outcome.samePlaces
	if needsScores {
		loosely = Outcome.Equal
	}
	votes := []Outcome{{Cancel: true}}
	for _, b := range ballots {
		if b.Vote != nil {
			votes = append(votes, *b.Vote)
		}
	}
	if i := slices.IndexFunc(votes, func(o Outcome) bool { return carries(o, Outcome.Equal, false) }); i >= 0 {
		return votes[i], Agreed
	}
	if i := slices.IndexFunc(votes, func(o Outcome) bool { return carries(o, loosely, false) }); i >= 0 {
		return Outcome{Places: votes[i].Places}, Agreed
	}
	if slices.ContainsFunc(votes, func(o Outcome) bool { return carries(o, loosely, true) }) {
		return Outcome{}, Open
	}
	return Outcome{}, Split
}
