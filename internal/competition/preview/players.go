package preview

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xptotal"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// A PlayerChange is what would happen to a player besides their standings.
type PlayerChange struct {
	Player            community.Person
	XPBefore, XPAfter leveling.XP
	// Balance is the change in the community's currency.
	Balance money.Amount
	// RolesGained and RolesLost hold the ids of the Discord roles for levels.
	RolesGained, RolesLost []string
}

// XP is the change in XP.
func (c PlayerChange) XP() leveling.XP { return c.XPAfter - c.XPBefore }

// Levels gives the level before and after.
func (c PlayerChange) Levels() (before, after int) {
	return leveling.Level(c.XPBefore), leveling.Level(c.XPAfter)
}

func (p *Preview) addPlayers(tx *db.Tx, log *effect.Log) error {
	for _, forecast := range log.Forecasts {
		if err := forecast(tx, log); err != nil {
			return err
		}
	}
	players := log.Players()
	slices.SortStableFunc(players, func(a, b id.Player) int {
		return cmp.Or(cmp.Compare(size(log.XP[b]), size(log.XP[a])), cmp.Compare(size(log.Balances[b]), size(log.Balances[a])))
	})
	p.PlayersTotal, players = len(players), players[:min(len(players), MaxPlayers)]

	stored, err := xptotal.XP(tx, players)
	if err != nil {
		return err
	}
	server, err := guild.Load(tx, p.Community.ID)
	if err != nil {
		return err
	}
	accounts, err := player.DiscordIDs(tx, players)
	if err != nil {
		return err
	}
	for _, who := range players {
		c := PlayerChange{Player: community.Person{ID: who}, Balance: log.Balances[who]}
		c.XPBefore, c.XPAfter = stored[who], stored[who]+log.XP[who]
		if accounts[who] != "" {
			c.noteRoles(server.LevelRoles)
		}
		p.Players = append(p.Players, c)
	}
	return nil
}

func size[T ~int64](change T) T { return max(change, -change) }

func (c *PlayerChange) noteRoles(roles []guild.LevelRole) {
	before, after := c.Levels()
	for _, r := range roles {
		if before < r.Level && r.Level <= after {
			c.RolesGained = append(c.RolesGained, r.Role)
		}
		if after < r.Level && r.Level <= before {
			c.RolesLost = append(c.RolesLost, r.Role)
		}
	}
}
