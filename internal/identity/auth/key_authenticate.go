package auth

import (
	"context"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
)

// Authenticate finds the app that a secret belongs to. With actFor, a nickname
// or "discord:" and an id, the app acts as that player: it can then do only what
// both the key and the player may.
func (s *Keys) Authenticate(ctx context.Context, token, actFor string) (actor.Actor, error) {
	return s.actors.Read(ctx, s.db, credentials{token, actFor}, func(tx *db.Tx) (actor.Actor, error) {
		k, err := db.One(tx, (*Key).fields, selectKey+`AND k.hash = $1`, secret.Hash(token))
		if err != nil {
			return actor.Actor{}, db.Missing(err, apperr.Unauthenticated("key_invalid"))
		}
		if k.Grant.Suspended() {
			return actor.Actor{}, apperr.Unauthenticated("key_suspended")
		}
		app := actor.Actor{Key: &k.Key}
		if actFor == "" {
			return app, nil
		}
		if err := app.RequireScope(actor.Act); err != nil {
			return actor.Actor{}, err
		}
		p, err := actedFor(tx, actFor)
		if err != nil {
			return actor.Actor{}, err
		}
		if p.Suspended {
			return actor.Actor{}, player.ErrSuspended
		}
		app.Player = p.ID
		return app, nil
	})
}

func actedFor(tx *db.Tx, name string) (player.Player, error) {
	discordID, isDiscord := strings.CutPrefix(name, "discord:")
	if !isDiscord {
		return player.ByNickname(tx, name)
	}
	p, found, err := player.ByDiscordID(tx, discordID)
	if err == nil && !found {
		err = player.ErrUnknown.With("Name", text.Quote(name))
	}
	return p, err
}
