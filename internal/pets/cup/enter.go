package cup

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
)

// Enter enters the actor with a team, or with nil the one that Get shows. Before the start, entering again changes the team.
func (s *Service) Enter(ctx context.Context, by actor.Actor, which id.Tournament, team *battle.Team) (Cup, error) {
	return s.change(ctx, by, which, func(tx *db.Tx, t tournament.Locked, c Cup) error {
		roster, shown, err := c.teamOf(tx, by.Player)
		if err != nil {
			return err
		}
		if len(roster.Bews) == 0 {
			return apperr.Conflict("cup_no_bew").Nest("Rule", c.Rule.Message())
		}
		picked, err := roster.Pick(*cmp.Or(team, &shown))
		if err != nil {
			return err
		}
		who, err := player.ByID(tx, by.Player)
		if err != nil {
			return err
		}
		if err := t.Enter(who); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO cup_teams (tournament_id, player_id, team) VALUES ($1, $2, $3) `+
			db.Replacing("tournament_id, player_id", "team"), c.ID, by.Player, db.JSON(new(collection.Bare(picked))))
	})
}

// Leave takes the actor out of a cup that is not over.
func (s *Service) Leave(ctx context.Context, by actor.Actor, which id.Tournament) (Cup, error) {
	return s.change(ctx, by, which, func(_ *db.Tx, t tournament.Locked, _ Cup) error { return t.Remove(by.Player) })
}

// change is an operation of a player who may be in the cup: anyone for the site's, and otherwise a member.
func (s *Service) change(ctx context.Context, by actor.Actor, asked id.Tournament, work func(*db.Tx, tournament.Locked, Cup) error,
) (Cup, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (c Cup, err error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return c, err
		}
		which := asked
		if which == Weekly {
			if which, err = storeWeekly(tx); err != nil {
				return c, err
			}
		}
		// The scope of a key that plays for them has been checked: what is left is the player's own right.
		person := actor.Actor{Player: by.Player}
		if c, err = s.read(tx, person, which); err != nil {
			return c, err
		}
		if err := c.Board.Access.Require(community.Play); err != nil && !c.OfSite() {
			return c, err
		}
		t, err := s.tournaments.LockAutomatic(tx, which)
		if err != nil {
			return c, err
		}
		if _, err := collection.Authorize(tx, by); err != nil {
			return c, err
		}
		if err := work(tx, t, c); err != nil {
			return c, err
		}
		return s.readWhole(tx, person, which)
	})
}
