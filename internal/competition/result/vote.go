package result

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// MaxStars is the best vote; the worst is one.
const MaxStars = 10

// Votes are what members make of a picture.
type Votes struct {
	Count, Stars int
	// Own is the reader's vote, or zero.
	Own int
}

// Mean is the picture's standing: the Bayesian mean of its votes.
func (v Votes) Mean() float64 {
	return standing.Rules{Type: standing.Image}.Value(standing.State{Points: score.Score(v.Stars) * score.One, Played: v.Count})
}

// votesOf leaves out the vote of someone whom an edit or a merge has since made the owner.
func votesOf(tx *db.Tx, result id.Result, reader id.Player) (*Votes, error) {
	v := &Votes{}
	return v, tx.Row(`
		SELECT COUNT(*), COALESCE(SUM(stars), 0), COALESCE(SUM(stars) FILTER (WHERE player_id = $2), 0)
		FROM votes WHERE result_id = $1 AND player_id NOT IN (SELECT player_id FROM seats WHERE result_id = $1)`,
		result, reader).Scan(&v.Count, &v.Stars, &v.Own)
}

// votesAsSeat is a picture's seat in history.
func votesAsSeat(tx *db.Tx, result id.Result) (seat standing.Seat, err error) {
	votes, err := votesOf(tx, result, 0)
	seat.Score, seat.Votes = new(score.Score(votes.Stars)*score.One), votes.Count
	return seat, err
}

// Vote rates another member's picture, in place of the actor's earlier vote.
func (s *Service) Vote(ctx context.Context, by actor.Actor, result id.Result, stars int) (Receipt, error) {
	return s.decide(ctx, by, Decision{Result: result}, func(tx *db.Tx, b *board.Locked, r *Result) error {
		if err := cmp.Or(r.allow(b.View, Vote), apperr.CheckRange("stars", stars, 1, MaxStars)); err != nil {
			return err
		}
		err := tx.Exec(`INSERT INTO votes (result_id, player_id, stars) VALUES ($1, $2, $3) `+
			db.Replacing("result_id, player_id", "stars"),
			r.ID, by.Player, stars)
		if err != nil {
			return err
		}
		return recount(tx, b, r)
	})
}

// recount brings an approved picture's standing in line with its votes.
func recount(tx *db.Tx, b *board.Locked, r *Result) error {
	entry, err := entryOf(tx, b.Board, r)
	if err != nil {
		return err
	}
	if err := b.Erase(tx, entry); err != nil {
		return err
	}
	return board.Record(tx, board.Addition{Board: b, Entries: []board.Entry{entry}})
}

// OwnVotes gives the actor's votes on pictures, for a gallery to show.
func (s *Service) OwnVotes(ctx context.Context, by actor.Actor, results []id.Result) (map[id.Result]int, error) {
	type vote struct {
		result id.Result
		stars  int
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) (map[id.Result]int, error) {
		own := map[id.Result]int{}
		return own, db.Each(tx, func(v *vote) []any { return []any{&v.result, &v.stars} }, func(v vote) { own[v.result] = v.stars },
			`SELECT result_id, stars FROM votes WHERE player_id = $1 AND result_id = ANY($2)`, by.Player, db.List(results))
	})
}
