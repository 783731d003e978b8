package board

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// ratingChanges holds what all the replays of one operation did to ratings of the present season.
// An edit is two replays, of which the second may undo the first.
type ratingChanges map[id.Player]Change

// noteRatingChanges compares the final ratings with the stored ones, which they are about to replace.
func (r *replay) noteRatingChanges() error {
	if r.appendsReports || !r.board.Type.Rated() {
		return nil
	}
	season := r.board.seasonAt(r.tx.Now())
	var first []id.Player
	for key, last := range r.finals {
		if key.season != season {
			continue
		}
		move, known := r.ratingChanges[last.player]
		if !known {
			first = append(first, last.player)
		}
		r.ratingChanges[last.player] = Change{move.Before, last.state.Rating}
	}
	type row struct {
		player id.Player
		rating float64
	}
	return db.Each(r.tx, func(s *row) []any { return []any{&s.player, &s.rating} }, func(s row) {
		r.ratingChanges[s.player] = Change{s.rating, r.ratingChanges[s.player].After}
	}, `SELECT player_id, rating FROM standings WHERE board_id = $1 AND season = $2 AND entrant_id = ANY($3)`,
		r.board.ID, season, db.List(first))
}

// NotifyRatingChanges gives the cause to each player whose rating the operation has
// visibly changed, except those who hear of it in another notice.
func (l *Locked) NotifyRatingChanges(tx *db.Tx, cause i18n.Message, told ...id.Player) error {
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

// notifySeasonEnded is for those who stood in a season of a rated board, and so start the next with another rating.
func (l *Locked) notifySeasonEnded(tx *db.Tx, season int) error {
	if !l.Type.Rated() {
		return nil
	}
	players, err := db.Column[id.Player](tx, `
		SELECT player_id FROM standings WHERE board_id = $1 AND season = $2 AND reached_at IS NOT NULL`, l.ID, season)
	if err != nil {
		return err
	}
	event := notification.Event{Kind: notification.BoardSeasonEnded, Community: l.Community, Detail: l.Name}
	return notification.Send(tx, event.Int("Season", season), l.Access.Actor.Player, players...)
}
