package board

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// Arrivals are a run of arrival numbers, from the first to the last. The zero value holds no entry's.
type Arrivals struct{ First, Last int64 }

// Contains reports whether an arrival is one of them.
func (a Arrivals) Contains(arrival int64) bool { return a.First <= arrival && arrival <= a.Last }

// NewArrival gives the arrival of the one entry that an operation adds.
func (l *Locked) NewArrival(tx *db.Tx) int64 { return db.Stable(tx, "arrival", l.Version) }

// ReserveHidden reserves arrivals for entries that are about to be stored, and hides them.
func ReserveHidden(tx *db.Tx, board id.Board, count int) (a Arrivals, err error) {
	err = tx.Row(`
		UPDATE boards SET hidden_first = version + 1, hidden_last = version + $2, version = version + $2
		WHERE id = $1 RETURNING hidden_first, hidden_last`, board, count).Scan(&a.First, &a.Last)
	return a, err
}

// SetHidden replaces Board.Hidden.
func SetHidden(tx *db.Tx, board id.Board, a Arrivals) error {
	return tx.Exec(`UPDATE boards SET hidden_first = $2, hidden_last = $3 WHERE id = $1`, board, a.First, a.Last)
}
