package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/player"
)

func (s *server) playerRoutes(a area) {
	write(a, route{"POST /players", "createPlayer", "Create a player without a login", actor.Members, http.StatusCreated}, s.createPlayer)
	read(a, route{"GET /players/{nickname}", "getPlayer", "Read a player", actor.Read, http.StatusOK}, s.getPlayer)
}

type ofPlayer struct {
	Nickname string `path:"nickname" doc:"A nickname that is or was the player's, in any letter case."`
}

type newPlayer struct {
	Nickname  string `json:"nickname" doc:"Unique on the site, whatever the letter case."`
	DiscordID string `json:"discord_id,omitempty" doc:"The player's Discord account."`
	Regular   bool   `json:"regular,omitempty" doc:"Makes a house bot, which is on no ranking; for a key to the whole site."`
}

type playerAnswer struct {
	ID        id.Player `json:"id" doc:"What other answers call player_id."`
	Nickname  string    `json:"nickname" doc:"The present nickname."`
	DiscordID string    `json:"discord_id,omitempty" doc:"Shown only to the player, and to keys to the whole site."`
	Regular   bool      `json:"regular" doc:"Whether this is a house bot."`
	CreatedAt time.Time `json:"created_at" doc:"When the player was created."`
}

func playerOf(p player.Player) playerAnswer {
	return playerAnswer{ID: p.ID, Nickname: p.Nickname, DiscordID: p.DiscordID, Regular: p.Regular, CreatedAt: p.CreatedAt}
}

func (s *server) createPlayer(ctx context.Context, by actor.Actor, _ nothing, body newPlayer) (playerAnswer, error) {
	p, err := s.app.Players.Create(ctx, by, player.Draft{Nickname: body.Nickname, DiscordID: body.DiscordID, Regular: body.Regular})
	return playerOf(p), err
}

func (s *server) getPlayer(ctx context.Context, by actor.Actor, in ofPlayer) (playerAnswer, error) {
	p, err := s.app.Players.Get(ctx, by, in.Nickname)
	return playerOf(p), err
}
