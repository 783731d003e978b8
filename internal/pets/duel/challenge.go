package duel

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// MaxChallenges is how many of a player's challenges can wait at once.
const MaxChallenges = 10

// A Challenge waits for its answer. Its terms never change: other terms are another challenge.
type Challenge struct {
	ID               id.Challenge
	From, To         id.Player
	FromName, ToName string
	Staked           bool
	Expires          time.Time
	// Team is the challenger's, as it was when they made the challenge.
	Team battle.Team
	// Obstacle is why it could not be fought now, or nil. Only Pending fills it in.
	Obstacle *apperr.Error
}

const selectChallenge = `SELECT c.id, a.id, b.id, a.nickname, b.nickname, c.staked, c.expires_at, c.team
	FROM challenges c JOIN players a ON a.id = c.from_id JOIN players b ON b.id = c.to_id
	WHERE c.expires_at > $1 AND (c.from_id = $2 OR c.to_id = $2) AND NOT a.suspended AND NOT b.suspended `

func (c *Challenge) fields() []any {
	return []any{&c.ID, &c.From, &c.To, &c.FromName, &c.ToName, &c.Staked, &c.Expires, db.JSON(&c.Team)}
}

func challenge(tx *db.Tx, by actor.Actor, which id.Challenge) (Challenge, error) {
	c, err := db.One(tx, (*Challenge).fields, selectChallenge+`AND c.id = $3`, tx.Now(), by.Player, which)
	return c, db.Missing(err, apperr.NotFound("challenge_unknown"))
}

