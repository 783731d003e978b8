package board

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// Position is where a player stands in the season of a time, and of how many,
// with the transaction's own changes. A player whom the filters hide is counted in.
func (s *Service) Position(tx *db.Tx, v View, at time.Time, player id.Player) (position, players int, err error) {
	sv, x, err := s.indexed(tx, v, v.seasonAt(at))
	if err != nil {
		return 0, 0, err
	}
	if listed, ok := x.byEntrant.Get(entrant(player)); ok {
		return x.position(listed.key), x.order.Len(), nil
	}
	rows, err := sv.rows(tx, x.ranked([]entrant{entrant(player)}))
	if err != nil {
		return 0, 0, err
	}
	if len(rows) == 0 { // in a rehearsal, which changes no standing
		return x.order.Len() + 1, x.order.Len() + 1, nil
	}
	return x.position(sv.Rules().Key(rows[0].State)), x.order.Len() + 1, nil
}

// RefreshIndex brings the index of a board's present season up to date. It is only a
// cache, so a failure is nobody's concern.
func (s *Service) RefreshIndex(ctx context.Context, board id.Board) { _ = s.buildIndex(ctx, board, 0) }

func (s *Service) buildIndex(ctx context.Context, board id.Board, season int) error {
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (x *index, err error) {
		v, err := OpenByID(tx, actor.Timer(), board, community.See)
		if err != nil {
			return nil, err
		}
		_, x, err = s.indexed(tx, v, season)
		return x, err
	})
	return err
}
