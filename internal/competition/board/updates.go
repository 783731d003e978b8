package board

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
)

// MaxUpdated is how many standings an Update lists as changed. Past it, the reader starts afresh.
const MaxUpdated = 100

// firstUpdateRows is how many standings a reader gets who has none yet.
const firstUpdateRows = 25

// An Update is what has changed in a board's present season since a version. Its View has the version that it reaches.
type Update struct {
	// Standings has the rows that have changed, or after a reset the top of the board.
	Standings
	// Removed are the players whom the board no longer lists.
	Removed []id.Player
	// Reset says that what the reader has is of no more use.
	Reset bool
}

// Empty reports whether the reader need not be told.
func (u Update) Empty() bool { return !u.Reset && len(u.Rows)+len(u.Removed) == 0 }

// Since reads what has changed after a version. Zero is for a reader who has nothing yet.
// Each standing carries the version that last changed it, so any version can be resumed from, on any server.
func (s *Service) Since(ctx context.Context, by actor.Actor, ref Ref, seen int64) (Update, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (u Update, err error) {
		v, err := Open(tx, by, ref, community.See)
		if err != nil {
			return u, err
		}
		sv, x, err := s.indexed(tx, v, 0)
		if err != nil {
			return u, err
		}
		u.Standings = sv.heading(v, x)
		var changed []listing
		if u.Reset = seen <= 0 || seen < v.RulesVersion || seen > v.Version; !u.Reset {
			err = sv.eachListing(tx, sv.season.Number, seen, MaxUpdated+1, func(l listing) { changed = append(changed, l) })
		}
		if err != nil {
			return u, err
		}
		// A player can have several pictures, so their id would not say which row is gone.
		if u.Reset = u.Reset || len(changed) > MaxUpdated || v.Type.Gallery() && len(changed) > 0; u.Reset {
			u.Rows, err = sv.rows(tx, x.positionRange(pagination.Request{Limit: firstUpdateRows}))
			return u, err
		}
		var entrants []entrant
		for _, l := range changed {
			if _, listed := x.byEntrant.Get(l.entrant); listed {
				entrants = append(entrants, l.entrant)
			} else {
				u.Removed = append(u.Removed, l.player)
			}
		}
		u.Rows, err = sv.rows(tx, x.ranked(x.listed(entrants)))
		return u, err
	})
}
