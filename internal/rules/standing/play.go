package standing

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
)

func ratingOf(s State) float64 { return s.Rating }

// ratingKey puts settled ratings before provisional ones, so that one lucky game tops no board.
func ratingKey(r Rules, s State) Key {
	if r.Provisional(s) {
		return Key{0, fixed(s.Rating)}
	}
	return Key{1, fixed(s.Rating)}
}

func points(s State) float64 { return s.Points.Float() }

func pointsKey(r Rules, s State) Key {
	if r.LowestWins {
		return Key{-int64(s.Points)}
	}
	return Key{int64(s.Points)}
}

func playRated(r Rules, game Game, steps []Step) error {
	if match.IsForfeit(game.Seats) {
		return onlyCount(r, game, steps)
	}
	rated := rating.Game{Sides: make([]rating.Side, match.Sides(game.Seats)), Neutral: game.Neutral, Scored: true}
	for i, seat := range game.Seats {
		side := &rated.Sides[seat.Side]
		side.Skills, side.Place = append(side.Skills, steps[i].Before.Skill), seat.Place
		if seat.Score == nil {
			rated.Scored = false
		} else {
			side.Score = seat.Score.Float()
		}
	}
	updates := r.Rating.Rate(rated)
	for i, seat := range game.Seats {
		update, step := &updates[seat.Side], &steps[i]
		step.Expected, step.Actual, step.Multiplier = update.Expected, update.Actual, update.Multiplier
		step.After.Skill, update.After = update.After[0], update.After[1:]
		step.After.Played++
	}
	return nil
}

func playLeague(r Rules, game Game, steps []Step) error {
	last := match.Last(game.Seats)
	for i, seat := range game.Seats {
		after := &steps[i].After
		after.Played++
		scored, conceded := r.scoresOf(game, seat)
		err := cmp.Or(
			add(&after.Points, r.Table.For(match.Decide(seat.Place, last))),
			add(&after.Scored, scored),
			add(&after.Conceded, conceded))
		if err != nil {
			return err
		}
	}
	return nil
}

// scoresOf gives those of a seat's side and of the other. If neither side came, each has lost by the score of a forfeit.
func (r Rules) scoresOf(game Game, seat Seat) (scored, conceded score.Score) {
	switch {
	case !match.IsForfeit(game.Seats):
		other := slices.IndexFunc(game.Seats, func(s Seat) bool { return s.Side != seat.Side })
		return *seat.Score, *game.Seats[other].Score
	case seat.Forfeited == r.LowestWins:
		return r.ForfeitScore, 0
	default:
		return 0, r.ForfeitScore
	}
}

// For is the table points for an outcome.
func (t Table) For(outcome match.Outcome) score.Score {
	switch outcome {
	case match.Won:
		return t.Win
	case match.Drawn:
		return t.Draw
	default:
		return t.Loss
	}
}

func playSum(_ Rules, game Game, steps []Step) error {
	for i, seat := range game.Seats {
		steps[i].After.Played++
		if err := add(&steps[i].After.Points, *seat.Score); err != nil {
			return err
		}
	}
	return nil
}

func add(total *score.Score, more score.Score) (err error) {
	*total, err = total.Add(more)
	return err
}

func playBest(r Rules, game Game, steps []Step) error {
	for i, seat := range game.Seats {
		after := &steps[i].After
		if after.Played == 0 || (*seat.Score < after.Points) == r.LowestWins {
			after.Points = *seat.Score
		}
		after.Played++
	}
	return nil
}

func playPicture(_ Rules, game Game, steps []Step) error {
	steps[0].After.Points, steps[0].After.Played = *game.Seats[0].Score, game.Seats[0].Votes
	return nil
}

// Every picture starts as if it had these votes, so that one 10 does not beat
// fifty 9s. The prior is fixed, so that a vote moves only its own picture.
const (
	PriorVotes = 5
	PriorStars = 5.5
)

func stars(s State) float64 {
	return (PriorVotes*PriorStars + s.Points.Float()) / float64(PriorVotes+s.Played)
}

func starsKey(_ Rules, s State) Key { return Key{fixed(stars(s))} }
