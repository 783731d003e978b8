package setup

import (
	"cmp"
	"math"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// startRating is that of a player who has no result on a board of the game.
const startRating = 1500

// RatingWindow is how far apart two ratings can be, and still be alike.
const RatingWindow = 150

// Ratings are some players' on one of the game's boards. They leave out those with no result there.
type Ratings map[id.Player]float64

// RatingsOn reads them, even from a board that has not been made yet.
func RatingsOn(tx *db.Tx, ref board.Ref, players ...id.Player) (Ratings, error) {
	type row struct {
		player id.Player
		rating float64
	}
	ratings := Ratings{}
	return ratings, db.Each(tx, func(r *row) []any { return []any{&r.player, &r.rating} }, func(r row) { ratings[r.player] = r.rating }, `
		SELECT s.entrant_id, s.rating FROM communities c JOIN boards b ON b.community_id = c.id JOIN standings s ON s.board_id = b.id
		WHERE c.slug = $1 AND b.slug = $2 AND s.season = 1 AND s.entrant_id = ANY($3) AND s.played > 0`,
		ref.Community, ref.Board, db.List(players))
}

// Alike reports whether two players are within RatingWindow.
func (r Ratings) Alike(a, b id.Player) bool {
	return math.Abs(cmp.Or(r[a], startRating)-cmp.Or(r[b], startRating)) <= RatingWindow
}
