package rewbs

import (
	"fmt"
	"slices"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/money"
)

// offerTrade starts a trade, or adds to the one that is open with that player,
// since a command has room for only one bew and one card a side.
func offerTrade(c *command.Call, own collection.Collection) (command.Reply, error) {
	other, err := c.PlayerInServer(c.Text("player"))
	if err != nil {
		return command.Reply{}, err
	}
	theirs, err := c.App.Collections.Get(c.Context, other.Nickname)
	if err != nil {
		return command.Reply{}, err
	}
	open, err := c.App.Market.Trades(c.Context, c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	var t market.Trade
	var terms market.Exchange
	if i := slices.IndexFunc(open, func(t market.Trade) bool {
		return t.Sides[1-t.SideOf(c.Player.ID)].Player == other.ID
	}); i >= 0 {
		t = open[i]
		terms = market.Exchange{Give: offerOf(t.Sides[t.SideOf(c.Player.ID)]), Get: offerOf(t.Sides[t.SideOf(other.ID)])}
	}
	if err := add(c, &terms.Give, own, "give-"); err != nil {
		return command.Reply{}, err
	}
	if err := add(c, &terms.Get, theirs, "get-"); err != nil {
		return command.Reply{}, err
	}
	if t.ID == 0 {
		t, err = c.App.Market.Offer(c.Once(), c.Actor, other.Nickname, terms)
	} else {
		t, err = c.App.Market.Change(c.Once(), c.Actor, t.ID, terms)
	}
	if err != nil {
		return command.Reply{}, err
	}
	m := offer(c.Public(), t)
	m.Content, m.Users = "<@"+other.DiscordID+"> "+c.Public().
		Say(i18n.M("bot.trade.offered").With("Name", c.Visitor.DisplayName)), []string{other.DiscordID}
	return command.Reply{Message: m, Public: true}, nil
}

func offerOf(side market.Side) market.Offer {
	lot := market.Offer{Cards: side.Cards.Cards(), Rewbs: side.Rewbs}
	for _, b := range side.Bews {
		lot.Bews = append(lot.Bews, b.ID)
	}
	return lot
}

func add(c *command.Call, lot *market.Offer, from collection.Collection, prefix string) error {
	lot.Rewbs = money.Amount(c.Int(prefix+"rewbs", int(lot.Rewbs)))
	if card := c.Text(prefix + "card"); card != "" {
		lot.Cards = append(lot.Cards, battle.Card(card))
	}
	if c.Text(prefix+"bew") == "" {
		return nil
	}
	which, err := pick(c, from, prefix+"bew")
	lot.Bews = append(lot.Bews, which)
	return err
}

// offer shows a trade. Its Confirm button is for this version of it, and no later one.
func offer(v command.Localizer, t market.Trade) client.Message {
	var sides []string
	for _, side := range t.Sides {
		lines := []string{v.Say(i18n.M("bot.trade.gives").With("Name", side.Nickname))}
		if side.Confirmed || t.Done {
			lines[0] += " ✅"
		}
		if side.Rewbs > 0 {
			lines = append(lines, "🪙 "+v.Count(int(side.Rewbs))+" rewbs")
		}
		for _, b := range side.Bews {
			lines = append(lines, line(v, b))
		}
		for _, card := range slices.Compact(side.Cards.Cards()) {
			lines = append(lines, fmt.Sprintf("🃏 %d × %s", side.Cards[card], v.Say(card.Name())))
		}
		if len(lines) == 1 {
			lines = append(lines, v.Say(i18n.M("bot.trade.nothing")))
		}
		sides = append(sides, v.Lines(lines, client.MaxDescription/2-100), "")
	}
	if t.Done {
		return v.Embed(command.Green, v.Language.Say(i18n.M("bot.trade.done")), sides...)
	}
	m := v.Embed(command.Gold, v.Language.Say(i18n.M("bot.trade.title")),
		append(sides, v.Say(i18n.M("bot.result.expires").With("When", command.Raw(command.When(t.Expires)))))...)
	m.Rows = []command.Row{{
		v.Button(command.Success, i18n.M("bot.trade.confirm"), command.ID("swap", t.ID, t.Version)),
		v.Button(command.Danger, i18n.M("bot.trade.cancel"), command.ID("unswap", t.ID)),
	}}
	return m
}

func showTrades(c *command.Call) (command.Reply, error) {
	open, err := c.App.Market.Trades(c.Context, c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	if len(open) == 0 {
		return c.Show(client.Message{Content: c.Say(i18n.M("bot.trade.none").
			With("Command", command.Raw(c.Command("rewbs trade"))))})
	}
	number := min(max(1, command.Parse[int](c.Arg(0))), len(open))
	m := offer(c.Localizer, open[number-1])
	m.Rows = append(m.Rows, c.Pager(number, number < len(open), func(number int) string { return command.ID("trades", number) }))
	return c.Show(m)
}

func confirmTrade(c *command.Call) (command.Reply, error) {
	t, err := c.App.Market.Confirm(c.Once(), c.Actor, command.Parse[id.Trade](c.Arg(0)), command.Parse[int](c.Arg(1)))
	if err != nil {
		return command.Reply{}, err
	}
	return command.Reply{Message: offer(c.Here(), t), Update: true}, nil
}

func cancelTrade(c *command.Call) (command.Reply, error) {
	err := c.App.Market.Cancel(c.Once(), c.Actor, command.Parse[id.Trade](c.Arg(0)))
	return command.Reply{Message: client.Message{Content: c.Here().
		Say(i18n.M("bot.trade.cancelled").With("Name", c.Visitor.DisplayName))}, Update: true}, err
}
