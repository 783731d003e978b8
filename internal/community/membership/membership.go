// Package membership holds the changes of membership that boards must hear of:
// coming, going and being banned.
package membership

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// Service holds the operations on memberships.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Remove makes a member leave. They keep their history, and may come back.
func (s *Service) Remove(ctx context.Context, by actor.Actor, slug string, who id.Player) (community.Member, error) {
	return s.changeMember(ctx, by, slug, who, community.Active, community.Left, "member_removed")
}

func (s *Service) changeMember(ctx context.Context, by actor.Actor, slug string, who id.Player,
	from, to community.Status, logged community.Action) (community.Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (community.Member, error) {
		a, m, err := community.AuthorizeManaging(tx, by, slug, who)
		if err != nil {
			return m, err
		}
		if m.Status != from {
			return m, errStatus(m)
		}
		_, err = setStatus(tx, a, &m, to, community.Event{Action: logged})
		return m, err
	})
}

func errStatus(m community.Member) error {
	return apperr.Conflict("member_status").With("Name", m.Name).Nest("Status", m.Status.Name())
}

// setStatus changes a membership, and gives the community's boards, locked.
func setStatus(tx *db.Tx, a community.Access, m *community.Member,
	status community.Status, logged community.Event) ([]*board.Locked, error) {
	if status != community.Active {
		if err := matchmaking.RemovePlayer(tx, a, m.ID); err != nil {
			return nil, err
		}
	}
	boards, err := board.LockAll(tx, a)
	if err != nil {
		return nil, err
	}
	if *m, err = community.SetStatus(tx, a.ID, *m, status); err != nil {
		return nil, err
	}
	if err := shop.RecheckBids(tx, m.ID); err != nil {
		return nil, err
	}
	if status != community.Active {
		if err := tournament.RemovePlayer(tx, a.ID, m.ID); err != nil {
			return nil, err
		}
	}
	for _, b := range boards {
		if err := b.MarkChanged(tx, m.ID); err != nil {
			return nil, err
		}
	}
	logged.Player = m.ID
	return boards, a.Log(tx, logged)
}
