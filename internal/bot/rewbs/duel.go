package rewbs

import (
	"fmt"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/web/urls"
)

// startDuel fights in the arena or, given an opponent, challenges them. Practice needs nobody's consent.
func startDuel(c *command.Call) (_ command.Reply, err error) {
	var opponent player.Player
	if c.Text("opponent") != "" {
		if opponent, err = c.PlayerInServer(c.Text("opponent")); err != nil {
			return command.Reply{}, err
		}
	}
	var d duel.Duel
	switch {
	case c.Switch("practice", false):
		d, err = c.App.Duels.Practice(c.Once(), c.Actor, opponent.Nickname)
	case opponent.ID == 0:
		d, err = c.App.Duels.Arena(c.Once(), c.Actor)
	default:
		return challenge(c, opponent)
	}
	if err != nil {
		return command.Reply{}, err
	}
	return command.Reply{Message: battleGIF(c.Public(), d), Public: true}, nil
}

func challenge(c *command.Call, opponent player.Player) (command.Reply, error) {
	made, err := c.App.Duels.Challenge(c.Once(), c.Actor, opponent.Nickname, true)
	v := c.Public()
	return command.Reply{Public: true, Message: client.Message{
		Embed: opposingTeamMessage(v, made.Team).Embed,
		Content: "<@" + opponent.DiscordID + "> " + v.Say(i18n.M("bot.duel.challenge").
			With("Name", c.Visitor.DisplayName).With("When", command.Raw(command.When(made.Expires)))),
		Users: []string{opponent.DiscordID},
		Rows: []command.Row{{
			v.Button(command.Success, i18n.M("bot.duel.accept"), command.ID("accept", made.ID)),
			v.Button(command.Secondary, i18n.M("bot.duel.decline"), command.ID("decline", made.ID)),
		}},
	}}, err
}

// opposingTeamMessage shows the team that a challenge is fought against, and what is at stake.
func opposingTeamMessage(v command.Localizer, team battle.Team) client.Message {
	return v.Embed(command.Crimson, v.Language.Say(i18n.M("bot.duel.team")), append(teamLines(v, team), "", v.Say(duel.StakesRule()))...)
}

func teamLines(v command.Localizer, team battle.Team) (lines []string) {
	for _, fighter := range team.Bews {
		lines = append(lines, fmt.Sprintf("**%s** · %s", command.Escape(fighter.DisplayName()), v.Say(describeBew(fighter.ID))))
	}
	for _, card := range team.Cards() {
		lines = append(lines, "🃏 "+v.Say(card.Name()))
	}
	return lines
}

func accept(c *command.Call) (command.Reply, error) {
	d, err := c.App.Duels.Accept(c.Once(), c.Actor, command.Parse[id.Challenge](c.Arg(0)))
	if err != nil {
		return command.Reply{}, err
	}
	return command.Reply{Message: battleGIF(c.Public(), d), Update: true}, nil
}

func decline(c *command.Call) (command.Reply, error) {
	_, err := c.App.Duels.Decline(c.Once(), c.Actor, command.Parse[id.Challenge](c.Arg(0)))
	return command.Reply{Message: client.Message{Content: c.Public().
		Say(i18n.M("bot.duel.declined").With("Name", c.Visitor.DisplayName))}, Update: true}, err
}

// battleGIF is a duel's GIF. The outcome is behind spoiler bars, so that it can be watched first.
func battleGIF(v command.Localizer, d duel.Duel) client.Message {
	lines := []string{v.Say(d.Battle.Verdict()), v.Say(d.Battle.Decider())}
	for i, side := range d.Sides {
		if side.Rewbs != 0 || side.XP != 0 {
			lines = append(lines,
				fmt.Sprintf("**%s** %s XP · %s rewbs", v.Say(side.Name()), v.Signed(int(side.XP)), v.Signed(int(side.Rewbs))))
		}
		for _, consequence := range d.Consequences(i) {
			lines = append(lines, v.Say(consequence))
		}
	}
	if !d.Staked && d.Kind != duel.Cup {
		lines = append(lines, v.Say(i18n.M("bot.duel.unstaked")))
	}
	title := fmt.Sprintf("%s · %s × %s", v.Language.Say(d.Kind.Name()),
		v.Language.Say(d.Sides[0].Name()), v.Language.Say(d.Sides[1].Name()))
	m := v.Embed(command.Crimson, title, "||"+strings.Join(lines, "\n")+"||")
	m.Rows = []command.Row{v.Link(i18n.M("bot.duel.replay"), urls.Battle(d.ID))}
	m.File = &client.File{Name: "battle.gif", Description: title, Make: func() ([]byte, error) {
		return v.Painter.Battle(v.Context, d.Battle, v.Language)
	}}
	return m
}
