package community

import (
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
)

// AuthorizeGrant is Authorize for keys, webhooks and join links. In a write it locks the
// community, so that the actor cannot lose the right before what they make is on record.
func AuthorizeGrant(tx *db.Tx, by actor.Actor, slug string, right Right) (Access, error) {
	a, err := Authorize(tx, by, slug, right)
	if err != nil || !tx.Writing() {
		return a, err
	}
	if err := Lock(tx, a.ID); err != nil {
		return a, err
	}
	return AuthorizeByID(tx, by, a.ID, right)
}

// storeRole is store for a member whose role may have fallen. It suspends what they could no longer make.
func storeRole(tx *db.Tx, community id.Community, m Member) (Member, error) {
	m, err := store(tx, community, m)
	if err != nil {
		return m, err
	}
	return m, suspendBeyondRights(tx, community, m.ID, m)
}

// suspendBeyondRights suspends what a maker made that a member could not.
func suspendBeyondRights(tx *db.Tx, community id.Community, maker id.Player, m Member) error {
	for _, thing := range []struct {
		kind  grant.Kind
		right Right
	}{{grant.Key, ManageKeys}, {grant.Webhook, ManageKeys}, {grant.JoinLink, Admit}} {
		if needed, _ := thing.right.needs(); m.Status == Active && m.Role.AtLeast(needed) {
			continue
		}
		affected, err := grant.SuspendIn(tx, community, maker, thing.kind)
		if err != nil {
			return err
		}
		if err := AskToAdopt(tx, affected); err != nil {
			return err
		}
	}
	return nil
}

// SuspendGrants suspends all the keys, webhooks and join links that a player has made.
func SuspendGrants(tx *db.Tx, maker id.Player, why grant.Reason) error {
	affected, err := grant.SuspendAll(tx, maker, why)
	if err != nil {
		return err
	}
	return AskToAdopt(tx, affected)
}

// AskToAdopt tells the admins of each community what was suspended in it, and the operators of keys to the whole site.
func AskToAdopt(tx *db.Tx, affected []grant.Affected) error {
	for _, a := range affected {
		kind := notification.Kind("grant_" + a.Kind)
		if a.Community == 0 {
			kind = notification.SiteKeyNeedsAdopting
		}
		to, err := db.Column[id.Player](tx, `
			SELECT player_id FROM members WHERE community_id = $1 AND role <> 'member' AND role IN ('admin', 'owner')
			UNION SELECT id FROM players WHERE operator AND $1 = 0`, a.Community)
		if err != nil {
			return err
		}
		if err := notification.Send(tx, notification.Event{Kind: kind, Community: a.Community}, 0, to...); err != nil {
			return err
		}
	}
	return nil
}
