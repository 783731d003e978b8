package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/propertycard"
)

func (s *server) playerRoutes(a area) {
	write(a, route{"POST /players", "createPlayer", "Create a player without a login", actor.Members, http.StatusCreated},
		s.createPlayer)
	read(a, route{"GET /players/{nickname}", "getPlayer", "Read a player, with their level and cards", actor.Read, http.StatusOK},
		s.getPlayer)
}

type ofPlayer struct {
	Nickname string `path:"nickname" doc:"A nickname that is or was the player's, in any letter case."`
}

type newPlayer struct {
	Nickname  string `json:"nickname" doc:"Unique on the site, whatever the letter case."`
	DiscordID string `json:"discord_id,omitempty" doc:"The player's Discord account."`
	Regular   bool   `json:"regular,omitempty" doc:"Makes a regular: a bot that is on no ranking. It needs a key to the whole site."`
}

// PlayerAnswer is a player of the site.
type PlayerAnswer struct {
	ID        id.Player `json:"id" doc:"What other responses call player_id."`
	Nickname  string    `json:"nickname" doc:"The current nickname."`
	DiscordID string    `json:"discord_id,omitempty" doc:"Shown only to the player, and to keys to the whole site."`
	Regular   bool      `json:"regular" doc:"Whether this is a regular, a computer opponent."`
	Suspended bool      `json:"suspended,omitempty" doc:"Whether the operator has suspended them."`
	CreatedAt time.Time `json:"created_at" doc:"When the player was created."`
}

func playerOf(p player.Player) PlayerAnswer {
	return PlayerAnswer{
		ID: p.ID, Nickname: p.Nickname, DiscordID: p.DiscordID, Regular: p.Regular, Suspended: p.Suspended, CreatedAt: p.CreatedAt,
	}
}

func (s *server) createPlayer(ctx context.Context, by actor.Actor, _ nothing, body newPlayer) (PlayerAnswer, error) {
	p, err := s.app.Players.Create(ctx, by, player.Draft{Nickname: body.Nickname, DiscordID: body.DiscordID, Regular: body.Regular})
	return playerOf(p), err
}

type profile struct {
	PlayerAnswer
	Level
	Cards         []card        `json:"cards" doc:"Property cards, in the order in which they were earned."`
	NextMilestone int           `json:"next_milestone" doc:"The level that gives the next card."`
	InvitedBy     *string       `json:"invited_by" doc:"A nickname."`
	Rewbs         *money.Amount `json:"rewbs,omitempty" doc:"Their rewbs, unless the game is off."`
}

type card struct {
	Number    int                `json:"number" doc:"Its place in the set, from 1."`
	Name      string             `json:"name" doc:"In the language of Accept-Language."`
	Group     propertycard.Group `json:"group" doc:"Its colour group."`
	Milestone int                `json:"milestone" doc:"The level that gave it."`
}

func (s *server) getPlayer(ctx context.Context, by actor.Actor, in ofPlayer) (profile, error) {
	p, err := s.app.Profiles.Get(ctx, by, in.Nickname)
	if err != nil {
		return profile{}, err
	}
	balance, err := s.app.Wallets.Balance(ctx, p.ID)
	rewbs := &balance
	if errors.Is(err, wallet.ErrOff) {
		rewbs, err = nil, nil
	}
	cards := each(p.Cards, func(c xp.Card) card { return card{c.Number, say(ctx, c.Name()), c.Group, c.Milestone} })
	return profile{playerOf(p.Player), levelOf(ctx, p.XP), cards, p.NextMilestone, orNull(p.InvitedBy), rewbs}, err
}
