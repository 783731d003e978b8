package rewbs

import (
	"slices"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/bew"
)

func suggestCosmetics(c *command.Call, typed string) ([]command.Suggestion, error) {
	own, err := ownCollection(c)
	return command.Matching(typed, bew.Cosmetics(), func(cosmetic bew.Cosmetic) command.Suggestion {
		label := i18n.M("bot.dress.for_sale").Int("Price", int(cosmetic.Price()))
		if slices.Contains(own.Cosmetics, cosmetic) {
			label = i18n.M("bot.dress.owned")
		}
		return command.Suggestion{
			Value: cosmetic.String(),
			Label: c.Language.Say(label.Nest("Name", cosmetic.Name()).Nest("Slot", cosmetic.Slot().Name())),
		}
	}), err
}

// dress puts a cosmetic on a bew, or takes them all off. One that is not owned is tried on, with a button to buy it.
func dress(c *command.Call, own collection.Collection) (command.Reply, error) {
	b, err := find(c, own)
	if err != nil {
		return command.Reply{}, err
	}
	if c.Text("cosmetic") == "" {
		return wear(c, b.ID, bew.Outfit{})
	}
	cosmetic, err := bew.FindCosmetic(c.Text("cosmetic"))
	if err != nil {
		return command.Reply{}, err
	}
	b.Outfit = b.Outfit.With(cosmetic)
	if b.Owner != own.Player || slices.Contains(own.Cosmetics, cosmetic) {
		return wear(c, b.ID, b.Outfit)
	}
	ask := c.Say(i18n.M("bot.dress.ask").Nest("Name", cosmetic.Name()).Int("Balance", int(own.Balance)))
	if err := wallet.RequireAffordable(cosmetic.Price(), own.Balance); err != nil {
		return command.Reply{}, err
	}
	control := command.ID("cosmetic", b.ID, cosmetic, collection.CosmeticTerms(cosmetic))
	return confirm(c, portrait(c.Localizer, b, ask), command.Success, buyFor(cosmetic.Price()), control)
}

func buyCosmetic(c *command.Call) (command.Reply, error) {
	b, err := pressed(c)
	if err != nil {
		return command.Reply{}, err
	}
	cosmetic, err := c.App.Collections.BuyCosmetic(confirmed(c), c.Actor, c.Arg(1), terms.Digest(c.Arg(2)))
	if err != nil {
		return command.Reply{}, err
	}
	return wear(c, b.ID, b.Outfit.With(cosmetic))
}

func wear(c *command.Call, which bew.ID, outfit bew.Outfit) (command.Reply, error) {
	b, err := c.App.Collections.Dress(c.Once(), c.Actor, which, outfit)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(portrait(c.Localizer, b, c.Say(i18n.M("bot.dress.done").With("Name", b.Name))))
}
