package rewbs

import (
	"slices"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/web/urls"
)

// showArena shows the opponents on offer, with a button for each, and one to strike back at the latest attack.
func showArena(c *command.Call) (command.Reply, error) {
	offered, err := c.App.Duels.Offer(c.Context, c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	pending, err := c.App.Duels.Pending(c.Context, c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	var lines []string
	var buttons command.Row
	for _, foe := range offered {
		lines = slices.Concat(lines, []string{"### " + c.Say(foe.Name())}, teamLines(c.Localizer, foe.Team))
		label := i18n.M("bot.arena.fight").Nest("Name", foe.Name())
		buttons = append(buttons, c.Button(command.Primary, label, command.ID("attack", foe.Offer, 0)))
	}
	if len(pending.Attacks) > 0 {
		latest := pending.Attacks[0]
		lines = append(lines, "", c.Say(i18n.M("web.arena.attacked").With("Name", latest.Sides[0].Nickname)))
		buttons = append(buttons, c.Button(command.Secondary, i18n.M("web.arena.strike_back"), command.ID("attack", 0, latest.ID)))
	}
	lines = append(lines, "", c.Say(i18n.M("bot.arena.how").With("Command", command.Raw(c.Command("rewbs team")))))
	m := c.Embed(command.Crimson, c.Language.Say(i18n.M("web.arena.choose")), lines...)
	m.Rows = []command.Row{buttons, c.Link(i18n.M("bot.open"), urls.Arena)}
	return command.Reply{Message: m}, nil
}

func attack(c *command.Call) (command.Reply, error) {
	target := duel.Target{Offer: command.Parse[id.Offer](c.Arg(0)), StrikeBack: command.Parse[id.Battle](c.Arg(1))}
	d, err := c.App.Duels.Attack(c.Once(), c.Actor, target, nil)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(battleGIF(c.Localizer, d))
}

// showJourney leads to the site, where a team is set against the stage by its pictures.
func showJourney(c *command.Call) (command.Reply, error) {
	progress, err := c.App.Journeys.Progress(c.Context, c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	stars := i18n.M("web.journey.stars").Int("Stars", progress.AllStars()).Int("Max", journeystage.Count*journeystage.MaxStars)
	lines := []string{c.Say(stars)}
	path := urls.Journey
	if n := progress.Next(); n != 0 {
		next := i18n.M("web.journey.next").Int("Stage", int(n)).Nest("Name", n.Opponent()).Int("Prize", int(n.Prize()))
		lines, path = slices.Concat(lines, []string{c.Say(next), "> " + c.Say(n.Line())}, teamLines(c.Localizer, n.Stage().Foe)), urls.Stage(n)
	}
	m := c.Embed(command.Crimson, c.Language.Say(i18n.M("web.journey.title")), lines...)
	m.Rows = []command.Row{c.Link(i18n.M("bot.open"), path)}
	return command.Reply{Message: m}, nil
}
