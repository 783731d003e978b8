package collection

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/rules/period"
)

// MinigameRows is how many of a minigame's weekly board are read.
const MinigameRows = 10

// recordScore keeps a run's score if it is its player's best of the week. Any score at all is care.
func recordScore(tx *db.Tx, b Bew, course minigame.Course, score int) error {
	if score == 0 {
		return nil
	}
	err := tx.Exec(`
		INSERT INTO minigame_scores (week, game, player_id, percent, at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (week, game, player_id) DO UPDATE SET percent = $4, at = $5 WHERE minigame_scores.percent < $4`,
		period.UTCDayOf(tx.Now()).Monday(), course.Game, b.Owner, 100*score/course.Best, tx.Now())
	if err != nil {
		return err
	}
	return countCare(tx, b.ID)
}

// A MinigameRow is a player's best score of the week, as a percentage of a perfect one, since courses differ.
type MinigameRow struct {
	// Position is shared by equal scores.
	Position int
	Nickname string
	Percent  int
}

// MinigameBoard reads the top of a minigame's board for this week, and after it the actor's row if that is lower. It is public.
func (s *Service) MinigameBoard(ctx context.Context, by actor.Actor, game minigame.Game) ([]MinigameRow, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]MinigameRow, error) {
		if err := cmp.Or(wallet.RequireOn(tx), apperr.CheckChoice("game", game, minigame.Games()...)); err != nil {
			return nil, err
		}
		return db.All(tx, func(r *MinigameRow) []any { return []any{&r.Position, &r.Nickname, &r.Percent} }, `
			SELECT place, nickname, percent FROM (
				SELECT p.id, p.nickname, s.percent, RANK() OVER (ORDER BY s.percent DESC) AS place,
					ROW_NUMBER() OVER (ORDER BY s.percent DESC, s.at, p.id) AS line
				FROM minigame_scores s JOIN players p ON p.id = s.player_id WHERE s.week = $1 AND s.game = $2 AND NOT p.suspended) ranked
			WHERE line <= $3 OR id = $4 ORDER BY line`, period.UTCDayOf(tx.Now()).Monday(), game, MinigameRows, by.Player)
	})
}

func mergeScores(tx *db.Tx, from, into id.Player) error {
	return tx.Exec(`
		INSERT INTO minigame_scores (week, game, player_id, percent, at) SELECT week, game, $2, percent, at FROM minigame_scores
		WHERE player_id = $1 ON CONFLICT (week, game, player_id) DO UPDATE SET percent = excluded.percent, at = excluded.at
		WHERE minigame_scores.percent < excluded.percent`, from, into)
}
