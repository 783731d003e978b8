package community

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// RequireDevices refuses a community in which no device may play. Anyone can read a public key out of its game.
func (a Access) RequireDevices() error {
	switch {
	case a.IsGameCommunity():
		return ErrGameCommunity
	case a.MembersOnly:
		return apperr.Forbidden("public_key_members_only").With("Name", a.Name)
	default:
		return a.Require(See)
	}
}

// AddDevicePlayer makes a member of a new player, whom a public key has let in.
func (a Access) AddDevicePlayer(tx *db.Tx, p player.Player) error {
	_, err := store(tx, a.ID, memberOf(p, Ordinary, Active))
	return err
}

// AwaitAdmission is for a device's player who gets an account, and with it a member's rights. Unless the community
// is open to all, that is for the moderators to allow. The device plays on meanwhile.
func (a Access) AwaitAdmission(tx *db.Tx, who id.Player) error {
	m, err := MemberByID(tx, a.ID, who)
	if err != nil || a.Admission == Open || m.Status != Active || m.Role != Ordinary {
		return err
	}
	_, err = SetStatus(tx, a.ID, m, Waiting)
	return err
}
