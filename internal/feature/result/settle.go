package result

import (
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// settle gives the present revision of an approved result all its effects, in
// the caller's transaction. The settlement's key refuses a second time.
func settle(tx *db.Tx, b *board.Locked, r *Result) error {
	s := Settlement{Revision: r.Revision, Settled: Deed{tx.Now(), b.Access.Actor.Sign()}}

	entry, err := entryOf(tx, b.Board, r)
	if err != nil {
		return err
	}
	err = b.Record(tx, []board.Entry{entry}, func(_ int, steps []standing.Step) error {
		s.Arithmetic = arithmeticOf(b.Board, r, steps)
		return nil
	})
	if err != nil {
		return err
	}

	r.Settlements = append(r.Settlements, s)
	return insertSettlements(tx, settlementRow{r.ID, s})
}

// reverse undoes what the latest settlements of results did. It takes several
// so that history is replayed once.
func reverse(tx *db.Tx, b *board.Locked, results ...*Result) error {
	reversed := Deed{tx.Now(), b.Access.Actor.Sign()}
	moments := make([]standing.Moment, len(results))
	for i, r := range results {
		s := r.Settlement()
		s.Reversed, moments[i] = reversed, r.Moment
		err := tx.Exec(`INSERT INTO reversals (result_id, revision, at, actor_id, actor_name) VALUES ($1, $2, $3, $4, $5)`,
			r.ID, s.Revision, reversed.At, db.Null(&reversed.By.Player), reversed.By.Through)
		if err != nil {
			return err
		}
	}
	return b.Erase(tx, moments...)
}

// entryOf is a result as its board's history holds it.
func entryOf(tx *db.Tx, b board.Board, r *Result) (entry board.Entry, err error) {
	entry = board.Entry{Game: standing.Game{Moment: r.Moment, Neutral: r.Neutral}, Result: r.ID, Players: r.players()}
	entry.Seats = make([]standing.Seat, len(r.Seats))
	for i, seat := range r.Seats {
		entry.Seats[i].Finish = seat.Finish
	}
	if b.Type == standing.Image {
		entry.Seats[0], err = tally(tx, r.ID)
	}
	return entry, err
}