// Challenge asks a player for a duel, in place of an earlier challenge to them.
func (s *Service) Challenge(ctx context.Context, by actor.Actor, nickname string, staked bool) (Challenge, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (c Challenge, err error) {
		own, err := authorize(tx, by)
		if err != nil {
			return c, err
		}
		rival, err := wallet.Rival(tx, by, nickname)
		if err != nil {
			return c, err
		}
		// A new row, so that nobody accepts terms that changed after they were read.
		again, err := tx.Changed(`DELETE FROM challenges WHERE from_id = $1 AND to_id = $2 AND expires_at > $3`,
			by.Player, rival.ID, tx.Now())
		var waiting int
		if err != nil {
			return c, cmp.Or(err, error(apperr.Conflict("too_many_challenges").Int("Limit", MaxChallenges)))
		}
		if err := tx.Exec(`DELETE FROM challenges WHERE from_id = $1 AND expires_at <= $2`, by.Player, tx.Now()); err != nil {
			return c, cmp.Or(err, error(apperr.Conflict("too_many_challenges").Int("Limit", MaxChallenges)))
		}
		if err := tx.Row(`SELECT COUNT(*) FROM challenges WHERE from_id = $1`, by.Player).Scan(&waiting); err != nil ||
			waiting >= MaxChallenges {
			return c, cmp.Or(err, error(apperr.Conflict("too_many_challenges").Int("Limit", MaxChallenges)))
		}
		err = tx.Row(`
			INSERT INTO challenges (from_id, to_id, staked, expires_at, team) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
			by.Player, rival.ID, staked, tx.Now().Add(bew.OfferLifetime), db.JSON(&own.Team)).Scan(&c.ID)
		if err != nil {
			return c, err
		}
		if !again {
			event := notification.Event{Kind: notification.Challenged, Other: by.Player}
			if err := notification.Send(tx, event, by.Player, rival.ID); err != nil {
				return c, err
			}
		}
		return challenge(tx, by, c.ID)
	})
}

// prepare refuses a challenge that could not be fought now on the terms that it shows.
func (c *Challenge) prepare(tx *db.Tx) (err error) {
	if len(c.Team.Bews) == 0 { // made before challenges kept their team
		if c.Team, err = collection.TeamOf(tx, c.From); err != nil {
			return err
		}
	}
	switch err := collection.CheckTeam(tx, c.From, c.Team); {
	case apperr.Code(err) != "":
		return apperr.Conflict("challenge_team_changed").With("Name", c.FromName)
	case err != nil:
		return err
	}
	if _, err := loadDuelist(tx, c.To); err != nil || !c.Staked {
		return err
	}
	if err := requireStake(tx, c.From, c.FromName); err != nil {
		return err
	}
	return requireStake(tx, c.To, c.ToName)
}

func requireStake(tx *db.Tx, who id.Player, name string) error {
	left, err := stakesLeft(tx, who)
	if err == nil && left == 0 {
		return apperr.Conflict("challenge_stakes_used").With("Name", name)
	}
	return err
}

// Accept fights a challenge that was made to the actor.
func (s *Service) Accept(ctx context.Context, by actor.Actor, which id.Challenge) (Duel, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (d Duel, err error) {
		if err := lockArena(tx, by); err != nil {
			return d, err
		}
		c, err := deleteChallenge(tx, by, which)
		if err != nil {
			return d, err
		}
		if c.To != by.Player {
			return d, apperr.Forbidden("challenge_own").With("Name", c.ToName)
		}
		own, err := authorize(tx, by, c.From)
		if err != nil {
			return d, err
		}
		if err := c.prepare(tx); err != nil {
			return d, err
		}
		foe := Duelist{Player: c.From, Team: c.Team}
		stakers := 0
		if c.Staked {
			stakers = 2
		}
		if d, err = s.fight(tx, Challenged, [2]Duelist{foe, own}, stakers, 0); err != nil {
			return d, err
		}
		return d, notification.Send(tx,
			notification.Event{Kind: notification.ChallengeFought, Other: by.Player, Detail: fmt.Sprint(d.ID)}, by.Player, c.From)
	})
}

// deleteChallenge ends a challenge. Of two who race to, one is refused.
func deleteChallenge(tx *db.Tx, by actor.Actor, which id.Challenge) (Challenge, error) {
	c, err := challenge(tx, by, which)
	if err != nil {
		return c, err
	}
	taken, err := tx.Changed(`DELETE FROM challenges WHERE id = $1`, which)
	if err != nil || taken {
		return c, err
	}
	return challenge(tx, by, which)
}

// Decline ends a challenge that was made to the actor, or by them.
func (s *Service) Decline(ctx context.Context, by actor.Actor, which id.Challenge) (Challenge, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Challenge, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return Challenge{}, err
		}
		c, err := deleteChallenge(tx, by, which)
		if err != nil {
			return c, err
		}
		return c, notification.Send(tx,
			notification.Event{Kind: notification.ChallengeDeclined, Other: by.Player}, by.Player, c.From)
	})
}

// A Pending is what a player has before them.
type Pending struct {
	// Challenges are those made to them and by them, the latest first.
	Challenges []Challenge
	// Attacks are those that they can strike back at, the latest first.
	Attacks []Duel
	// StakesLeft is how many more duels are staked today.
	StakesLeft int
	// Rating is zero until they have met another player.
	Rating float64
}

// Pending reads the actor's.
func (s *Service) Pending(ctx context.Context, by actor.Actor) (Pending, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (a Pending, err error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return a, err
		}
		if a.StakesLeft, err = stakesLeft(tx, by.Player); err != nil {
			return a, err
		}
		ratings, err := setup.RatingsOn(tx, setup.Arena(), by.Player)
		if err != nil {
			return a, err
		}
		a.Rating = ratings[by.Player]
		if a.Attacks, err = unanswered(tx, by.Player); err != nil {
			return a, err
		}
		a.Challenges, err = db.All(tx, (*Challenge).fields,
			selectChallenge+`ORDER BY c.id DESC LIMIT $3`, tx.Now(), by.Player, pagination.MaxLimit)
		if err != nil {
			return a, err
		}
		for i := range a.Challenges {
			c := &a.Challenges[i]
			if c.Obstacle, err = apperr.Split(c.prepare(tx)); err != nil {
				return a, err
			}
		}
		return a, nil
	})
}
