package tables

import (
	"fmt"
	"strconv"

	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
)

// A piece is an offer or a bew of the team, with all that can be done with it.
type piece struct {
	ID string
	// Fighter has no ID for an item, and neither that nor an item for an empty place.
	Fighter battle.Fighter
	Level   int
	Frozen  bool
	// Tag is a word on why an offer is worth a look.
	Tag i18n.Message
	// Obstacle says why an offer cannot be bought.
	Obstacle i18n.Message
	Options  []option
}

func (p piece) isBew() bool { return !p.Fighter.ID.IsZero() }

// An option is a move that the rules allow. One without a label is only for dragging.
type option struct {
	casualgame.Move
	Label i18n.Message
	// Drop is the id of where the piece is dragged for it, if anywhere.
	Drop string
	// With is the bew that the label names, if any.
	With bew.ID
	// Merged is what a merge would make of that bew's stats.
	Merged bew.Stats
}

func moveValue(m casualgame.Move) string { return fmt.Sprintf(moveFormat, m.Action, m.From, m.To) }

func teamID(place int) string { return "team-" + strconv.Itoa(place) }

// sellID is that of the shop, onto which a bew is dragged to sell it.
const sellID = "shop"

func allows(h *casual.Hand, m casualgame.Move) bool {
	_, err := h.Preview(m)
	return err == nil && !h.Ready
}

func (p *piece) offer(h *casual.Hand, o option) {
	if allows(h, o.Move) {
		p.Options = append(p.Options, o)
	}
}

func shopPieces(h *casual.Hand) (pieces []piece) {
	for i, offer := range h.Shop {
		p := piece{
			ID: "shop-" + strconv.Itoa(i+1), Fighter: battle.Fighter{ID: offer.Bew, Item: offer.Item},
			Level: 1, Frozen: offer.Frozen,
		}
		buy := casualgame.Move{Action: casualgame.Buy, From: i + 1}
		for buy.To = 1; buy.To <= casualgame.TeamSize; buy.To++ {
			p.offer(h, purchase(h, offer, buy))
		}
		if buy.To = 0; len(p.Options) == 0 {
			_, err := h.Preview(buy)
			if refusal, ok := apperr.From(err); ok {
				p.Obstacle = refusal.Message
			}
		}
		freeze := option{Move: casualgame.Move{Action: casualgame.Freeze, From: i + 1}, Label: i18n.M("web.table.freeze")}
		if offer.Frozen {
			freeze.Label = i18n.M("web.table.thaw")
		}
		p.offer(h, freeze)
		if p.isBew() {
			p.Tag = tag(h.Team, offer.Bew)
		}
		pieces = append(pieces, p)
	}
	return pieces
}

func purchase(h *casual.Hand, offer casualgame.Offer, buy casualgame.Move) option {
	o := option{Move: buy, Drop: teamID(buy.To)}
	if buy.To == len(h.Team)+1 {
		o.Label = i18n.M("web.table.buy")
	}
	if buy.To > len(h.Team) {
		return o
	}
	switch there := h.Team[buy.To-1]; {
	case offer.Item != "" && there.Item != "":
		o.With, o.Label = there.ID, i18n.M("web.table.swap").Nest("Item", there.Item.Name())
	case offer.Item != "":
		o.With, o.Label = there.ID, i18n.M("web.table.give").Nest("Race", there.ID.Race.Name())
	case there.ID.Race == offer.Bew.Race:
		o.With, o.Label = there.ID, i18n.M("web.table.merge").Int("Level", there.Level+1)
		if team, err := h.Preview(buy); err == nil {
			o.Merged = team.Fighters()[buy.To-1].Stats()
		}
	}
	return o
}

func tag(team casualgame.Team, id bew.ID) i18n.Message {
	if team.Twin(id) > 0 {
		return i18n.M("web.table.tag.merge")
	}
	for _, trait := range casualgame.TraitsOf(id) {
		if team.Count(trait) == casualgame.MonopolySize-1 {
			return i18n.M("web.table.tag.monopoly").Int("Percent", casualgame.MonopolyPercent)
		}
	}
	return i18n.Message{}
}

func teamPieces(h *casual.Hand) []piece {
	pieces, fighters := make([]piece, casualgame.TeamSize), h.Team.Fighters()
	for i := range pieces {
		pieces[i].ID = teamID(i + 1)
	}
	for i, unit := range h.Team {
		p := &pieces[i]
		p.Fighter, p.Level = fighters[i], unit.Level
		for n, other := range h.Team {
			merge := option{
				Move: casualgame.Move{Action: casualgame.Merge, From: i + 1, To: n + 1}, Drop: teamID(n + 1), With: other.ID,
			}
			merge.Label = i18n.M("web.table.merge").Int("Level", unit.Level+other.Level)
			p.offer(h, merge)
			order := option{Move: casualgame.Move{Action: casualgame.Order, From: i + 1, To: n + 1}, Drop: teamID(n + 1)}
			order.Label = map[int]i18n.Message{i - 1: i18n.M("web.table.forward"), i + 1: i18n.M("web.table.back")}[n]
			p.offer(h, order)
		}
		p.offer(h, option{
			Move:  casualgame.Move{Action: casualgame.Sell, From: i + 1},
			Label: i18n.M("web.table.sell").Int("Gold", unit.Price()), Drop: sellID,
		})
	}
	return pieces
}
