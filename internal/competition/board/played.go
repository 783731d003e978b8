package board

import (
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

// A PlayedSeat is one player's part in a game, as history has it now.
type PlayedSeat struct {
	Player       id.Player
	Place        int
	RatingBefore float64
	After        rating.Skill
}

// maxSeatsBetween is more than a day of play in a room can have.
const maxSeatsBetween = 10_000

// GamesBetween gives the results of a short time, both ends included, each as its seats.
func (b Board) GamesBetween(tx *db.Tx, from, until time.Time) (games [][]PlayedSeat, err error) {
	var last standing.Moment
	for _, s := range b.spans(standing.Moment{At: from}) {
		db.Queue(tx, (*line).fields, func(l line) {
			if games == nil || l.Moment != last {
				games, last = append(games, nil), l.Moment
			}
			games[len(games)-1] = append(games[len(games)-1], PlayedSeat{l.player, l.Place, l.ratingBefore, l.state.Skill})
		}, `SELECT `+lineColumns+inSpan+`AND played_at BETWEEN $4 AND $5 AND result_id IS NOT NULL `+inOrder+`LIMIT $6`,
			b.ID, s.edition, s.until.At, from, until, maxSeatsBetween)
	}
	err = tx.Flush()
	return games, err
}
