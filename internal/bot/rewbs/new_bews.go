package rewbs

import (
	"cmp"
	"fmt"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
)

func offerSummon(c *command.Call, own collection.Collection) (command.Reply, error) {
	odds := bew.OddsOfSummon()
	terms, label := i18n.M("bot.summon.free"), i18n.M("bot.summon.do_free")
	if own.SummonPrice > 0 {
		terms, label = i18n.M("bot.summon.paid").With("Failure", odds.Failure.String()), i18n.M("bot.summon.do")
	}
	m := c.Embed(command.Crimson, c.Language.Say(i18n.M("bot.summon.title")),
		c.Say(terms.Int("Price", int(own.SummonPrice)).Int("Balance", int(own.Balance))),
		c.Say(i18n.M("bot.summon.odds").With("Psytal", odds.Psytal.String()).
			With("Either", odds.Either.String()).With("Sterile", odds.Sterile.String()).
			With("First", odds.Skills[0].String()).With("Second", odds.Skills[1].String()).With("Third", odds.Skills[2].String())))
	return confirm(c, m, command.Success, label.Int("Price", int(own.SummonPrice)), command.ID("summon", own.SummonPrice))
}

func summon(c *command.Call) (command.Reply, error) {
	summoned, err := c.App.Collections.Summon(confirmed(c), c.Actor, new(command.Parse[money.Amount](c.Arg(0))))
	switch {
	case err != nil:
		return command.Reply{}, err
	case summoned.Bew == nil:
		return c.Show(client.Message{Content: c.Say(i18n.M("bot.summon.failed").Int("Price", int(summoned.Price)))})
	default:
		return c.Show(portrait(c.Localizer, *summoned.Bew, c.Say(i18n.M("bot.summon.done").
			With("Name", summoned.Bew.Name).With("Command", command.Raw(c.Command("rewbs duel"))))))
	}
}

func offerBreeding(c *command.Call, own collection.Collection) (command.Reply, error) {
	first, err := pick(c, own, "bew1")
	if err != nil {
		return command.Reply{}, err
	}
	second, err := pick(c, own, "bew2")
	if err != nil {
		return command.Reply{}, err
	}
	pair, err := c.App.Collections.Preview(c.Context, c.Actor, first, second)
	if err != nil {
		return command.Reply{}, err
	}
	lines := []string{
		line(c.Localizer, pair.Parents[0]), line(c.Localizer, pair.Parents[1]), "",
		c.Say(i18n.M("bot.breed.litter").Nest("Ranks", pair.Litter.Ranks())),
	}
	for _, child := range pair.Litter.Samples {
		lines = append(lines, "• "+c.Say(describeBew(child)))
	}
	m := c.Embed(command.Crimson, c.Language.Say(i18n.M("bot.breed.title")),
		append(lines, "", c.Say(i18n.M("bot.breed.warning")))...)
	return confirm(c, m, command.Danger, i18n.M("bot.breed.do").Int("Price", int(bew.BreedPrice)),
		command.ID("breed", first, second))
}

func breed(c *command.Call) (command.Reply, error) {
	first, errFirst := bew.Parse(c.Arg(0))
	second, errSecond := bew.Parse(c.Arg(1))
	if err := cmp.Or(errFirst, errSecond); err != nil {
		return command.Reply{}, err
	}
	child, err := c.App.Collections.Breed(confirmed(c), c.Actor, first, second)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(portrait(c.Localizer, child, c.Say(i18n.M("bot.breed.done").With("Name", child.Name))))
}

func offerPack(c *command.Call, own collection.Collection) (command.Reply, error) {
	label := i18n.M("bot.pack.do").Int("Price", int(own.PackPrice()))
	if own.PackPrice() == 0 {
		label = i18n.M("bot.pack.do_free")
	}
	ask := i18n.M("bot.pack.ask").Int("Cards", bew.PackCards).Int("All", len(battle.Cards())).Int("Balance", int(own.Balance))
	return confirm(c, client.Message{Content: c.Say(ask)}, command.Success, label, command.ID("pack", own.PackPrice()))
}

func openPack(c *command.Call) (command.Reply, error) {
	pack, err := c.App.Collections.OpenPack(confirmed(c), c.Actor, new(command.Parse[money.Amount](c.Arg(0))))
	if err != nil {
		return command.Reply{}, err
	}
	var lines []string
	for _, card := range pack.Cards {
		lines = append(lines, cardLine(c.Localizer, card))
	}
	lines = append(lines, "", c.Say(i18n.M("bot.pack.next").With("Command", command.Raw(c.Command("rewbs team")))))
	return c.Show(c.Embed(command.Gold, c.Language.Say(i18n.M("bot.pack.done")), lines...))
}

func cardLine(v command.Localizer, card battle.Card) string {
	return fmt.Sprintf("🃏 **%s** (%s): %s", v.Say(card.Name()), v.Say(card.Kind().Name()), v.Say(card.Description()))
}

func claimDaily(c *command.Call) (command.Reply, error) {
	got, err := c.App.Wallets.Daily(c.Once(), c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.daily").Int("Gift", int(got.Daily)).
		Int("Balance", int(got.Balance)).With("When", command.Raw(command.When(got.DailyAt))))
}
