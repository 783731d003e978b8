package collection

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/battle"
)

// The limits of saved teams.
const (
	MaxSavedTeams = 5
	MaxTeamName   = 20
)

// A SavedTeam is one that a player keeps under a name. It is read without the bews and cards that have since left them.
type SavedTeam struct {
	Name string
	Team battle.Team
}

func savedTeams(tx *db.Tx, owner id.Player) ([]SavedTeam, error) {
	saved, err := db.All(tx, func(s *SavedTeam) []any { return []any{&s.Name, db.JSON(&s.Team)} },
		`SELECT name, team FROM saved_teams WHERE player_id = $1`, owner)
	if err != nil || len(saved) == 0 {
		return nil, err
	}
	roster, err := RosterOf(tx, owner)
	for i := range saved {
		saved[i].Team = roster.Fit(saved[i].Team)
	}
	slices.SortFunc(saved, func(a, b SavedTeam) int { return cmp.Compare(a.Name, b.Name) })
	return saved, err
}

// SavedTeams reads the actor's, by name.
func (s *Service) SavedTeams(ctx context.Context, by actor.Actor) ([]SavedTeam, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]SavedTeam, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return nil, err
		}
		return savedTeams(tx, by.Player)
	})
}

// SaveTeam makes a team the actor's, and keeps it under a name, in place of any of that name.
func (s *Service) SaveTeam(ctx context.Context, by actor.Actor, name string, team battle.Team) ([]SavedTeam, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) ([]SavedTeam, error) {
		if _, err := Authorize(tx, by); err != nil {
			return nil, err
		}
		name, err := text.Line("name", name, MaxTeamName)
		if err != nil {
			return nil, err
		}
		if err := ChooseTeam(tx, by.Player, team); err != nil {
			return nil, err
		}
		err = tx.Exec(`INSERT INTO saved_teams (player_id, name, team) VALUES ($1, $2, $3) `+db.Replacing("player_id, name", "team"),
			by.Player, name, db.JSON(new(Bare(team))))
		if err != nil {
			return nil, err
		}
		saved, err := savedTeams(tx, by.Player)
		if len(saved) > MaxSavedTeams {
			return nil, apperr.Conflict("too_many_saved_teams").Int("Limit", MaxSavedTeams).At("name")
		}
		return saved, err
	})
}

// DeleteSavedTeam forgets one of the actor's. Doing so again changes nothing.
func (s *Service) DeleteSavedTeam(ctx context.Context, by actor.Actor, name string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM saved_teams WHERE player_id = $1 AND name = $2`, by.Player, text.Safe(name))
	})
}
