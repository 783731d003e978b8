package admin

import (
	"cmp"
	"fmt"
	"time"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

func economyCommands() []command.Command {
	adjustment := []command.Option{
		command.User("member").Require(), command.Number("amount", 1, int64(money.Max)).Require(),
		command.Text("reason", admin.MaxReason).Require(),
	}
	product := command.Pick("product", suggestProducts).Require()
	commands := []command.Command{
		{Path: "admin currency give", Run: adjust(1), Options: adjustment},
		{Path: "admin currency take", Run: adjust(-1), Options: adjustment},
		{Path: "admin shop launch", Run: launch, Options: []command.Option{
			command.Switch("beta").Require(), command.Text("currency", currency.MaxCurrencyName),
			command.OneOf("pace", payout.Paces(), payout.Pace.Name), command.Switch("kit"),
		}},
	}
	for _, kind := range shop.Kinds() {
		commands = append(commands, productCommand(kind))
	}
	return append(commands, []command.Command{
		{Path: "admin shop retire", Run: retire, Options: []command.Option{product}},
		{Path: "admin shop auction", Run: startAuction, Options: []command.Option{
			product, command.Number("price", 1, int64(money.Max)).As("opening").Require(),
			command.Number("hours", 1, shop.MaxAuctionDays*24).Require(),
			command.Number("raise", 1, int64(money.Max)),
		}},
	}...)
}

// productCommand declares the command that lists a product of a kind.
func productCommand(kind shop.Kind) command.Command {
	const maxValue = 100
	value := command.Text(string(kind), maxValue)
	if kind == shop.Role {
		value = command.Role(string(kind))
	}
	return command.Command{Path: "admin shop " + string(kind), Run: addProduct(kind), Options: []command.Option{
		value.Require(),
		command.Text("name", shop.MaxName).As("product_name").Require(), command.Number("price", 1, int64(money.Max)).Require(),
		command.Number("days", 1, shop.MaxRentalDays), command.Number("stock", 1, shop.MaxStock),
	}}
}

func adjust(sign int) command.Handler {
	return func(c *command.Call) (command.Reply, error) {
		who, err := c.Who("member")
		if err != nil {
			return command.Reply{}, err
		}
		amount := sign * c.Int("amount", 0)
		w, err := c.App.EconomyAdmin.Adjust(c.Once(), c.Actor, c.Access.Slug, who, money.Amount(amount), c.Text("reason"))
		if err != nil {
			return command.Reply{}, err
		}
		return c.Tell(i18n.M("bot.admin.adjusted").With("Name", w.Player.Name).
			With("Amount", c.Signed(amount)).Int("Balance", int(w.Balance)).With("Currency", w.Currency))
	}
}

func launch(c *command.Call) (command.Reply, error) {
	e, err := c.App.EconomyAdmin.Configure(c.Context, c.Actor, c.Access.Slug, admin.Change{
		Enabled: new(true), AcceptBeta: c.Switch("beta", false),
		Settings: func(s *currency.Settings) (err error) {
			s.Currency = cmp.Or(c.Text("currency"), s.Currency)
			s.Rates, err = s.Rates.WithPace(payout.Pace(c.Text("pace")))
			return err
		},
	})
	if err != nil {
		return command.Reply{}, err
	}
	if c.Switch("kit", false) {
		if _, err := c.App.Shop.AddStarterKit(c.Once(), c.Actor, c.Access.Slug); err != nil {
			return command.Reply{}, err
		}
	}
	return c.Tell(i18n.M("bot.admin.launched").With("Currency", e.Currency).
		With("Command", command.Raw(c.Command("admin shop role"))))
}

func addProduct(kind shop.Kind) command.Handler {
	return func(c *command.Call) (command.Reply, error) {
		p := shop.Product{
			Kind: kind, Value: c.Text(string(kind)),
			Offer: shop.Offer{Name: c.Text("name"), Price: money.Amount(c.Int("price", 0)), RentalDays: c.Int("days", 0)},
		}
		if stock := c.Int("stock", 0); stock > 0 {
			p.Stock = &stock
		}
		p, err := c.App.Shop.AddProduct(c.Once(), c.Actor, c.Access.Slug, p)
		if err != nil {
			return command.Reply{}, err
		}
		return c.Tell(i18n.M("bot.admin.listed").With("Name", p.Name).Int("Price", int(p.Price)))
	}
}

func suggestProducts(c *command.Call, typed string) ([]command.Suggestion, error) {
	all, err := c.App.Shop.Products(c.Context, c.Actor, c.Access.Slug)
	return command.Matching(typed, all, func(w shop.ShownProduct) command.Suggestion {
		return command.Suggestion{Value: fmt.Sprint(w.ID), Label: w.Name + " · " + c.Language.Say(w.Listing.Name())}
	}), err
}

func retire(c *command.Call) (command.Reply, error) {
	p, err := c.App.Shop.UpdateProduct(c.Once(), c.Actor, c.Access.Slug,
		command.Parse[id.Product](c.Text("product")), func(o *shop.Offer) { o.Listing = shop.Retired })
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.retired").With("Name", p.Name))
}

func startAuction(c *command.Call) (command.Reply, error) {
	a, err := c.App.Shop.StartAuction(c.Once(), c.Actor, c.Access.Slug, shop.AuctionDraft{
		Product: command.Parse[id.Product](c.Text("product")),
		Opening: money.Amount(c.Int("price", 0)), LeastRaise: money.Amount(c.Int("raise", 1)),
		EndsAt: c.Began.Add(time.Duration(c.Int("hours", 0)) * time.Hour),
	})
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.auction").With("Name", a.Prize.Name).With("When", command.Raw(command.When(a.EndsAt))))
}
