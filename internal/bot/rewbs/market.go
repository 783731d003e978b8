package rewbs

import (
	"cmp"
	"fmt"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

const listingsPerPage = 10

func marketOptions() []command.Option {
	return []command.Option{
		command.Pick("race", suggestGenes(bew.Races())), command.Pick("type", suggestGenes(bew.Types())).As("bew_type"),
		command.Pick("skill", suggestGenes(bew.AllSkills())),
		command.Number("min-rank", 0, bew.MaxRank), command.Number("max-price", 1, int64(money.Max)),
		command.OneOf("order", market.Orders(), market.Order.Name),
	}
}

func suggestGenes[T interface {
	fmt.Stringer
	Name() i18n.Message
}](all []T) func(*command.Call, string) ([]command.Suggestion, error) {
	return func(c *command.Call, typed string) ([]command.Suggestion, error) {
		return command.Matching(typed, all, func(gene T) command.Suggestion {
			return command.Suggestion{Value: gene.String(), Label: c.Language.Say(gene.Name())}
		}), nil
	}
}

// showMarket takes its filter from a command's options, or from the button that turns the page.
func showMarket(c *command.Call) (command.Reply, error) {
	given := func(arg int, option string) string { return cmp.Or(c.Arg(arg), c.Text(option)) }
	number := max(1, command.Parse[int](c.Arg(0)))
	f := market.Filter{
		Race: given(1, "race"), Type: given(2, "type"), Skill: given(3, "skill"),
		MinRank:  command.Parse[int](given(4, "min-rank")),
		MaxPrice: command.Parse[money.Amount](given(5, "max-price")), Order: market.Order(given(6, "order")),
		Page: pagination.Request{Limit: listingsPerPage, Offset: (number - 1) * listingsPerPage},
	}
	found, err := c.App.Market.Browse(c.Context, f)
	if err != nil {
		return command.Reply{}, err
	}
	var lines []string
	var entries []command.Entry
	for _, b := range found.Items {
		lines = append(lines, fmt.Sprintf("🪙 **%s** · %s", c.Count(int(b.Price)), line(c.Localizer, b)))
		entries = append(entries, command.Entry{Value: b.ID.String(), Label: b.Name, Detail: c.Language.Say(describeBew(b.ID))})
	}
	if len(lines) == 0 {
		lines = append(lines, c.Say(i18n.M("bot.market.none").With("Command", command.Raw(c.Command("rewbs sell")))))
	}
	m := c.Embed(command.Gold, c.Language.Say(i18n.M("web.game.market.title")), lines...)
	m.Rows = []command.Row{
		c.Menu(i18n.M("bot.market.look"), "listing", entries),
		c.Pager(number, found.More, func(number int) string {
			return command.ID("market", number, f.Race, f.Type, f.Skill, f.MinRank, int64(f.MaxPrice), f.Order)
		}),
	}
	return c.Show(m)
}

func showListing(c *command.Call) (command.Reply, error) {
	b, err := livingBew(c, c.Choice())
	if err != nil {
		return command.Reply{}, err
	}
	if b.Price == 0 {
		return command.Reply{}, market.ErrNotListed.With("Name", b.Name)
	}
	obstacle, err := apperr.Split(c.App.Market.MayBuy(c.Context, c.Actor, b))
	if obstacle != nil {
		return command.Reply{Message: portrait(c.Localizer, b, c.Say(obstacle.Message))}, err
	}
	if err != nil {
		return command.Reply{}, err
	}
	return confirm(c, portrait(c.Localizer, b, ""), command.Success, buyFor(b.Price), command.ID("adopt", b.ID, int64(b.Price)))
}

func buyFor(price money.Amount) i18n.Message {
	return i18n.M("bot.market.buy").Int("Price", int(price))
}

func buyListing(c *command.Call) (command.Reply, error) {
	b, err := pressed(c)
	if err != nil {
		return command.Reply{}, err
	}
	if b, err = c.App.Market.Buy(confirmed(c), c.Actor, b.ID, command.Parse[money.Amount](c.Arg(1))); err != nil {
		return command.Reply{}, err
	}
	return c.Show(portrait(c.Localizer, b, c.Say(i18n.M("bot.market.bought").With("Name", b.Name))))
}

// sell lists a bew, or with no price takes it off the market.
func sell(c *command.Call, own collection.Collection) (command.Reply, error) {
	which, err := pick(c, own, "bew")
	if err != nil {
		return command.Reply{}, err
	}
	if c.Text("price") == "" {
		b, err := c.App.Market.Unlist(c.Once(), c.Actor, which)
		return command.Reply{Message: client.Message{Content: c.Say(i18n.M("bot.market.unlisted").With("Name", b.Name))}}, err
	}
	b, err := c.App.Market.List(c.Once(), c.Actor, which, command.Parse[money.Amount](c.Text("price")))
	return command.Reply{Message: client.Message{Content: c.Say(i18n.M("bot.market.listed").
		With("Name", b.Name).Int("Price", int(b.Price)))}}, err
}

func send(c *command.Call) (command.Reply, error) {
	to, err := c.PlayerInServer(c.Text("player"))
	if err != nil {
		return command.Reply{}, err
	}
	amount := c.Int("amount", 0)
	left, err := c.App.Market.Send(c.Once(), c.Actor, to.Nickname, money.Amount(amount))
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.sent").With("Name", to.Nickname).Int("Amount", amount).Int("Balance", int(left)))
}
