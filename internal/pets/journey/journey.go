// Package journey keeps how far each player has come through the stages of rules/journeystage, and fights them.
package journey

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/journeystage"
)

// Service holds the operations on journeys.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Progress has the stars of each stage that a player has won, in order.
type Progress []int

// Next is the first stage that has not been won, or zero after the last.
func (p Progress) Next() journeystage.Number {
	return journeystage.Number((len(p) + 1) % (journeystage.Count + 1))
}

// Open reports whether a stage can be fought.
func (p Progress) Open(n journeystage.Number) bool { return int(n) <= len(p)+1 }

// Stars is zero for a stage that has not been won.
func (p Progress) Stars(n journeystage.Number) int {
	if int(n) > len(p) {
		return 0
	}
	return p[n-1]
}

// AllStars is their sum.
func (p Progress) AllStars() (sum int) {
	for _, stars := range p {
		sum += stars
	}
	return sum
}

func progressOf(tx *db.Tx, who id.Player) (Progress, error) {
	return db.Column[int](tx, `SELECT stars FROM journey_stages WHERE player_id = $1 AND stars > 0 ORDER BY stage`, who)
}

// Progress reads the actor's.
func (s *Service) Progress(ctx context.Context, by actor.Actor) (Progress, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Progress, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return nil, err
		}
		return progressOf(tx, by.Player)
	})
}

// A View is a stage as a player finds it.
type View struct {
	journeystage.Stage
	Stars int
	// Roster is what is lent, and then what is the player's own.
	Roster collection.Roster
	// Team is the last that they tried there, or else the stage's default.
	Team battle.Team
}

// Stage reads one that is open to the actor.
func (s *Service) Stage(ctx context.Context, by actor.Actor, n journeystage.Number) (View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (View, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return View{}, err
		}
		return view(tx, by.Player, n)
	})
}

func view(tx *db.Tx, who id.Player, n journeystage.Number) (v View, err error) {
	progress, err := progressOf(tx, who)
	if err := cmp.Or(err, n.Check()); err != nil {
		return v, err
	}
	if !progress.Open(n) {
		return v, apperr.Conflict("stage_locked").Int("Next", int(progress.Next()))
	}
	v.Stage, v.Stars = n.Stage(), progress.Stars(n)
	if v.Roster, err = collection.RosterOf(tx, who); err != nil {
		return v, err
	}
	lent := battle.TeamOf(v.Lent...)
	v.Roster.Size = v.Size()
	v.Roster.Bews = slices.Concat(lent.Bews, slices.DeleteFunc(v.Roster.Bews, func(f battle.Fighter) bool { return lent.Has(f.ID) }))
	for _, card := range v.LentCards {
		v.Roster.Cards[card]++
	}
	_, err = tx.Row(`SELECT team FROM journey_stages WHERE player_id = $1 AND stage = $2`, who, n).Find(db.JSON(&v.Team))
	if v.Team = v.Roster.Fit(v.Team); len(v.Team.Bews) == 0 {
		v.Team = v.Default()
	}
	return v, err
}

// Fight fights a stage with a team, or with nil the View's. A loss costs nothing, and the first win pays.
func (s *Service) Fight(ctx context.Context, by actor.Actor, n journeystage.Number, team *battle.Team) (duel.Duel, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (d duel.Duel, err error) {
		w, err := collection.Authorize(tx, by)
		if err != nil {
			return d, err
		}
		v, err := view(tx, by.Player, n)
		if err != nil {
			return d, err
		}
		if v.Team, err = v.Roster.Pick(*cmp.Or(team, &v.Team)); err != nil {
			return d, err
		}
		if d, err = play(tx, by.Player, v); err != nil {
			return d, err
		}
		err = tx.Exec(`INSERT INTO journey_stages (player_id, stage, stars, team) VALUES ($1, $2, $3, $4) `+
			db.Replacing("player_id, stage", "stars, team"), by.Player, n, max(v.Stars, d.Sides[0].Stars), db.JSON(new(collection.Bare(v.Team))))
		if err != nil {
			return d, err
		}
		if d.Sides[0].Stars > 0 {
			if err := payWin(tx, w, &d); err != nil {
				return d, err
			}
		}
		return duel.Store(tx, d)
	})
}

// play has a regular stand for the stage's opponent, since a battle is between players.
func play(tx *db.Tx, who id.Player, v View) (duel.Duel, error) {
	if err := duel.RequireRoom(tx, who); err != nil {
		return duel.Duel{}, err
	}
	regulars, err := setup.Regulars(tx)
	if err != nil {
		return duel.Duel{}, err
	}
	d, err := duel.Play(tx, duel.Journey, [2]duel.Duelist{{Player: who, Team: v.Team},
		{Player: regulars[0].Player, Team: v.Foe, Regular: true}})
	d.Sides[0].Stars, d.Sides[1].Stage = v.Stage.Stars(d.Battle), v.Number
	return d, err
}

// stageReward starts the code of a stage's reward.
const stageReward = "journey:"

func payWin(tx *db.Tx, w wallet.Wallet, d *duel.Duel) error {
	n := d.Sides[1].Stage
	first, err := w.Reward(fmt.Sprint(stageReward, n), n.Prize())
	if err != nil {
		return err
	}
	if first {
		d.Sides[0].Rewbs = n.Prize()
	}
	batch, err := xp.NewBatch(tx, xp.Cause{Occasion: ledger.Cause("journey", int64(d.ID))}, tx.Now(), []id.Player{w.Player})
	if err != nil {
		return err
	}
	batch.CountStage(w.Player)
	awards, err := batch.Store()
	for _, award := range awards {
		d.Sides[0].Note(award)
	}
	return err
}
