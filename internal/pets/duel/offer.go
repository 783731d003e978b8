package duel

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/tactics"
)

// A player on offer is one of those last seen, of like rating, with a team of the same size, and not among the attacker's last few.
const (
	recentPlayers = 200
	maxCandidates = 12
	lastOpponents = 5
)

// An Opponent is someone whom a player can attack, with the team that they would meet.
type Opponent struct {
	Target
	Duelist
	Nickname string
}

// Name is what the opponent is called, with a regular labelled as a bot.
func (o Opponent) Name() i18n.Message { return Side{Nickname: o.Nickname, Regular: o.Regular}.Name() }

// Offer gives the opponents on offer to the actor's team, players first. They stay the same until the
// actor fights in the Arena or the UTC day ends.
func (s *Service) Offer(ctx context.Context, by actor.Actor) ([]Opponent, error) {
	offered, err := db.Read(ctx, s.db, func(tx *db.Tx) ([]Opponent, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return nil, err
		}
		own, err := loadDuelist(tx, by.Player)
		if err != nil {
			return nil, err
		}
		return standingOffer(tx, own)
	})
	if err != nil || len(offered) > 0 {
		return offered, err
	}
	return db.Write(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) ([]Opponent, error) {
		own, err := authorize(tx, by)
		if err != nil {
			return nil, err
		}
		return offer(tx, own)
	})
}

func selectOffers(tx *db.Tx, who id.Player, condition string, key int64) ([]Opponent, error) {
	return db.All(tx, func(o *Opponent) []any { return []any{&o.Offer, &o.Player, &o.Nickname, &o.Regular, db.JSON(&o.Team)} }, `
		SELECT o.id, p.id, p.nickname, p.regular, o.team FROM arena_offers o JOIN players p ON p.id = o.opponent_id
		WHERE o.player_id = $1 AND o.day = $2 AND p.nickname IS NOT NULL AND NOT p.suspended AND `+condition+` ORDER BY o.id`,
		who, period.UTCDayOf(tx.Now()), key)
}

func standingOffer(tx *db.Tx, own Duelist) ([]Opponent, error) {
	return selectOffers(tx, own.Player, `o.size = $3`, int64(len(own.Team.Bews)))
}

// offer gives the standing offer of a player who is locked, and makes one if need be.
func offer(tx *db.Tx, own Duelist) ([]Opponent, error) {
	if offered, err := standingOffer(tx, own); err != nil || len(offered) > 0 {
		return offered, err
	}
	dice, today := bew.NewDice(tx.Roll()), period.UTCDayOf(tx.Now())
	players, err := drawPlayers(tx, dice, own)
	if err != nil {
		return nil, err
	}
	regulars, err := drawRegulars(tx, dice, own, tactics.Offers-len(players))
	if err != nil {
		return nil, err
	}
	if err := tx.Exec(`DELETE FROM arena_offers WHERE player_id = $1 AND day <> $2`, own.Player, today); err != nil {
		return nil, err
	}
	err = db.Insert(tx, `arena_offers (player_id, size, day, opponent_id, team)`, slices.Concat(players, regulars), func(d *Duelist) []any {
		return []any{own.Player, len(own.Team.Bews), today, d.Player, db.JSON(&d.Team)}
	}, "")
	if err != nil {
		return nil, err
	}
	return standingOffer(tx, own)
}

func drawPlayers(tx *db.Tx, dice *bew.Dice, own Duelist) (drawn []Duelist, err error) {
	near, err := db.Column[id.Player](tx, `
		SELECT p.id FROM (SELECT player_id FROM collectors ORDER BY active_at DESC LIMIT $1) c JOIN players p ON p.id = c.player_id
		WHERE p.id <> $2 AND NOT p.suspended
			AND p.id NOT IN (SELECT second_id FROM battles WHERE first_id = $2 AND kind = 'arena' ORDER BY id DESC LIMIT $3)
			AND (SELECT COUNT(*) FROM bews WHERE owner_id = p.id) >= $4
		ORDER BY p.id`, recentPlayers, own.Player, lastOpponents, len(own.Team.Bews))
	if err != nil {
		return nil, err
	}
	ratings, err := setup.RatingsOn(tx, setup.Arena(), append(slices.Clip(near), own.Player)...)
	if err != nil {
		return nil, err
	}
	near = slices.DeleteFunc(near, func(other id.Player) bool { return !ratings.Alike(own.Player, other) })
	for tries := min(maxCandidates, len(near)); tries > 0 && len(drawn) < tactics.Offers; tries-- {
		i := dice.Roll(len(near))
		team, err := collection.TeamOf(tx, near[i])
		if err != nil {
			return nil, err
		}
		if len(team.Bews) == len(own.Team.Bews) {
			drawn = append(drawn, Duelist{Player: near[i], Team: team})
		}
		near = slices.Delete(near, i, i+1)
	}
	return drawn, nil
}

// drawRegulars gives them teams to match the player's strongest bews, so that asking with a weak team gains nothing.
func drawRegulars(tx *db.Tx, dice *bew.Dice, own Duelist, count int) (drawn []Duelist, err error) {
	regulars, err := setup.Regulars(tx)
	if err != nil {
		return nil, err
	}
	bews, err := collection.Of(tx, own.Player)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(bews, func(a, b collection.Bew) int { return b.ID.Rank() - a.ID.Rank() })
	strongest := make([]bew.ID, len(own.Team.Bews))
	for i := range strongest {
		strongest[i] = bews[i].ID
	}
	for range count {
		i := dice.Roll(len(regulars))
		drawn = append(drawn, Duelist{regulars[i].Player, tactics.Rival(dice, strongest), true})
		regulars = slices.Delete(regulars, i, i+1)
	}
	return drawn, nil
}
