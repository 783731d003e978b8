package duel

import (
	"cmp"
	"context"
	"slices"
	"time"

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

// StrikeBackWithin is how long after an attack its defender can answer it.
const StrikeBackWithin = 48 * time.Hour

// A Target names whom to attack: an opponent on offer, or the attacker in a battle that the player defended.
// The zero one is the first on offer.
type Target struct {
	Offer      id.Offer
	StrikeBack id.Battle
}

// Arena sets the actor's team, as it is, against the first opponent on offer.
func (s *Service) Arena(ctx context.Context, by actor.Actor) (Duel, error) {
	return s.Attack(ctx, by, Target{}, nil)
}

// Attack fights in the Arena, which ends the offer. A team, unless it is nil, becomes the actor's first.
func (s *Service) Attack(ctx context.Context, by actor.Actor, target Target, team *battle.Team) (Duel, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Duel, error) {
		if err := lockArena(tx, by); err != nil {
			return Duel{}, err
		}
		own, err := authorize(tx, by)
		if err != nil {
			return Duel{}, err
		}
		foe, err := findTarget(tx, own, target)
		if err != nil {
			return Duel{}, err
		}
		if team != nil {
			if err := collection.ChooseTeam(tx, own.Player, *team); err != nil {
				return Duel{}, err
			}
			if own, err = loadDuelist(tx, own.Player); err != nil {
				return Duel{}, err
			}
		}
		if err := collection.RequireSize(own.Team, len(foe.Team.Bews)); err != nil {
			return Duel{}, err
		}
		if err := tx.Exec(`DELETE FROM arena_offers WHERE player_id = $1`, own.Player); err != nil {
			return Duel{}, err
		}
		return s.fight(tx, Arena, [2]Duelist{own, foe.Duelist}, 1, foe.StrikeBack)
	})
}

// Opponent shows the actor whom a target, other than the zero one, names.
func (s *Service) Opponent(ctx context.Context, by actor.Actor, target Target) (Opponent, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Opponent, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return Opponent{}, err
		}
		return opponentOf(tx, by.Player, target)
	})
}

func findTarget(tx *db.Tx, own Duelist, target Target) (Opponent, error) {
	if target != (Target{}) {
		return opponentOf(tx, own.Player, target)
	}
	offered, err := offer(tx, own)
	if err != nil {
		return Opponent{}, err
	}
	return offered[0], nil
}

func opponentOf(tx *db.Tx, who id.Player, target Target) (Opponent, error) {
	if target.StrikeBack == 0 {
		found, err := selectOffers(tx, who, `o.id = $3`, int64(target.Offer))
		if err != nil || len(found) == 0 {
			return Opponent{}, cmp.Or(err, error(apperr.Conflict("offer_over")))
		}
		return found[0], nil
	}
	open, err := unanswered(tx, who)
	if err != nil {
		return Opponent{}, err
	}
	if target.Offer != 0 || !slices.ContainsFunc(open, func(d Duel) bool { return d.ID == target.StrikeBack }) {
		return Opponent{}, apperr.Conflict("strike_back_over").Int("Hours", int(StrikeBackWithin.Hours()))
	}
	attack, err := load(tx, target.StrikeBack)
	attack.Battle.Teams[0].Name = ""
	attacker := attack.Sides[0]
	return Opponent{Target: target, Duelist: Duelist{Player: attacker.Player, Team: attack.Battle.Teams[0]}, Nickname: attacker.Nickname}, err
}

// maxUnanswered is how many of the latest attacks on a player can be struck back at.
const maxUnanswered = 10

// unanswered lists the attacks that a player can strike back at. One that struck back is not answered in turn.
func unanswered(tx *db.Tx, who id.Player) ([]Duel, error) {
	return selectDuels(tx, `WHERE d.second_id = $1 AND d.kind = 'arena' AND d.at > $2 AND r.status = 'approved' AND d.answers_id IS NULL
		AND a.nickname IS NOT NULL AND NOT a.suspended AND NOT EXISTS (SELECT 1 FROM battles WHERE answers_id = d.id)
		ORDER BY d.id DESC LIMIT $3`, who, tx.Now().Add(-StrikeBackWithin), maxUnanswered)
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
		return s.fight(tx, Practice, [2]Duelist{own, foe}, 0, 0)
	})
}

func authorize(tx *db.Tx, by actor.Actor, others ...id.Player) (Duelist, error) {
	if _, err := collection.Authorize(tx, by, others...); err != nil {
		return Duelist{}, err
	}
	return loadDuelist(tx, by.Player)
}

func partner(tx *db.Tx, by actor.Actor, own Duelist, nickname string) (Duelist, error) {
	if nickname == "" {
		return regularFor(tx, own.Team)
	}
	regulars, err := setup.Regulars(tx)
	if err != nil {
		return Duelist{}, err
	}
	p, err := wallet.Rival(tx, by, nickname)
	for _, r := range regulars {
		if r.Player == p.ID {
			return Duelist{r.Player, r.Team, true}, nil
		}
	}
	if err != nil {
		return Duelist{}, err
	}
	return loadDuelist(tx, p.ID)
}

// regularFor picks one of the two regulars, with as many bews, who are nearest in rank.
func regularFor(tx *db.Tx, team battle.Team) (Duelist, error) {
	regulars, err := setup.Regulars(tx)
	if err != nil {
		return Duelist{}, err
	}
	regulars = slices.DeleteFunc(regulars, func(r setup.Regular) bool { return len(r.Team.Bews) != len(team.Bews) })
	gap := func(r setup.Regular) int {
		// Aiming a rank low leaves a newcomer more wins than losses.
		difference := r.Team.Ranks() + len(team.Bews) - team.Ranks()
		return max(difference, -difference)
	}
	slices.SortStableFunc(regulars, func(a, b setup.Regular) int { return gap(a) - gap(b) })
	r := bew.Pick(bew.NewDice(tx.Roll()), regulars[:2])
	return Duelist{r.Player, r.Team, true}, nil
}
