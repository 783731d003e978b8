// Package storefront is a community's shop inside Discord, and each member's wallet.
package storefront

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/urls"
)

// Area declares the package's commands.
func Area() command.Area {
	return command.Area{
		Name: i18n.M("bot.area.shop"),
		Commands: []command.Command{
			{Path: "balance", Run: open(showBalance)},
			{Path: "statement", Run: open(showStatement)},
			{Path: "shop", Run: open(showShop)},
			{Path: "buy", Run: open(offer), Options: []command.Option{command.Pick("product", suggestProducts).Require()}},
			{
				Path: "equip", Run: open(equip),
				Options: []command.Option{command.Pick("item", suggestItems).Require(), command.Switch("wear")},
			},
			{Path: "bid", Run: open(bid), Options: []command.Option{
				command.Pick("auction", suggestAuctions).Require(), command.Number("amount", 1, int64(money.Max)).As("bid").Require(),
			}},
			{Path: "prestige", Run: open(offerPrestige)},
		},
		Controls: []command.Control{
			{Name: "statement", Run: open(showStatement)},
			{Name: "shop", Run: open(showShop)},
			{Name: "offer", Run: open(offer)},
			{Name: "buy", Run: open(buy)},
			{Name: "raise", Run: open(askBid)},
			{Name: "bid", Run: open(bid)},
			{Name: "prestige", Run: open(prestige)},
		},
	}
}

// A shopView is the shop as the caller sees it.
type shopView struct {
	*command.Call
	shop.Storefront
}

func loadShop(c *command.Call) (shopView, error) {
	w, err := c.App.Shop.Storefront(c.Context, c.Actor, c.Access.Slug)
	return shopView{c, w}, cmp.Or(err, c.Access.Require(community.Spend), w.Economy.RequireLaunched())
}

func open(run func(shopView) (command.Reply, error)) command.Handler {
	return command.With(loadShop, func(_ *command.Call, w shopView) (command.Reply, error) { return run(w) })
}

func (w shopView) slug() string { return w.Storefront.Access.Slug }

// formatAmount is an amount with the currency's name, as text.
func formatAmount(v command.Localizer, amount money.Amount, currency string) string {
	return v.Count(int(amount)) + " " + currency
}

func (w shopView) sum(amount money.Amount) string {
	return formatAmount(w.Localizer, amount, w.Economy.Currency)
}

func (w shopView) balance() string {
	return w.Say(i18n.M("bot.shop.balance").With("Balance", w.sum(w.Wallet.Balance)))
}

func showBalance(w shopView) (command.Reply, error) {
	lines := []string{
		w.Name(w.Wallet.Player), w.balance(),
		w.Say(i18n.M("bot.shop.today").Int("Earned", int(w.Wallet.EarnedToday)).Int("Cap", int(w.Economy.Rates.DailyCap))),
	}
	if end := w.Economy.SeasonEnd; !end.IsZero() {
		lines = append(lines, w.Say(i18n.M("bot.shop.season").With("When", command.Raw(command.When(end)))))
	}
	m := w.Embed(command.Gold, w.Economy.Currency, lines...)
	m.Rows = []command.Row{{
		w.Button(command.Success, i18n.M("bot.board.shop"), command.ID("shop", 1)),
		w.Button(command.Secondary, i18n.M("bot.shop.statement"), command.ID("statement", 1)),
	}}
	return command.Reply{Message: m}, nil
}

// linesPerPage is how many of a statement's fit with the longest notes.
const linesPerPage = 8

func showStatement(w shopView) (command.Reply, error) {
	number := max(1, command.Parse[int](w.Arg(0)))
	found, err := w.App.Economy.Statement(w.Context, w.Actor, w.slug(), community.Who{},
		pagination.Request{Limit: linesPerPage, Offset: (number - 1) * linesPerPage})
	if err != nil {
		return command.Reply{}, err
	}
	lines := []string{w.balance(), ""}
	for _, l := range found.Items {
		lines = append(lines, fmt.Sprintf("**%s** %s · %s", w.Signed(int(l.Amount)), w.Say(l.Reason.Name()), command.When(l.At)))
		if detail := w.detail(l); detail != "" {
			lines = append(lines, "-# "+detail)
		}
	}
	if len(found.Items) == 0 {
		lines = append(lines, w.Say(i18n.M("bot.shop.no_lines")))
	}
	m := w.Embed(command.Gold, w.Language.Say(i18n.M("bot.shop.statement")), lines...)
	m.Rows = []command.Row{slices.Concat(
		w.Pager(number, found.More, func(number int) string {
			return command.ID("statement", number)
		}), w.Link(i18n.M("bot.open"), urls.Shop(w.slug())))}
	return w.Show(m)
}

// detail is a payout's arithmetic, or who made an adjustment and why.
func (w shopView) detail(l currency.Line) string {
	if l.Payout == nil {
		if l.Reason == ledger.Adjustment || l.Reason == ledger.Reset {
			return w.Say(l.By.Message()) + " · " + command.Escape(client.Cut(l.Note, 100))
		}
		return command.Escape(l.Note)
	}
	parts, lines := []string{fmt.Sprint(`\#`, l.Payout.Result)}, l.Payout.Lines
	for _, part := range []struct {
		name   i18n.Message
		amount money.Amount
	}{
		{i18n.M("web.payout.base"), lines.Base}, {i18n.M("web.payout.outcome"), lines.Outcome},
		{i18n.M("web.payout.upset"), lines.Upset},
		{i18n.M("web.payout.position"), lines.Position}, {i18n.M("web.payout.streak"), lines.Streak},
		{i18n.M("web.payout.repeat"), lines.Repeat}, {i18n.M("web.payout.cap"), lines.Cap},
	} {
		if part.amount != 0 {
			parts = append(parts, w.Say(part.name)+" "+w.Signed(int(part.amount)))
		}
	}
	return strings.Join(parts, " · ")
}

func offerPrestige(w shopView) (command.Reply, error) {
	if _, err := w.App.Shop.Prestige(db.DryRun(w.Context), w.Actor, w.slug(), community.Who{}, 0); err != nil {
		return command.Reply{}, err
	}
	return w.Tell(i18n.M("bot.prestige.ask").With("Balance", w.sum(w.Wallet.Balance)).Int("Level", w.Wallet.Player.Prestige+1),
		command.Row{w.Button(command.Danger, i18n.M("bot.prestige.burn"), command.ID("prestige", w.Wallet.Balance, w.ID))})
}

func prestige(w shopView) (command.Reply, error) {
	wallet, err := w.App.Shop.Prestige(w.OnceFor(w.Arg(1)), w.Actor,
		w.slug(), community.Who{}, command.Parse[money.Amount](w.Arg(0)))
	if err != nil {
		return command.Reply{}, err
	}
	return w.Show(client.Message{Content: w.Say(i18n.M("bot.prestige.done").Int("Level", wallet.Player.Prestige))})
}
