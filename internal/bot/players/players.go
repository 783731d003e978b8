// Package players is what is a player's own across the whole site: their card,
// missions, invite link and settings.
package players

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/web/urls"
)

// Area declares the package's commands.
func Area() command.Area {
	return command.Area{
		Name: i18n.M("bot.area.players"),
		Commands: []command.Command{
			{Path: "profile", Run: showProfile, Public: true, Anywhere: true, Options: []command.Option{command.User("player")}},
			{Path: "missions", Run: showMissions, Anywhere: true},
			{Path: "invite", Run: showInvite, Anywhere: true},
			{
				Path: "settings", Run: changeSettings, Anywhere: true,
				Options: []command.Option{command.Switch("messages"), command.Text("nickname", player.MaxNickname)},
			},
		},
	}
}

func showProfile(c *command.Call) (command.Reply, error) {
	user := cmp.Or(c.Text("player"), c.Visitor.ID)
	p, err := c.PlayerInServer(user)
	if err != nil {
		return command.Reply{}, err
	}
	profile, err := c.App.Profiles.Get(c.Context, c.Actor, p.Nickname)
	if err != nil {
		return command.Reply{}, err
	}
	var careers []board.Career
	if c.Access.ID != 0 {
		if careers, err = c.App.Boards.Positions(c.Context, c.Actor, c.Access.Slug, p.ID); err != nil {
			return command.Reply{}, err
		}
	}
	v := c.Public()
	card := images.OfProfile(v.Language, cmp.Or(c.Named[user].Name, c.Visitor.DisplayName), profile, careers)
	return command.Reply{Public: true, Message: client.Message{
		Rows: []command.Row{v.Link(i18n.M("bot.open"), urls.Profile(p.Nickname))},
		File: &client.File{
			Name: "profile.png", Description: strings.Join([]string{card.Name, card.Rank, card.Progress, card.Footer}, " · "),
			Make: func() ([]byte, error) { return c.Painter.Profile(c.Context, card) },
		},
	}}, nil
}

func showMissions(c *command.Call) (command.Reply, error) {
	today, err := c.App.Progress.Today(c.Context, c.Actor)
	var lines []string
	for _, m := range slices.Concat(today.Missions, today.Game) {
		mark := "⬜"
		if m.Done() {
			mark = "✅"
		}
		lines = append(lines,
			fmt.Sprintf("%s %s · %d/%d · **%s XP**", mark, c.Say(m.Name()), m.Count, m.Goal, c.Signed(int(m.Reward))))
	}
	lines = append(lines, "", c.Say(i18n.M("bot.missions.turn").With("When", command.Raw(command.When(today.Ends)))))
	return command.Reply{Message: c.Embed(command.Crimson, c.Language.Say(i18n.M("bot.missions.title")), lines...)}, err
}

func showInvite(c *command.Call) (command.Reply, error) {
	if c.PublicURL == "" {
		return command.Reply{}, command.ErrNotPublic
	}
	card, err := c.App.Invites.Card(c.Context, c.Actor, pagination.Request{Limit: 1})
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.invite").With("Link", command.Raw("<"+c.PublicURL+"/"+c.Player.Nickname+">")).
		Int("XP", leveling.Invite).Int("Joined", card.Joined).Int("Played", card.Played))
}

// changeSettings changes what it is given, and shows both settings.
func changeSettings(c *command.Call) (_ command.Reply, err error) {
	if nickname := c.Text("nickname"); nickname != "" {
		if err := c.App.Accounts.Rename(c.Context, c.Actor, nickname); err != nil {
			return command.Reply{}, err
		}
		c.Player.Nickname = nickname
	}
	if c.Text("messages") != "" {
		if c.Player.MessagedIn = ""; c.Switch("messages", false) {
			c.Player.MessagedIn = c.Language
		}
		if err := c.App.Players.ChooseMessages(c.Context, c.Actor, c.Player.MessagedIn); err != nil {
			return command.Reply{}, err
		}
	}
	if c.Player.MessagedIn == "" {
		return c.Tell(i18n.M("bot.settings.quiet").With("Nickname", c.Player.Nickname))
	}
	return c.Tell(i18n.M("bot.settings.messaged").With("Nickname", c.Player.Nickname))
}
