package auth

import (
	"context"
	"strings"

	"github.com/placar/placar/internal/community"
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
	return s.AuthenticateIn(ctx, token, actFor, "")
}

// AuthenticateIn is Authenticate for a request that may be about one community. There, or in the key's own,
// actFor can also be "external:" and an id. It takes a device's token too.
func (s *Keys) AuthenticateIn(ctx context.Context, token, actFor, slug string) (actor.Actor, error) {
	if actFor == "" {
		slug = "" // which then decides nothing, so that requests to all communities share one answer
	}
	return s.actors.Read(ctx, s.db, credentials{token, actFor, slug}, func(tx *db.Tx) (actor.Actor, error) {
		if strings.HasPrefix(token, devicePrefix) {
			return authenticateDevice(tx, token, actFor)
		}
		k, err := workingKey(tx, `AND k.hash = $1`, secret.Hash(token))
		if err != nil {
			return actor.Actor{}, err
		}
		app := actor.Actor{Key: &k.Key}
		if actFor == "" {
			return app, nil
		}
		if err := app.RequireScope(actor.Act); err != nil {
			return actor.Actor{}, err
		}
		p, err := actedFor(tx, app, actFor, slug)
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

func workingKey(tx *db.Tx, condition string, value any) (Key, error) {
	k, err := db.One(tx, (*Key).fields, selectKey+condition, value)
	if err == nil && k.Grant.Suspended() {
		return k, apperr.Unauthenticated("key_suspended")
	}
	return k, db.Missing(err, apperr.Unauthenticated("key_invalid"))
}

func byExternalID(tx *db.Tx, app actor.Actor, who community.Who, slug string) (p player.Player, err error) {
	var a community.Access
	switch {
	case app.Key.Community != 0:
		a.ID = app.Key.Community
	case slug == "":
		return p, apperr.Invalid("external_id_needs_community")
	default:
		if a, err = community.Lookup(tx, app, slug); err != nil {
			return p, err
		}
	}
	m, err := a.Find(tx, who)
	if err != nil {
		return p, err
	}
	return player.ByID(tx, m.ID)
}

func actedFor(tx *db.Tx, app actor.Actor, name, slug string) (player.Player, error) {
	if who := community.ParseWho(name); who.ExternalID != "" {
		return byExternalID(tx, app, who, slug)
	}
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
