package board

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/progress"
)

// Preview gives the top of a season as it would be with a source's entries. It stores nothing, and
// the board need not exist. A player of the source who is not a member yet has only their ID filled in.
func (s *Service) Preview(ctx context.Context, tx *db.Tx, v View, source Source, season, limit int) (Standings, error) {
	sv, stored, err := s.indexed(tx, v, season)
	if err != nil {
		return Standings{}, err
	}
	changed, err := sv.changedBy(ctx, tx, source)
	if err != nil {
		return Standings{}, err
	}
	x, rules := stored.clone(stored.version), sv.Rules()
	for _, l := range changed {
		sv.put(x, rules, *l)
	}
	top := Standings{View: v, Season: sv.season, AsOf: sv.asOf, Total: x.order.Len(), Page: pagination.Request{Limit: limit}}
	top.Rows, err = sv.rows(tx, x.positionRange(top.Page))
	return top, err
}

// changedBy gives the season's standings that a source's entries would change.
func (sv seasonView) changedBy(ctx context.Context, tx *db.Tx, source Source) (map[entrant]*listing, error) {
	changed := map[entrant]*listing{}
	if source.Count == 0 {
		return changed, nil
	}
	w := newWalk(sv.Board, change{from: source.Moment(0)}, source)
	for !w.done() {
		if _, err := w.step(tx, sv.Board); err != nil {
			return nil, err
		}
		progress.Report(ctx, w.taken, source.Count)
	}
	rows, err := w.standings(tx, false)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if row.state.Season == sv.season.Number {
			changed[row.entrant] = &listing{standingRow: row, membership: membership{status: community.Active}}
		}
	}
	players := make([]id.Player, 0, len(changed))
	for _, l := range changed {
		players = append(players, l.player)
	}
	return changed, sv.eachMembership(tx, players, func(player id.Player, m membership) { changed[entrant(player)].membership = m })
}
