package collection

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
)

// Preferences are a player's choices about the game. The zero ones are the default.
type Preferences struct {
	// SkipsStart hides the guided start.
	SkipsStart bool
	// KeepsTeams keeps regulars from fielding the player's Casual teams.
	KeepsTeams bool
}

// PreferencesOf reads a player's.
func PreferencesOf(tx *db.Tx, owner id.Player) (p Preferences, err error) {
	_, err = tx.Row(`SELECT skips_start, keeps_teams FROM collectors WHERE player_id = $1`, owner).Find(&p.SkipsStart, &p.KeepsTeams)
	return p, err
}

// Preferences reads the actor's.
func (s *Service) Preferences(ctx context.Context, by actor.Actor) (Preferences, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Preferences, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return Preferences{}, err
		}
		return PreferencesOf(tx, by.Player)
	})
}

// ChangePreferences changes the actor's.
func (s *Service) ChangePreferences(ctx context.Context, by actor.Actor, change func(*Preferences)) (Preferences, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (p Preferences, err error) {
		if _, err := Authorize(tx, by); err != nil {
			return p, err
		}
		if p, err = PreferencesOf(tx, by.Player); err != nil {
			return p, err
		}
		change(&p)
		return p, tx.Exec(`UPDATE collectors SET skips_start = $2, keeps_teams = $3 WHERE player_id = $1`, by.Player, p.SkipsStart, p.KeepsTeams)
	})
}
