package community

import (
	"cmp"
	"context"
	"errors"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// SetRole gives a member a role no higher than the actor's own.
func (s *Service) SetRole(ctx context.Context, by actor.Actor, slug string, who id.Player, role Role) (Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Member, error) {
		a, m, err := AuthorizeManaging(tx, by, slug, who)
		if err != nil {
			return m, err
		}
		if err := apperr.CheckChoice("role", role, Roles()...); err != nil {
			return m, err
		}
		switch {
		case !a.Role.AtLeast(role):
			return m, apperr.Forbidden("role_required").Nest("Role", role.Name())
		case m.Nickname == "" || m.Regular || m.Status != Active:
			return m, apperr.Conflict("role_needs_player").With("Name", m.Name)
		case role != Owner:
			if err := requireAnotherOwner(tx, a.ID, m); err != nil {
				return m, err
			}
		}
		m.Role = role
		if m, err = storeRole(tx, a.ID, m); err != nil {
			return m, err
		}
		if err := tx.Exec(`UPDATE members SET role_follows = FALSE WHERE community_id = $1 AND player_id = $2`,
			a.ID, m.ID); err != nil {
			return m, err
		}
		return m, a.Log(tx, Event{Action: "role_" + Action(role), Player: m.ID})
	})
}

// AuthorizeManaging is Authorize for changing a member's role or status, which an admin may
// do to themselves and to those below them, and an owner to anyone.
func AuthorizeManaging(tx *db.Tx, by actor.Actor, slug string, who id.Player) (Access, Member, error) {
	a, err := Authorize(tx, by, slug, ManageMembers)
	if err != nil {
		return a, Member{}, err
	}
	if err := Lock(tx, a.ID); err != nil {
		return a, Member{}, err
	}
	m, err := MemberByID(tx, a.ID, who)
	return a, m, cmp.Or(err, a.RequireRightToManage(m))
}

// RequireRightToManage lets only an owner demote or remove an admin or an owner. People may also do that to
// themselves, but not with a key of the community, since any admin can make such a key.
func (a Access) RequireRightToManage(m Member) error {
	if a.Role == Owner || !m.Role.AtLeast(Admin) || m.ID == a.Actor.Player && a.Actor.Reaches(0) {
		return nil
	}
	return apperr.Forbidden("role_required").Nest("Role", Owner.Name())
}

var errLastOwner = apperr.Conflict("last_owner")

// requireAnotherOwner refuses to take away a community's last owner.
func requireAnotherOwner(tx *db.Tx, community id.Community, leaving Member) error {
	if leaving.Role != Owner {
		return nil
	}
	var other id.Player
	err := tx.Row(`SELECT player_id FROM members
		WHERE community_id = $1 AND role <> 'member' AND role = 'owner' AND player_id <> $2 LIMIT 1`,
		community, leaving.ID).Scan(&other)
	return db.Missing(err, errLastOwner.With("Name", leaving.Name))
}

// SetStatus moves a membership. Whoever stops being active loses their role.
func SetStatus(tx *db.Tx, community id.Community, m Member, status Status) (Member, error) {
	if status != Active {
		if err := requireAnotherOwner(tx, community, m); err != nil {
			return m, err
		}
		m.Role = Ordinary
	}
	m.Status = status
	return storeRole(tx, community, m)
}

// requireNotOnlyOwner refuses a player without whom a community would have no owner.
// A community of a Discord server is left out, since the server's owner owns it.
func requireNotOnlyOwner(tx *db.Tx, who id.Player) error {
	owned, err := db.All(tx, (*Access).fields,
		selectAccess+`WHERE m.role = 'owner' AND c.discord_server IS NULL ORDER BY c.id`, who)
	if err != nil {
		return err
	}
	for _, a := range owned {
		if err := Lock(tx, a.ID); err != nil {
			return err
		}
		err := requireAnotherOwner(tx, a.ID, Member{Person: Person{ID: who}, Role: Owner})
		if errors.Is(err, errLastOwner) {
			return apperr.Conflict("only_owner").With("Name", a.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
