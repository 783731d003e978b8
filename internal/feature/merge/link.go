package merge

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
)

// Link gives the actor a Discord account that they have just shown to be theirs.
// If it has a player already, all that player has becomes the actor's.
func (s *Service) Link(ctx context.Context, by actor.Actor, who account.Identity) error {
	if err := account.InPerson(by); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		own, err := player.ByID(tx, by.Player)
		if err != nil {
			return err
		}
		other, found, err := player.ByDiscordID(tx, who.DiscordID)
		switch {
		case err != nil:
		case own.DiscordID != "" && own.DiscordID != who.DiscordID:
			err = fault.Conflict("discord_linked_already")
		case other.Suspended || other.Regular:
			err = player.ErrSuspended
		case found && other.ID != own.ID:
			err = everywhere(tx, other.ID, own)
		}
		if err != nil {
			return err
		}
		return cmp.Or(player.LinkDiscord(tx, own.ID, who.DiscordID), account.Recognise(tx, own.ID, who))
	})
}

// everywhere merges one player into another in each of their communities, and then across the site.
func everywhere(tx *db.Tx, from id.Player, into player.Player) error {
	communities, err := db.Column[id.Community](tx, `SELECT community_id FROM members WHERE player_id = $1 ORDER BY 1`, from)
	if err != nil {
		return err
	}
	for _, c := range communities {
		// As the program, since the player may be banned there, or the community suspended.
		a, err := community.EnterByID(tx, actor.Linking(), c, community.Admit)
		if err != nil {
			return err
		}
		boards, err := board.LockAll(tx, a)
		if err != nil {
			return err
		}
		m, err := community.Inherit(tx, c, from, into)
		if err != nil {
			return err
		}
		if err := moveWithin(tx, a, boards, m, into.ID); err != nil {
			return err
		}
	}
	return moveAcross(tx, from, into.ID)
}
