package membership

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/referral"
)

// InviterCommunities is what someone who came by an invite is told of their inviter's members-only
// communities that they are not in. It names none, since anyone can sign up by anyone's link.
type InviterCommunities struct {
	// Inviter is a nickname, and empty if there is no such community.
	Inviter string
	// CanAsk reports that one takes requests, and Asked that one has the actor's. With neither, each needs its join link.
	CanAsk, Asked bool
}

// InviterCommunities reads what the actor is told.
func (s *Service) InviterCommunities(ctx context.Context, by actor.Actor) (InviterCommunities, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (told InviterCommunities, err error) {
		inviter, closed, err := inviterCommunities(tx, by)
		for _, a := range closed {
			told.Inviter = inviter.Nickname
			told.CanAsk, told.Asked = told.CanAsk || takesRequest(a), told.Asked || a.Status == community.Waiting
		}
		return told, err
	})
}

func takesRequest(a community.Access) bool {
	return a.Admission != community.ByLinkOnly && a.Status != community.Waiting
}

func inviterCommunities(tx *db.Tx, by actor.Actor) (inviter player.Player, closed []community.Access, err error) {
	if err := by.RequirePlayer(actor.Members); err != nil {
		return inviter, nil, err
	}
	if inviter.ID, err = referral.InviterOf(tx, by.Player); err != nil || inviter.ID == 0 {
		return inviter, nil, err
	}
	if inviter, err = player.ByID(tx, inviter.ID); err != nil {
		return inviter, nil, err
	}
	all, err := community.Memberships(tx, by, inviter.ID)
	// Whoever has been in one, or was turned down, knows its address.
	return inviter, slices.DeleteFunc(all, func(a community.Access) bool {
		return !a.MembersOnly || a.Suspended || a.Status != "" && a.Status != community.Waiting
	}), err
}

// AskInviterCommunities asks to join each of those that take requests. Even an open one
// is only asked, because joining would show its name.
func (s *Service) AskInviterCommunities(ctx context.Context, by actor.Actor) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		_, closed, err := inviterCommunities(tx, by)
		if err != nil {
			return err
		}
		for _, c := range closed {
			if !takesRequest(c) {
				continue
			}
			a, m, err := ownMembership(tx, by, c.Slug, "")
			if err != nil {
				return err
			}
			if m.Status == "" {
				if err := askToJoin(tx, a, &m); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
