package lifecycle

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
)

// Link gives the actor the Discord account of a token from auth.Accounts.OfferLink. If that has
// a player already, all that player has becomes the actor's, so the actor must have seen which.
func (s *Merges) Link(ctx context.Context, by actor.Actor, token, password string, seen terms.Digest) (auth.LinkOffer, error) {
	if err := s.accounts.Confirm(ctx, by, password); err != nil {
		return auth.LinkOffer{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (auth.LinkOffer, error) {
		offer, err := auth.ReadLinkOffer(tx, by, token)
		if err != nil {
			return offer, err
		}
		if err := seen.Check(offer.Terms()); err != nil {
			return offer, err
		}
		return offer, link(tx, by.Player, offer)
	})
}

func link(tx *db.Tx, to id.Player, offer auth.LinkOffer) error {
	own, err := player.ByID(tx, to)
	switch other := offer.Merges; {
	case err != nil:
		return err
	case own.DiscordID != "":
		return auth.ErrLinkedAlready
	case other.Suspended || other.Regular:
		return player.ErrSuspended
	case other.ID != 0:
		if err := mergeEverywhere(tx, other.ID, own); err != nil {
			return err
		}
	}
	return auth.LinkDiscord(tx, own.ID, offer.Identity)
}

// mergeEverywhere merges one player into another in each of their communities, and then across the site.
func mergeEverywhere(tx *db.Tx, from id.Player, into player.Player) error {
	communities, err := community.VisibleOf(tx, from)
	if err != nil {
		return err
	}
	for _, c := range communities {
		// As the program, since the player may be banned there, or the community suspended.
		a, err := community.AuthorizeByID(tx, actor.Linking(), c, community.Admit)
		if err != nil {
			return err
		}
		boards, err := board.LockAll(tx, a)
		if err != nil {
			return err
		}
		m, err := community.MergeMembership(tx, c, from, into)
		if err != nil {
			return err
		}
		if err := moveResults(tx, a, boards, from, into.ID); err != nil {
			return err
		}
		if err := moveWithin(tx, a, m, into.ID); err != nil {
			return err
		}
	}
	return moveAcross(tx, from, into.ID)
}

func moveResults(tx *db.Tx, a community.Access, boards []*board.Locked, from, into id.Player) error {
	for _, b := range boards {
		if err := duel.DetachMutualDuels(tx, b, from, into); err != nil {
			return err
		}
	}
	merges := result.NewMerges()
	if err := merges.Add(tx, boards, from, into); err != nil {
		return err
	}
	return merges.Apply(tx, a, boards)
}
