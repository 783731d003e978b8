package rewbs

import (
	"slices"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/snowflake/v2"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/urls"
)

// buttonsInRow is Discord's limit.
const buttonsInRow = 5

// offerBundles has Discord's own buttons for what it sells. Its checkout cannot
// be refused afterwards, so a bundle past the monthly limit gets none.
func offerBundles(c *command.Call) (command.Reply, error) {
	counter, err := c.App.Billing.Catalogue(c.Context, c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	var lines []string
	var buttons command.Row
	for _, b := range counter.Bundles {
		if !counter.ByDiscord || b.SKU == "" {
			continue
		}
		lines = append(lines, "**"+command.Escape(b.Name)+"** · "+c.Say(b.Contents()))
		if refusal, past := apperr.From(counter.Allows(b)); past {
			lines = append(lines, "-# "+c.Say(refusal.Message))
		} else {
			sku, _ := snowflake.Parse(b.SKU) // it was checked when it was stored
			buttons = append(buttons, discord.NewPremiumButton(sku))
		}
	}
	var site command.Row
	if counter.ByStripe {
		site = c.Link(i18n.M("bot.buy.on_site"), urls.Orders)
	}
	if len(lines) == 0 && site == nil {
		return command.Reply{}, billing.ErrOff
	}
	m := c.Embed(command.Gold, c.Language.Say(i18n.M("web.orders.title")),
		append(lines, "", c.Say(i18n.M("web.orders.no_value")))...)
	m.Rows = append(slices.Collect(slices.Chunk(buttons, buttonsInRow)), site)
	return command.Reply{Message: m}, nil
}
