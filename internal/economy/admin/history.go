package admin

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/payout"
)

// history gives the seats that would have earned since a time, in the order played.
func history(tx *db.Tx, a community.Access, s currency.Settings, since time.Time) (seats []payout.Seat, err error) {
	regulars, err := db.Column[id.Player](tx,
		`SELECT player_id FROM members JOIN players ON id = player_id WHERE community_id = $1 AND regular`, a.ID)
	if err != nil {
		return nil, err
	}
	barred := slices.Concat(regulars, s.ExcludedMembers)
	boards, err := board.All(tx, a)
	if err != nil {
		return nil, err
	}
	for _, b := range boards {
		if b.Type.Gallery() || slices.Contains(s.ExcludedBoards, b.ID) {
			continue
		}
		positions := ranking{lowestWins: b.Rules().LowestWins, values: map[id.Player]float64{}}
		err := result.EachLatest(tx, b.Board, since, MaxResults, func(r *result.Result) {
			for i, seat := range r.Seats {
				if !slices.Contains(barred, seat.Player.ID) && !match.IsForfeit(r.Seats) {
					seats = append(seats, seatOf(b.Board, r, i, &positions))
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(seats, func(x, y payout.Seat) int { return x.At.Compare(y.At) })
	return seats, nil
}

func seatOf(b board.Board, r *result.Result, i int, l *ranking) payout.Seat {
	own := r.Seats[i]
	seat := payout.Seat{At: r.At, Player: int64(own.Player.ID), Won: r.Outcome(own) == match.Won}
	if !b.Type.Versus() {
		seat.Performance, seat.Rivals = l.update(own.Player.ID, r.Settlement().Seats[i].After), []int64{-int64(b.ID)}
		return seat
	}
	seat.Performance = r.VersusPerformance(b, i)
	for _, other := range r.Seats {
		if other.Side != own.Side {
			seat.Rivals = append(seat.Rivals, int64(other.Player.ID))
		}
	}
	return seat
}

// A ranking gives positions among the players met so far, which is as near as a
// forecast comes without replaying the board.
type ranking struct {
	lowestWins bool
	values     map[id.Player]float64
	// order holds the values, negated where need be so that the best is first.
	order []float64
}

func (l *ranking) update(player id.Player, value float64) payout.Performance {
	if !l.lowestWins {
		value = -value
	}
	if old, stands := l.values[player]; stands {
		i, _ := slices.BinarySearch(l.order, old)
		l.order = slices.Delete(l.order, i, i+1)
	}
	above, _ := slices.BinarySearch(l.order, value)
	l.values[player], l.order = value, slices.Insert(l.order, above, value)
	return payout.Performance{Position: above + 1, Players: len(l.order)}
}
