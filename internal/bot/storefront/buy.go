package storefront

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/urls"
)

// productsPerPage is as many as fit in an embed with the longest names and reasons.
const productsPerPage = 10

// sample shows what a product is.
func sample(p shop.Product) string {
	name := "**" + command.Escape(p.Name) + "**"
	switch p.Kind {
	case shop.Role:
		return "🎭 " + name + " <@&" + p.Value + ">" // in an embed it pings nobody
	case shop.Color:
		return "🎨 " + name + " `" + p.Value + "`"
	case shop.Emoji:
		return command.Emoji(p.Value) + " " + name
	default:
		return name + " " + command.Escape(p.Value)
	}
}

// conditions is a product's price and limits, as text.
func (w shopView) conditions(p shop.Product) string {
	parts := []string{w.sum(p.Price)}
	if p.RentalDays > 0 {
		parts = append(parts, w.Language.Say(i18n.M("bot.shop.rental").Count(p.RentalDays)))
	}
	if p.Stock != nil {
		parts = append(parts, w.Language.Say(i18n.M("bot.shop.stock").Int("Stock", *p.Stock)))
	}
	return strings.Join(parts, " · ")
}

func showShop(w shopView) (command.Reply, error) {
	number := min(max(1, command.Parse[int](w.Arg(0))), max(1, (len(w.Products)+productsPerPage-1)/productsPerPage))
	lines := []string{w.balance(), ""}
	if err := w.Economy.RequireEnabled(); err != nil {
		return command.Reply{}, err
	}
	var entries []command.Entry
	for _, shown := range w.Products[(number-1)*productsPerPage : min(len(w.Products), number*productsPerPage)] {
		lines = append(lines, sample(shown.Product)+" — "+command.Escape(w.conditions(shown.Product)))
		if shown.Obstacle != nil {
			lines = append(lines, "-# "+w.Say(shown.Obstacle.Message))
		} else {
			entries = append(entries,
				command.Entry{Value: fmt.Sprint(shown.ID), Label: shown.Name, Detail: w.conditions(shown.Product)})
		}
	}
	if len(w.Products) == 0 {
		lines = append(lines, w.Say(i18n.M("bot.shop.empty")))
	}
	if len(w.Auctions) > 0 {
		lines = append(lines, "",
			w.Say(i18n.M("bot.shop.auctions").Count(len(w.Auctions)).With("Command", command.Raw(w.Command("bid")))))
	}
	m := w.Embed(command.Gold, w.Language.Say(i18n.M("bot.shop.title").With("Name", w.Storefront.Access.Name)), lines...)
	m.Rows = []command.Row{w.Menu(i18n.M("bot.shop.pick"), "offer", entries), slices.Concat(
		w.Pager(number, number*productsPerPage < len(w.Products), func(number int) string { return command.ID("shop", number) }),
		w.Link(i18n.M("bot.open"), urls.Shop(w.slug())))}
	return w.Show(m)
}

// suggest offers some of what is in the caller's window.
func suggest[T any](of func(shopView) []T, name func(shopView, T) command.Suggestion) func(*command.Call,
	string) ([]command.Suggestion, error) {
	return func(c *command.Call, typed string) ([]command.Suggestion, error) {
		w, err := loadShop(c)
		return command.Matching(typed, of(w), func(one T) command.Suggestion { return name(w, one) }), err
	}
}

var suggestProducts = suggest(func(w shopView) []shop.ShownProduct {
	return w.Products
}, func(w shopView, shown shop.ShownProduct) command.Suggestion {
	return command.Suggestion{Value: fmt.Sprint(shown.ID), Label: shown.Name + " · " + w.conditions(shown.Product)}
})

// matchesOption reports whether an option's value, which may have been typed in full, means something.
func matchesOption[ID ~int64](value string, key ID, name string) bool {
	return command.Parse[ID](value) == key || text.Plain(value) == text.Plain(name)
}

// offer asks before anything is spent. Its button holds the price and the terms that the buyer saw.
func offer(w shopView) (command.Reply, error) {
	wanted := cmp.Or(w.Choice(), w.Text("product"))
	i := slices.IndexFunc(w.Products, func(shown shop.ShownProduct) bool { return matchesOption(wanted, shown.ID, shown.Name) })
	if i < 0 {
		return command.Reply{}, apperr.NotFound("product_unknown")
	}
	p := w.Products[i].Product
	m := w.Embed(command.Gold, w.Language.Say(i18n.M("bot.buy.ask")),
		sample(p)+" — "+command.Escape(w.conditions(p)), w.balance(), "-# "+w.Say(i18n.M("bot.buy.final")))
	m.Rows = []command.Row{{
		w.Button(command.Success, i18n.M("bot.buy.confirm").With("Price", w.sum(p.Price)),
			command.ID("buy", p.ID, p.Price, w.ID, p.Terms())),
		w.Button(command.Secondary, i18n.M("bot.buy.back"), command.ID("shop", i/productsPerPage+1)),
	}}
	return w.Show(m)
}

func buy(w shopView) (command.Reply, error) {
	product, price, seen := command.Parse[id.Product](w.Arg(0)), command.Parse[money.Amount](w.Arg(1)), terms.Digest(w.Arg(3))
	bought, err := w.App.Shop.Buy(w.OnceFor(w.Arg(2)), w.Actor, w.slug(), community.Who{}, product, price, seen)
	if err != nil {
		return command.Reply{}, err
	}
	w.Wallet = &bought.Wallet
	lines := []string{sample(bought.Item.Product)}
	switch kind := bought.Item.Product.Kind; {
	case kind.DeliveredInDiscord():
		lines = append(lines, w.Say(i18n.M("bot.buy.role")))
	case kind.Wearable():
		lines = append(lines, w.Say(i18n.M("bot.buy.worn")))
	}
	if end := bought.Item.EndsAt; !end.IsZero() {
		lines = append(lines, w.Say(i18n.M("bot.buy.until").With("When", command.Raw(command.When(end)))))
	}
	m := w.Embed(command.Green, w.Language.Say(i18n.M("bot.buy.done")), append(lines, w.balance())...)
	m.Rows = []command.Row{{w.Button(command.Secondary, i18n.M("bot.buy.back"), command.ID("shop", 1))}}
	return w.Show(m)
}

func (w shopView) wearable() []shop.Item {
	return slices.DeleteFunc(slices.Clone(w.Items), func(i shop.Item) bool {
		return i.Status != shop.Owned || !i.Product.Kind.Wearable()
	})
}

var suggestItems = suggest(shopView.wearable, func(_ shopView, i shop.Item) command.Suggestion {
	return command.Suggestion{Value: fmt.Sprint(i.ID), Label: i.Product.Name}
})

func equip(w shopView) (command.Reply, error) {
	var wanted id.Item
	for _, i := range w.wearable() {
		if matchesOption(w.Text("item"), i.ID, i.Product.Name) {
			wanted = i.ID
		}
	}
	item, err := w.App.Shop.Wear(w.Once(), w.Actor, w.slug(), community.Who{}, wanted, w.Switch("wear", true))
	switch {
	case err != nil:
		return command.Reply{}, err
	case item.Worn:
		return w.Tell(i18n.M("bot.equip.on").With("Item", command.Raw(sample(item.Product))))
	default:
		return w.Tell(i18n.M("bot.equip.off").With("Item", command.Raw(sample(item.Product))))
	}
}
