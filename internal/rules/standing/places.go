package standing

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// PlacePoints is what each place earns, from the first on. Later ones earn nothing.
type PlacePoints []score.Score

// For is what a seat earns. Tied sides share the mean of the places that they cover, to the nearest thousandth.
func (p PlacePoints) For(seats []match.Finish, seat int) score.Score {
	place, tied := seats[seat].Place, map[int]bool{}
	for _, other := range seats {
		if other.Place == place {
			tied[other.Side] = true
		}
	}
	var sum score.Score
	for _, points := range p[min(len(p), place-1):min(len(p), place-1+len(tied))] {
		sum += points
	}
	return score.Score(math.Round(float64(sum) / float64(len(tied))))
}

func playPlaces(r Rules, game Game, steps []Step) error {
	finishes := make([]match.Finish, len(game.Seats))
	for i, seat := range game.Seats {
		finishes[i] = seat.Finish
	}
	for i := range game.Seats {
		after, gained := &steps[i].After, r.Places.For(finishes, i)
		if after.Played++; r.BestResults > 0 {
			after.Counted, gained = after.Counted.with(gained, r.BestResults)
		}
		if err := add(&after.Points, gained); err != nil {
			return err
		}
	}
	return nil
}

// placesKey puts more wins first among equal totals, as races do.
func placesKey(_ Rules, s State) Key { return Key{int64(s.Points), int64(s.Won)} }

// Counted is the points of an entrant's best results, in thousandths and the lowest first. It is text so that a State stays comparable.
type Counted string

// with takes in one more result, keeps the best few, and says by how much their sum has risen.
func (c Counted) with(points score.Score, keep int) (Counted, score.Score) {
	all := []int64{int64(points)}
	for field := range strings.FieldsSeq(string(c)) {
		earlier, _ := strconv.ParseInt(field, 10, 64) // the audit finds one that is not a number
		all = append(all, earlier)
	}
	if slices.Sort(all); len(all) > keep {
		points, all = points-score.Score(all[0]), all[1:]
	}
	return Counted(strings.Trim(fmt.Sprint(all), "[]")), points
}

// onlyCount is for a game that changes nothing but its players' records.
func onlyCount(_ Rules, _ Game, steps []Step) error {
	for i := range steps {
		steps[i].After.Played++
	}
	return nil
}

func wins(s State) float64 { return float64(s.Won) }

func winsKey(_ Rules, s State) Key { return Key{int64(s.Won)} }
