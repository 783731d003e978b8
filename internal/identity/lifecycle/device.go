package lifecycle

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
)

// AddDevice merges the player of a device's code into the actor, for whom that device then plays.
func (s *Merges) AddDevice(ctx context.Context, by actor.Actor, code string, client auth.Client) (auth.DeviceOffer, error) {
	if err := auth.InPerson(by); err != nil {
		return auth.DeviceOffer{}, err
	}
	return auth.RedeemDeviceCode(ctx, s.accounts, code, client, func(tx *db.Tx, offer auth.DeviceOffer) (auth.DeviceOffer, error) {
		own, err := player.ByID(tx, by.Player)
		if err != nil {
			return offer, err
		}
		if err := mergeEverywhere(tx, offer.Player.ID, own); err != nil {
			return offer, err
		}
		return offer, offer.AskToJoin(tx, own.ID)
	})
}
