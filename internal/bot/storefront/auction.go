package storefront

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/money"
)

// Posted is the message of an auction, and whether it is still worth sending.
func Posted(v command.Localizer, in community.Community, p guild.Post) (client.Message, bool, error) {
	a, err := v.App.Shop.Auction(v.Context, actor.Timer(), in.Slug, id.Auction(p.Subject))
	if err != nil {
		return client.Message{}, false, err
	}
	e, err := v.App.Economy.Get(v.Context, actor.Timer(), in.Slug)
	if err != nil {
		return client.Message{}, false, err
	}
	lines, color := []string{sample(a.Prize)}, command.Grey
	if a.Prize.RentalDays > 0 {
		lines[0] += " — " + v.Say(i18n.M("bot.shop.rental").Count(a.Prize.RentalDays))
	}
	if a.Leader.ID != 0 {
		lines = append(lines, v.Say(i18n.M("bot.auction.leader").With("Name", command.Raw(v.Name(a.Leader))).
			With("Bid", formatAmount(v, a.Bid, e.Currency)).Count(a.Bids)))
	}
	var row command.Row
	if a.Status == shop.Running {
		lines = append(lines, v.Say(i18n.M("bot.auction.open").
			With("Least", formatAmount(v, a.LeastBid(), e.Currency)).With("When", command.Raw(command.When(a.EndsAt)))))
		row, color = command.Row{v.Button(command.Primary, i18n.M("bot.auction.bid"), command.ID("raise", a.ID))}, command.Gold
	}
	m := v.Embed(color, v.Language.Say(i18n.M("bot.auction.title").Nest("Status", a.Status.Name())), lines...)
	m.Rows = []command.Row{row}
	return m, a.Status == shop.Running, nil
}

var suggestAuctions = suggest(func(w shopView) []shop.Auction {
	return w.Auctions
}, func(w shopView, a shop.Auction) command.Suggestion {
	return command.Suggestion{Value: fmt.Sprint(a.ID), Label: a.Prize.Name + " · ≥ " + w.sum(a.LeastBid())}
})

func (w shopView) auction() (shop.Auction, error) {
	wanted := cmp.Or(w.Arg(0), w.Text("auction"))
	i := slices.IndexFunc(w.Auctions, func(a shop.Auction) bool { return matchesOption(wanted, a.ID, a.Prize.Name) })
	if i < 0 {
		return shop.Auction{}, apperr.Conflict("auction_over")
	}
	return w.Auctions[i], nil
}

func askBid(w shopView) (command.Reply, error) {
	a, err := w.auction()
	if err != nil {
		return command.Reply{}, err
	}
	return w.Form(i18n.M("bot.auction.bid"), command.ID("bid", a.ID, a.Terms()), command.Field{
		Name: "amount", Label: i18n.M("bot.auction.amount").Int("Balance", int(w.Wallet.Balance)),
		Value: fmt.Sprint(a.LeastBid()), MaxLength: len(fmt.Sprint(money.Max)),
	})
}

func bid(w shopView) (command.Reply, error) {
	a, err := w.auction()
	if err != nil {
		return command.Reply{}, err
	}
	amount, seen := command.Parse[money.Amount](w.Text("amount")), terms.Digest(w.Arg(1))
	if a, err = w.App.Shop.Bid(w.Once(), w.Actor, w.slug(), community.Who{}, a.ID, amount, seen); err != nil {
		return command.Reply{}, err
	}
	return w.Tell(i18n.M("bot.auction.leading").With("Bid", w.sum(a.Bid)).
		With("Name", a.Prize.Name).With("When", command.Raw(command.When(a.EndsAt))))
}
