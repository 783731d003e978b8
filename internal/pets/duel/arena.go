package duel

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// An arena opponent is one of the players last seen, near in rating, with a team
// of the same size, and not among the attacker's last few.
const (
	recentPlayers = 200
	ratingWindow  = 150
	maxCandidates = 12
	lastOpponents = 5
)

// Arena sets the actor against another player's stored team, or else a regular's.
func (s *Service) Arena(ctx context.Context, by actor.Actor) (Duel, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Duel, error) {
		arena, err := lockArena(tx, by)
		if err != nil {
			return Duel{}, err
		}
		own, err := authorize(tx, by)
		if err != nil {
			return Duel{}, err
		}
		foe, err := findOpponent(tx, arena, own)
		if err != nil {
			return Duel{}, err
		}
		return s.fight(tx, Arena, [2]duelist{own, foe}, 1)
	})
}

// Practice sets the actor against a player's stored team, a regular's by its
// nickname, or with none a regular's of their own strength. Nothing is at stake.
func (s *Service) Practice(ctx context.Context, by actor.Actor, nickname string) (Duel, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Duel, error) {
		own, err := authorize(tx, by)
		if err != nil {
			return Duel{}, err
		}
		foe, err := partner(tx, by, own, nickname)
		if err != nil {
			return Duel{}, apperr.At("nickname", err)
		}
		return s.fight(tx, Practice, [2]duelist{own, foe}, 0)
	})
}

func authorize(tx *db.Tx, by actor.Actor, others ...id.Player) (duelist, error) {
	if _, err := collection.Authorize(tx, by, others...); err != nil {
		return duelist{}, err
	}
	return loadDuelist(tx, by.Player)
}

func partner(tx *db.Tx, by actor.Actor, own duelist, nickname string) (duelist, error) {
	if nickname == "" {
		return regularFor(tx, own.team)
	}
	regulars, err := setup.Regulars(tx)
	if err != nil {
		return duelist{}, err
	}
	p, err := wallet.Rival(tx, by, nickname)
	for _, r := range regulars {
		if r.Player == p.ID {
			return duelist{r.Player, r.Team, true}, nil
		}
	}
	if err != nil {
		return duelist{}, err
	}
	return loadDuelist(tx, p.ID)
}

func findOpponent(tx *db.Tx, arena *board.Locked, own duelist) (duelist, error) {
	skill, err := arena.Skill(tx, own.player)
	if err != nil {
		return duelist{}, err
	}
	newcomer, err := arena.Skill(tx, 0)
	if err != nil {
		return duelist{}, err
	}
	near, err := db.Column[id.Player](tx, `
		SELECT p.id FROM (SELECT player_id FROM collectors ORDER BY active_at DESC LIMIT $1) c
		JOIN players p ON p.id = c.player_id
		LEFT JOIN standings s ON s.board_id = $2 AND s.season = 1 AND s.entrant_id = p.id
		WHERE p.id <> $3 AND NOT p.suspended AND ABS(COALESCE(s.rating, $4) - $5) <= $6
			AND p.id NOT IN (SELECT second_id FROM battles WHERE first_id = $3 AND kind = 'arena' ORDER BY id DESC LIMIT $7)
			AND (SELECT COUNT(*) FROM bews WHERE owner_id = p.id) >= $8
		ORDER BY p.id`,
		recentPlayers, arena.ID, own.player, newcomer.Rating, skill.Rating,
		float64(ratingWindow), lastOpponents, len(own.team.Bews))
	if err != nil {
		return duelist{}, err
	}
	dice := bew.NewDice(tx.Roll())
	for range min(maxCandidates, len(near)) {
		drawn := dice.Roll(len(near))
		team, err := collection.TeamOf(tx, near[drawn])
		if err != nil || len(team.Bews) == len(own.team.Bews) {
			return duelist{player: near[drawn], team: team}, err
		}
		near = slices.Delete(near, drawn, drawn+1)
	}
	return regularFor(tx, own.team)
}

// regularFor picks one of the two regulars, with as many bews, who are nearest in rank.
func regularFor(tx *db.Tx, team battle.Team) (duelist, error) {
	regulars, err := setup.Regulars(tx)
	if err != nil {
		return duelist{}, err
	}
	regulars = slices.DeleteFunc(regulars, func(r setup.Regular) bool { return len(r.Team.Bews) != len(team.Bews) })
	gap := func(r setup.Regular) int {
		// Aiming a rank low leaves a newcomer more wins than losses.
		difference := ranks(r.Team) + len(team.Bews) - ranks(team)
		return max(difference, -difference)
	}
	slices.SortStableFunc(regulars, func(a, b setup.Regular) int { return gap(a) - gap(b) })
	r := bew.Pick(bew.NewDice(tx.Roll()), regulars[:2])
	return duelist{r.Player, r.Team, true}, nil
}

func ranks(team battle.Team) (sum int) {
	for _, fighter := range team.Bews {
		sum += fighter.ID.Rank()
	}
	return sum
}
