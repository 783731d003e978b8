package admin

import (
	"cmp"
	"fmt"
	"time"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/feature/treasury"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

func economyCommands() []talk.Command {
	adjustment := []talk.Option{talk.User("member").Needed(), talk.Number("amount", 1, int64(money.Max)).Needed(), talk.Text("reason", treasury.MaxReason).Needed()}
	offer := []talk.Option{
		talk.Text("name", shop.MaxName).As("product_name").Needed(), talk.Number("price", 1, int64(money.Max)).Needed(),
		talk.Number("days", 1, shop.MaxRentalDays), talk.Number("stock", 1, shop.MaxStock),
	}
	product := talk.Pick("product", suggestProducts).Needed()
	return []talk.Command{
		{Path: "admin currency give", Run: adjust(1), Options: adjustment},
		{Path: "admin currency take", Run: adjust(-1), Options: adjustment},
		{Path: "admin shop launch", Run: launch, Options: []talk.Option{
			talk.Switch("beta").Needed(), talk.Text("currency", economy.MaxCurrencyName), talk.OneOf("pace", payout.Paces(), payout.Pace.Name), talk.Switch("kit"),
		}},
		{Path: "admin shop role", Run: addProduct(shop.Role), Options: append([]talk.Option{talk.Role("role").Needed()}, offer...)},
		{Path: "admin shop emoji", Run: addProduct(shop.Emoji), Options: append([]talk.Option{talk.Text("emoji", 100).Needed()}, offer...)},
		{Path: "admin shop color", Run: addProduct(shop.Color), Options: append([]talk.Option{talk.Text("color", 7).Needed()}, offer...)},
		{Path: "admin shop retire", Run: retire, Options: []talk.Option{product}},
		{Path: "admin shop auction", Run: startAuction, Options: []talk.Option{
			product, talk.Number("price", 1, int64(money.Max)).As("opening").Needed(), talk.Number("hours", 1, shop.MaxAuctionDays*24).Needed(),
			talk.Number("raise", 1, int64(money.Max)),
		}},
	}
}

func adjust(sign int) talk.Handler {
	return func(c *talk.Call) (talk.Reply, error) {
		who, err := c.Who("member")
		if err != nil {
			return talk.Reply{}, err
		}
		amount := sign * c.Int("amount", 0)
		w, err := c.App.Treasury.Adjust(c.Once(), c.Actor, c.Access.Slug, who, money.Amount(amount), c.Text("reason"))
		if err != nil {
			return talk.Reply{}, err
		}
		return c.Tell(i18n.M("bot.admin.adjusted").With("Name", w.Player.Name).With("Amount", c.Signed(amount)).Int("Balance", int(w.Balance)).With("Currency", w.Currency))
	}
}

func launch(c *talk.Call) (talk.Reply, error) {
	e, err := c.App.Treasury.Configure(c.Context, c.Actor, c.Access.Slug, treasury.Change{
		Enabled: new(true), AcceptBeta: c.Switch("beta", false),
		Settings: func(s *economy.Settings) error {
			if s.Currency = cmp.Or(c.Text("currency"), s.Currency); c.Text("pace") != "" {
				s.Terms = payout.Pace(c.Text("pace")).Terms()
			}
			return nil
		},
	})
	if err == nil && c.Switch("kit", false) {
		_, err = c.App.Shop.AddStarterKit(c.Once(), c.Actor, c.Access.Slug)
	}
	if err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.launched").With("Currency", e.Currency).With("Command", talk.Raw(c.Command("admin shop role"))))
}

func addProduct(kind shop.Kind) talk.Handler {
	return func(c *talk.Call) (talk.Reply, error) {
		p := shop.Product{Kind: kind, Value: c.Text(string(kind)), Offer: shop.Offer{Name: c.Text("name"), Price: money.Amount(c.Int("price", 0)), RentalDays: c.Int("days", 0)}}
		if stock := c.Int("stock", 0); stock > 0 {
			p.Stock = &stock
		}
		p, err := c.App.Shop.AddProduct(c.Once(), c.Actor, c.Access.Slug, p)
		if err != nil {
			return talk.Reply{}, err
		}
		return c.Tell(i18n.M("bot.admin.listed").With("Name", p.Name).Int("Price", int(p.Price)))
	}
}

func suggestProducts(c *talk.Call, typed string) ([]talk.Suggestion, error) {
	all, err := c.App.Shop.Products(c.Context, c.Actor, c.Access.Slug)
	return talk.Matching(typed, all, func(w shop.ShownProduct) talk.Suggestion {
		return talk.Suggestion{Value: fmt.Sprint(w.ID), Label: w.Name + " · " + c.Language.Say(w.Listing.Name())}
	}), err
}

func retire(c *talk.Call) (talk.Reply, error) {
	p, err := c.App.Shop.UpdateProduct(c.Once(), c.Actor, c.Access.Slug, talk.Parse[id.Product](c.Text("product")), func(o *shop.Offer) { o.Listing = shop.Retired })
	if err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.retired").With("Name", p.Name))
}

func startAuction(c *talk.Call) (talk.Reply, error) {
	a, err := c.App.Shop.StartAuction(c.Once(), c.Actor, c.Access.Slug, shop.AuctionDraft{
		Product: talk.Parse[id.Product](c.Text("product")), Opening: money.Amount(c.Int("price", 0)), LeastRaise: money.Amount(c.Int("raise", 1)),
		EndsAt: c.Began.Add(time.Duration(c.Int("hours", 0)) * time.Hour),
	})
	if err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.auction").With("Name", a.Prize.Name).With("When", talk.Raw(talk.When(a.EndsAt))))
}
