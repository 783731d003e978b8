package board

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// ratingChanges holds what all the replays of one operation did to ratings of the present season.
// An edit is two replays, of which the second may undo the first.
type ratingChanges map[id.Player]Change

// noteRatingChanges compares standings with the stored ones, which they are about to replace.
func (l *Locked) noteRatingChanges(tx *db.Tx, rows []standingRow) error {
	if !l.Type.Rated() || l.holdsSplits {
		return nil
	}
	if l.ratingChanges == nil {
		l.ratingChanges = ratingChanges{}
	}
	season := l.seasonAt(tx.Now())
	var first []id.Player
	for _, row := range rows {
		if row.state.Season != season {
			continue
		}
		move, known := l.ratingChanges[row.player]
		if !known {
			first = append(first, row.player)
		}
		l.ratingChanges[row.player] = Change{move.Before, row.state.Rating}
	}
	return db.Each(tx, func(r *standingRow) []any { return []any{&r.player, &r.state.Rating} }, func(r standingRow) {
		l.ratingChanges[r.player] = Change{r.state.Rating, l.ratingChanges[r.player].After}
	}, `SELECT player_id, rating FROM standings WHERE board_id = $1 AND season = $2 AND entrant_id = ANY($3)`,
		l.ID, season, db.List(first))
}

// A ratingNotice holds the arguments of NotifyRatingChanges until an edition's standings are in place.
type ratingNotice struct {
	Cause i18n.Message
	Told  []id.Player
}

// NotifyRatingChanges gives the cause to each player whose rating the operation has
// visibly changed, except those who hear of it in another notice.
func (l *Locked) NotifyRatingChanges(tx *db.Tx, cause i18n.Message, told ...id.Player) error {
	for _, f := range l.followers {
		if err := f.NotifyRatingChanges(tx, cause, told...); err != nil {
			return err
		}
	}
	if p := db.Attached[plan](tx); p != nil && p.boards[l.ID] != nil {
		p.boards[l.ID].notice = ratingNotice{cause, append(p.boards[l.ID].notice.Told, told...)}
		return nil
	}
	maps.DeleteFunc(l.ratingChanges, func(player id.Player, move Change) bool {
		return slices.Contains(told, player) || l.Show(i18n.English, move.Before) == l.Show(i18n.English, move.After)
	})
	moved := slices.Sorted(maps.Keys(l.ratingChanges))
	if l.ratingChanges = nil; len(moved) == 0 {
		return nil
	}
	event := notification.Event{Kind: notification.RatingReplayed, Community: l.Community, Detail: l.Name}
	return notification.Send(tx, event.Nest("Cause", cause), l.Access.Actor.Player, moved...)
}

// SeasonNoticeTask tells those who stood in a season of a rated board that they start the next with another rating.
var SeasonNoticeTask = task.NewKind[seasonNotices]("board.season_ended")

type seasonNotices struct {
	Board     id.Board
	BoardName string
	Season    int
	After     id.Player
}

func (l *Locked) notifySeasonEnded(tx *db.Tx, season int) error {
	if !l.Type.Rated() {
		return nil
	}
	return afterReplay(tx, func(tx *db.Tx) error {
		return SeasonNoticeTask.Start(tx, l.Access, &seasonNotices{Board: l.ID, BoardName: l.Name, Season: season})
	})
}

func (t *seasonNotices) Step(tx *db.Tx, a community.Access) (bool, error) {
	limit := max(1, tx.ChunkRows()/4)
	players, err := db.Column[id.Player](tx, `
		SELECT entrant_id FROM standings WHERE board_id = $1 AND season = $2 AND entrant_id > $3 AND reached_at IS NOT NULL
		ORDER BY entrant_id LIMIT $4`, t.Board, t.Season, t.After, limit)
	if err != nil || len(players) == 0 {
		return true, err
	}
	t.After = players[len(players)-1]
	event := notification.Event{Kind: notification.BoardSeasonEnded, Community: a.ID, Detail: t.BoardName}
	return len(players) < limit, notification.Send(tx, event.Int("Season", t.Season), a.Actor.Player, players...)
}
