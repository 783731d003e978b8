package rewbs

import (
	"slices"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/snowflake/v2"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/feature/billing"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

// buttonsInRow is Discord's limit.
const buttonsInRow = 5

// offerBundles has Discord's own buttons for what it sells. Its checkout cannot
// be refused afterwards, so a bundle past the monthly limit gets none.
func offerBundles(c *talk.Call) (talk.Reply, error) {
	counter, err := c.App.Billing.Catalogue(c.Context, c.Actor)
	if err != nil {
		return talk.Reply{}, err
	}
	var lines []string
	var buttons talk.Row
	for _, b := range counter.Bundles {
		if !counter.ByDiscord || b.SKU == "" {
			continue
		}
		lines = append(lines, "**"+talk.Escape(b.Name)+"** · "+c.Say(b.Contents()))
		if refusal, past := fault.From(counter.Allows(b)); past {
			lines = append(lines, "-# "+c.Say(refusal.Message))
		} else {
			sku, _ := snowflake.Parse(b.SKU) // it was checked when it was stored
			buttons = append(buttons, discord.NewPremiumButton(sku))
		}
	}
	var site talk.Row
	if counter.ByStripe {
		site = c.Link(i18n.M("bot.buy.on_site"), link.Orders)
	}
	if len(lines) == 0 && site == nil {
		return talk.Reply{}, billing.ErrOff
	}
	m := c.Embed(talk.Gold, c.Language.Say(i18n.M("web.orders.title")), append(lines, "", c.Say(i18n.M("web.orders.no_value")))...)
	m.Rows = append(slices.Collect(slices.Chunk(buttons, buttonsInRow)), site)
	return talk.Reply{Message: m}, nil
}
