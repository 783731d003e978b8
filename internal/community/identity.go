package community

import (
	"strconv"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// Merge leaves a name leading to the member whom its owner became.
func Merge(tx *db.Tx, community id.Community, from Member) error {
	from.Status, from.Role = merged, Ordinary
	if _, err := store(tx, community, from); err != nil {
		return err
	}
	return markChanged(tx, community, from.ID)
}

// MergeRequests gives one player's requests for communities to another, who keeps their own for the same slug.
func MergeRequests(tx *db.Tx, from, into id.Player) error {
	if err := tx.Exec(`DELETE FROM community_requests WHERE player_id = $1 AND slug IN (SELECT slug FROM community_requests
		WHERE player_id = $2)`, from, into); err != nil {
		return err
	}
	return tx.Exec(`UPDATE community_requests SET player_id = $2 WHERE player_id = $1`, from, into)
}

// MergeMembership gives a player the membership of one who is about to be merged into
// them, which it returns. The higher role stays, and so does the longer ban.
func MergeMembership(tx *db.Tx, community id.Community, from id.Player, mergedInto player.Player) (Member, error) {
	old, err := MemberByID(tx, community, from)
	if err != nil {
		return old, err
	}
	var m Member
	found, err := tx.Row(selectMember+`AND m.player_id = $2`, community, mergedInto.ID).Find(m.fields()...)
	if err != nil {
		return old, err
	}
	if !found {
		m = memberOf(mergedInto, Ordinary, old.Status)
		m.BannedUntil = old.BannedUntil
	}
	if old.Name != old.Nickname {
		m.Name = old.Name
	}
	if old.outlasts(m) || m.Status != Banned && old.Status == Active {
		m.Status, m.BannedUntil = old.Status, old.BannedUntil
	}
	follows := !m.Role.AtLeast(old.Role)
	if follows || m.Status == Banned {
		m.Role = old.Role
	}
	if m, err = storeRole(tx, community, m); err != nil {
		return old, err
	}
	if err := suspendBeyondRights(tx, community, from, m); err != nil {
		return old, err
	}
	return old, tx.Exec(`
		UPDATE members SET (presence, server_roles, role_follows) = (
			SELECT presence, server_roles, role_follows AND $4 FROM members WHERE community_id = $1 AND player_id = $2)
		WHERE community_id = $1 AND player_id = $3`, community, from, mergedInto.ID, follows)
}

// Rename follows a change of nickname wherever the player goes by it.
func Rename(tx *db.Tx, who id.Player, from, to string) error {
	if err := MarkChangedEverywhere(tx, who); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE members SET name = $3, name_key = $4, name_plain = $4 WHERE player_id = $1 AND name = $2`,
		who, from, to, text.Key(to)); err != nil {
		return err
	}
	return MarkChangedEverywhere(tx, who)
}

// Erase ends a player's memberships and takes their names off them, those that
// they had as a guest included.
func Erase(tx *db.Tx, who id.Player) error {
	if err := requireNotOnlyOwner(tx, who); err != nil {
		return err
	}
	if err := SuspendGrants(tx, who, grant.MakerDeleted); err != nil {
		return err
	}
	if err := MarkChangedEverywhere(tx, who); err != nil {
		return err
	}
	name := "Anon " + strconv.FormatInt(int64(who), 10)
	if err := tx.Exec(`UPDATE log SET detail = $2 WHERE action = 'guest_merged' AND player_id = $1
			AND community_id IN (SELECT community_id FROM members WHERE player_id = $1)`, who, name); err != nil {
		return err
	}
	if err := tx.Exec(`
			UPDATE members SET name = $2, name_key = $3, name_plain = $3, role = 'member', banned_until = NULL, external_id = '',
				status = CASE status WHEN 'banned' THEN status ELSE $4 END
			WHERE player_id = $1`, who, name, text.Key(name), Erased); err != nil {
		return err
	}
	if err := tx.Exec(`UPDATE members SET name = '', name_key = '', name_plain = '', guest = FALSE, external_id = ''
			WHERE player_id IN (SELECT id FROM players WHERE merged_into = $1)`, who); err != nil {
		return err
	}
	if err := MarkChangedEverywhere(tx, who); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM community_requests WHERE player_id = $1`, who)
}
