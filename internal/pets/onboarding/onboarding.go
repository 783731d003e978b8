// Package onboarding leads a new player through the game's first steps. It stores nothing: a step is done once the player has done it.
package onboarding

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// Service holds the guided start.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// A Step is one thing to try. The empty one is none.
type Step string

// The steps.
const (
	Summon Step = "summon"
	Battle Step = "battle"
	Pack   Step = "pack"
	Table  Step = "table"
)

// Steps lists them in order.
func Steps() []Step { return []Step{Summon, Battle, Pack, Table} }

// Name says what to do.
func (s Step) Name() i18n.Message { return i18n.M("onboarding.name." + string(s)) }

// Description says why.
func (s Step) Description() i18n.Message { return i18n.M("onboarding.why." + string(s)) }

// Next is the first step that the actor has not done. There is none for one who has skipped the start.
func (s *Service) Next(ctx context.Context, by actor.Actor) (Step, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Step, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return "", err
		}
		preferences, err := collection.PreferencesOf(tx, by.Player)
		if err != nil || preferences.SkipsStart {
			return "", err
		}
		rated, err := setup.RatingsOn(tx, casual.Board(), by.Player)
		if err != nil {
			return "", err
		}
		done := make([]bool, len(Steps()))
		err = tx.Row(`SELECT EXISTS (SELECT 1 FROM album_bews WHERE player_id = $1),
			EXISTS (SELECT 1 FROM battles WHERE first_id = $1) OR NOT EXISTS (SELECT 1 FROM bews WHERE owner_id = $1),
			EXISTS (SELECT 1 FROM hands WHERE player_id = $1), $2 OR EXISTS (SELECT 1 FROM casual_seats WHERE player_id = $1)`,
			by.Player, len(rated) > 0).Scan(&done[0], &done[1], &done[2], &done[3])
		if next := slices.Index(done, false); next >= 0 {
			return Steps()[next], err
		}
		return "", err
	})
}
