package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bew"
)

// playerPath starts the routes by which Rewbs is played.
const playerPath = "/players/{nickname}"

// self stands for the caller in playerPath. It is too short to be a nickname.
const self = "me"

// Playing names who plays.
type Playing struct {
	Player string `path:"nickname" doc:"A nickname; me, for the caller or the player acted for; or discord:ID, for which a write creates a player if there is none."`
}

func (p Playing) playing() string { return p.Player }

// PlayingWith names who plays, and one of their challenges, runs or trades.
type PlayingWith struct {
	Playing
	ID int64 `path:"id" doc:"Its id."`
}

// PlayingBew names who plays, and one of their bews.
type PlayingBew struct {
	Playing
	Bew string `path:"bew" doc:"The bew's id, of 29 characters."`
}

type played interface{ playing() string }

func (s *server) as(ctx context.Context, by actor.Actor, name string) (actor.Actor, error) {
	if discordID, ok := strings.CutPrefix(name, "discord:"); ok {
		return s.app.Wallets.ForDiscord(ctx, by, discordID, callOf(ctx).request.Method != http.MethodGet)
	}
	if name == self {
		return by, nil
	}
	return s.app.Wallets.For(ctx, by, name)
}

// createUnknownPlayer makes the unknown Discord account that a header names a player, for a move in Rewbs.
func (s *server) createUnknownPlayer(r *http.Request, token, actFor string, unknown error) (actor.Actor, error) {
	discordID, ok := strings.CutPrefix(actFor, "discord:")
	if !ok || r.Method == http.MethodGet || !strings.HasPrefix(r.URL.Path, Prefix+"/players/"+self+"/") {
		return actor.Actor{}, unknown
	}
	app, err := s.app.Keys.Authenticate(r.Context(), token, "")
	if err != nil {
		return app, err
	}
	by, err := s.app.Wallets.ForDiscord(r.Context(), app, discordID, true)
	if err != nil {
		return actor.Actor{}, err
	}
	return by, nil
}

// readAsPlayer is read, as the player whom the path names.
func readAsPlayer[In played, Answer any](a area, r route, handle func(context.Context, actor.Actor, In) (Answer, error)) {
	read(a, r, func(ctx context.Context, by actor.Actor, in In) (none Answer, err error) {
		if by, err = a.as(ctx, by, in.playing()); err != nil {
			return none, err
		}
		return handle(ctx, by, in)
	})
}

// play is write, as the player whom the path names.
func play[In played, Body, Answer any](a area, r route, handle func(context.Context, actor.Actor, In, Body) (Answer, error)) {
	write(a, r, func(ctx context.Context, by actor.Actor, in In, body Body) (none Answer, err error) {
		if by, err = a.as(ctx, by, in.playing()); err != nil {
			return none, err
		}
		return handle(ctx, by, in, body)
	})
}

// playBew is play with one of their bews.
func playBew[Body, Answer any](a area, r route, handle func(context.Context, actor.Actor, bew.ID, Body) (Answer, error)) {
	play(a, r, func(ctx context.Context, by actor.Actor, in PlayingBew, body Body) (none Answer, err error) {
		which, err := bew.Parse(in.Bew)
		if err != nil {
			return none, apperr.At("bew", err)
		}
		return handle(ctx, by, which, body)
	})
}
