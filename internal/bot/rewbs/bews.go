package rewbs

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/urls"
)

// describeBew is a bew's race, rank and types.
func describeBew(which bew.ID) i18n.Message {
	m := i18n.M("bot.bew.nature")
	if which.Types[0] != which.Types[1] {
		m = i18n.M("bot.bew.nature_mixed").Nest("Second", which.Types[1].Name())
	}
	return m.Nest("Race", which.Race.Name()).Int("Rank", which.Rank()).Nest("First", which.Types[0].Name())
}

func line(v command.Localizer, b collection.Bew) string {
	mood := "💗"
	if b.Happiness <= bew.FirstWarningAt {
		mood = "💔"
	}
	return fmt.Sprintf("**%s** · %s · %s %d", command.Escape(b.Name), v.Say(describeBew(b.ID)), mood, b.Happiness)
}

// portrait is all about one bew, under a line that may be empty.
func portrait(v command.Localizer, b collection.Bew, content string) client.Message {
	var stats []string
	for _, stat := range b.ID.Stats().List() {
		stats = append(stats, fmt.Sprintf("%s **%d**", v.Say(stat.Name), stat.Value))
	}
	lines := []string{
		line(v, b), strings.Join(stats, " · "),
		fmt.Sprintf("**%s**: %s", v.Say(b.ID.Personality.Name()), v.Say(battle.DescribePersonality(b.ID.Personality))),
	}
	for _, skill := range b.ID.Skills.List() {
		lines = append(lines, fmt.Sprintf("**%s**: %s", v.Say(skill.Name()), v.Say(battle.DescribeSkill(skill))))
	}
	m := v.Embed(command.Crimson, b.Name, lines...)
	m.Content, m.Embed.Footer = content, &discord.EmbedFooter{Text: b.OwnerName + " · " + b.ID.String()}
	m.Rows = []command.Row{v.Link(i18n.M("bot.open"), urls.Bew(b.ID))}
	m.File = &client.File{
		Name: "bew.png", Description: v.Language.Say(describeBew(b.ID)),
		Make: func() ([]byte, error) { return v.Painter.Bew(v.Context, b.ID, b.Name, b.Outfit, v.Language) },
	}
	return m
}

func showBews(c *command.Call) (command.Reply, error) {
	p, err := c.PlayerInServer(cmp.Or(c.Text("player"), c.Visitor.ID))
	if err != nil {
		return command.Reply{}, err
	}
	of, err := c.App.Collections.Get(c.Context, p.Nickname)
	lines := []string{c.Say(i18n.M("bot.bews.holds").Int("Rewbs", int(of.Balance)).
		Int("Bews", len(of.Bews)).Int("Max", bew.MaxOwned).Int("Cards", len(of.Cards.Cards()))), ""}
	for _, b := range of.Bews {
		lines = append(lines, line(c.Localizer, b))
	}
	if len(of.Bews) == 0 {
		lines = append(lines, c.Say(i18n.M("bot.bews.none").With("Command", command.Raw(c.Command("rewbs summon")))))
	}
	return command.Reply{Message: c.Embed(command.Crimson, of.Nickname, lines...)}, err
}

func showBew(c *command.Call, own collection.Collection) (command.Reply, error) {
	b, err := find(c, own)
	if err != nil {
		return command.Reply{}, err
	}
	told, err := c.App.Stories.Get(c.Context, b.ID)
	v := c.Public()
	said := v.Say(b.Bond().Greeting(b.Name)) + "\n" +
		v.Say(i18n.M("bot.story").Int("Battles", told.Deeds.Battles).Int("Wins", told.Deeds.Wins).Int("Knockouts", told.Deeds.Knockouts))
	if told.Title() != "" {
		said += " · **" + v.Say(told.Title().Name()) + "**"
	}
	return command.Reply{Message: portrait(v, b, said), Public: true}, err
}

// find reads the living bew that a command names.
func find(c *command.Call, own collection.Collection) (collection.Bew, error) {
	which, err := pick(c, own, "bew")
	if err != nil {
		return collection.Bew{}, err
	}
	return c.App.Collections.Bew(c.Context, which)
}

// pressed reads the living bew that a button is about.
func pressed(c *command.Call) (collection.Bew, error) { return livingBew(c, c.Arg(0)) }

func livingBew(c *command.Call, spelling string) (collection.Bew, error) {
	which, err := bew.Parse(spelling)
	if err != nil {
		return collection.Bew{}, err
	}
	return c.App.Collections.Bew(c.Context, which)
}

func rename(c *command.Call, own collection.Collection) (command.Reply, error) {
	b, err := find(c, own)
	if err != nil {
		return command.Reply{}, err
	}
	if b, err = c.App.Collections.Rename(c.Once(), c.Actor, b.ID, c.Text("name")); err != nil {
		return command.Reply{}, err
	}
	return command.Reply{Message: client.Message{Content: line(c.Localizer, b)}}, nil
}

// feed picks the food by the bew's diet, so that there is no wrong one to give.
func feed(c *command.Call, own collection.Collection) (command.Reply, error) {
	b, err := find(c, own)
	if err != nil {
		return command.Reply{}, err
	}
	food := b.ID.Race.Diet().Foods()[0]
	if meals := b.Meals(); c.Switch("feast", false) && len(meals) > 0 {
		food = meals[len(meals)-1]
	}
	fed := i18n.M("bot.bew.fed").Int("Gain", b.Gain(food.Happiness)).Nest("Food", food.Name())
	if b, err = c.App.Collections.Feed(c.Once(), c.Actor, b.ID, food.Code); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(fed.With("Name", b.Name).Int("Price", int(food.Price)).Int("Happiness", b.Happiness))
}

func offerRelease(c *command.Call, own collection.Collection) (command.Reply, error) {
	b, err := find(c, own)
	if err != nil {
		return command.Reply{}, err
	}
	if _, err := c.App.Collections.Release(db.DryRun(c.Context), c.Actor, b.ID); err != nil {
		return command.Reply{}, err
	}
	ask := c.Say(i18n.M("bot.release.ask").With("Name", b.Name).Int("Pay", int(bew.ReleasePay)))
	return confirm(c, portrait(c.Localizer, b, ask), command.Danger, i18n.M("bot.release.do"), command.ID("release", b.ID))
}

func release(c *command.Call) (command.Reply, error) {
	which, err := bew.Parse(c.Arg(0))
	if err != nil {
		return command.Reply{}, err
	}
	b, err := c.App.Collections.Release(confirmed(c), c.Actor, which)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(client.Message{Content: c.Say(i18n.M("bot.release.done").With("Name", b.Name).Int("Pay", int(bew.ReleasePay)))})
}
