package collection

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
)

// A Run is one go at a minigame. A player has one at a time.
type Run struct {
	ID     id.Run
	Bew    Bew
	Course minigame.Course

	started time.Time
}

// MinigameGain is the most happiness that a minigame would give the bew now. With none, it is played for the score.
func (b Bew) MinigameGain() int {
	if !b.PlaysAt.IsZero() {
		return 0
	}
	return b.Gain(bew.MinigameHappiness)
}

// StartRun lays out a game for one of the actor's bews, in place of any that is under way.
func (s *Service) StartRun(ctx context.Context, by actor.Actor, which bew.ID, game minigame.Game) (Run, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Run, error) {
		p, b, err := AuthorizeWithBew(tx, by, which)
		if err := cmp.Or(err, apperr.CheckChoice("game", game, minigame.Games()...)); err != nil {
			return Run{}, err
		}
		seed := uint32(tx.Roll())
		run := Run{Bew: b, Course: game.Course(uint64(seed))}
		if err := tx.Exec(`DELETE FROM runs WHERE player_id = $1`, p.Player); err != nil {
			return run, err
		}
		if err := tx.Row(`INSERT INTO runs (player_id, bew_id, game, seed, started_at) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
			p.Player, which.String(), game, int64(seed), tx.Now()).Scan(&run.ID); err != nil {
			return run, err
		}
		return run, nil
	})
}

var errRunOver = apperr.Conflict("run_over")

// Run reads the actor's run, for a handler that keeps nothing between moves.
func (s *Service) Run(ctx context.Context, by actor.Actor, run id.Run) (Run, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Run, error) {
		if err := by.RequirePlayer(actor.Rewbs); err != nil {
			return Run{}, err
		}
		return findRun(tx, by.Player, run)
	})
}

func findRun(tx *db.Tx, player id.Player, run id.Run) (found Run, err error) {
	var which bew.ID
	var game minigame.Game
	var seed uint32
	err = tx.Row(`SELECT id, bew_id, game, seed, started_at FROM runs WHERE id = $1 AND player_id = $2 AND started_at >= $3`,
		run, player, tx.Now().Add(-minigame.Lifetime)).Scan(&found.ID, db.Text(&which), &game, &seed, &found.started)
	if err != nil {
		return found, db.Missing(err, errRunOver)
	}
	found.Course = game.Course(uint64(seed))
	found.Bew, err = Owned(tx, player, which)
	return found, err
}

// A Score is how a run went.
type Score struct {
	Game        minigame.Game
	Score, Best int
	// Happiness is what the bew gained, which stops at full.
	Happiness int
	Bew       Bew
}

// FinishRun scores the moves of the actor's run, once.
func (s *Service) FinishRun(ctx context.Context, by actor.Actor, run id.Run, moves []minigame.Move) (Score, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (done Score, err error) {
		p, err := Authorize(tx, by)
		if err != nil {
			return done, err
		}
		found, err := findRun(tx, p.Player, run)
		before, which, course := found.Bew, found.Bew.ID, found.Course
		if err != nil {
			return done, err
		}
		if err := tx.Exec(`DELETE FROM runs WHERE id = $1`, run); err != nil {
			return done, err
		}
		if done.Score, err = course.Score(moves, tx.Now().Sub(found.started)); err != nil {
			return done, err
		}
		if err := recordScore(tx, before, course, done.Score); err != nil {
			return done, err
		}
		// A run that gave nothing can be tried again at once.
		if gain := before.Gain(course.Happiness(done.Score)); gain > 0 && before.PlaysAt.IsZero() {
			if err := tx.Exec(`UPDATE bews SET played_at = $2 WHERE id = $1`, which.String(), tx.Now()); err != nil {
				return done, err
			}
			if err := AddHappiness(tx, p.Player, gain, which); err != nil {
				return done, err
			}
		}
		after, err := Find(tx, which)
		return Score{course.Game, done.Score, course.Best, after.Happiness - before.Happiness, after}, err
	})
}
