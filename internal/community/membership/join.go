package membership

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// Join makes the actor a member, or puts them on the moderators' list, as the
// community admits people; see community.FindToJoin. Joining again changes nothing.
func (s *Service) Join(ctx context.Context, by actor.Actor, slug, code string) (community.JoinInfo, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (community.JoinInfo, error) {
		a, m, err := ownMembership(tx, by, slug, code)
		switch {
		case err != nil, m.Status == community.Active:
		case m.Status == community.Banned:
			err = a.BanRefusal()
		case a.Admission == community.Open || a.May(community.Admit):
			_, err = setStatus(tx, a, &m, community.Active, community.Event{Action: "member_joined"})
		case a.Admission == community.ByLinkOnly:
			err = apperr.Forbidden("join_link_needed")
		case m.Status != community.Waiting:
			err = askToJoin(tx, a, &m)
		}
		return community.JoinInfo{Slug: a.Slug, Name: a.Name, Admission: a.Admission, Status: m.Status}, err
	})
}

func askToJoin(tx *db.Tx, a community.Access, m *community.Member) error {
	if _, err := setStatus(tx, a, m, community.Waiting, community.Event{Action: "member_asked"}); err != nil {
		return err
	}
	return community.NotifyModerators(tx, notification.Event{Kind: notification.JoinAsked, Community: a.ID, Other: m.ID}, m.ID)
}

// Leave ends the actor's membership, or their wait for one. Their history stays.
func (s *Service) Leave(ctx context.Context, by actor.Actor, slug string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, m, err := ownMembership(tx, by, slug, "")
		if err != nil {
			return err
		}
		if err := a.RequireRightToManage(m); err != nil {
			return err
		}
		if m.Status != community.Active && m.Status != community.Waiting {
			return nil
		}
		_, err = setStatus(tx, a, &m, community.Left, community.Event{Action: "member_left"})
		return err
	})
}

// ownMembership finds the actor's own membership.
func ownMembership(tx *db.Tx, by actor.Actor, slug, code string) (a community.Access, m community.Member, err error) {
	if a, err = community.FindToJoin(tx, by, slug, code); err != nil {
		return a, m, err
	}
	if err := by.RequirePlayerIn(a.ID, actor.Members); err != nil {
		return a, m, err
	}
	if err := community.Lock(tx, a.ID); err != nil {
		return a, m, err
	}
	m, err = community.Applicant(tx, a.ID, by.Player)
	return a, m, err
}

// Answer admits someone who asked to join, or declines.
func (s *Service) Answer(ctx context.Context, by actor.Actor, slug string, who id.Player, admit bool) (community.Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (m community.Member, err error) {
		a, err := community.Authorize(tx, by, slug, community.Admit)
		if err != nil {
			return m, err
		}
		if err := community.Lock(tx, a.ID); err != nil {
			return m, err
		}
		if m, err = community.MemberByID(tx, a.ID, who); err != nil || m.Status != community.Waiting {
			return m, cmp.Or(err, error(community.ErrAnswered))
		}
		status, logged, kind := community.Left, community.Action("member_declined"), notification.JoinDeclined
		if admit {
			status, logged, kind = community.Active, "member_added", notification.JoinGranted
		}
		if _, err := setStatus(tx, a, &m, status, community.Event{Action: logged}); err != nil {
			return m, err
		}
		return m, notification.Send(tx, notification.Event{Kind: kind, Community: a.ID}, by.Player, m.ID)
	})
}
