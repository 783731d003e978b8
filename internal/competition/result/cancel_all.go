package result

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// CancelAllTask ends a player's results, which have been taken out of the standings.
var CancelAllTask = task.NewKind[cancelAll]("result.cancel_all")

type cancelAll struct{ playerCursor }

// CancelAll ends every result in which a player sat on a community's boards, and counts them.
func CancelAll(tx *db.Tx, a community.Access, boards []*board.Locked, player id.Player) (count int, err error) {
	if err := a.Require(community.Moderate); err != nil {
		return 0, err
	}
	first := map[id.Board]time.Time{}
	err = db.Each(tx, (*seated).fields, func(s seated) {
		if !slices.ContainsFunc(boards, func(b *board.Locked) bool { return s.standsOrWaits(b.Board) }) {
			return
		}
		count++
		if at, found := first[s.board]; s.status == Approved && (!found || s.At.Before(at)) {
			first[s.board] = s.At
		}
	}, selectSeated+`seats s CROSS JOIN results r WHERE s.player_id = $1 AND r.id = s.result_id`, player)
	if err != nil {
		return 0, err
	}
	for _, b := range boards {
		from, played := first[b.ID]
		if !played {
			continue
		}
		if err := b.EraseResultsOf(tx, player, from); err != nil {
			return 0, err
		}
		if err := b.NotifyRatingChanges(tx, i18n.M("rating.cause.result"), player); err != nil {
			return 0, err
		}
	}
	return count, CancelAllTask.Start(tx, a, &cancelAll{playerCursor{Player: player}})
}

func (t *cancelAll) Step(tx *db.Tx, a community.Access) (bool, error) {
	return t.eachResult(tx, a, func(b board.View, s seated) error {
		if !s.standsOrWaits(b.Board) {
			return nil
		}
		r, err := loadOne(tx, s.id)
		if err != nil {
			return err
		}
		if err := fixture.Detach(tx, r.ID); err != nil {
			return err
		}
		// Nobody else changes the board while its community has a task.
		return end(tx, &board.Locked{View: b}, r, "", "", "result_cancelled")
	})
}
