package board

import (
	"context"
	"iter"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// Watch yields the board's version whenever it is later than the last one seen, until ctx ends.
func (s *Service) Watch(ctx context.Context, v View, seen int64) iter.Seq[int64] {
	return s.versions.After(ctx, v.ID, seen)
}

func readVersion(tx *db.Tx, board id.Board) (version int64, err error) {
	err = tx.Row(`SELECT version FROM boards WHERE id = $1`, board).Scan(&version)
	return version, err
}
