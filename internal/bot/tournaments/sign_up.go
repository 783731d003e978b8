package tournaments

import (
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/platform/i18n"
)

func signUp(c *command.Call, t tournament.View) (command.Reply, error) {
	if own, _ := t.Own(c.Player.ID); t.InTeams() && own.ID == 0 && c.Text("team") == "" {
		return c.Form(i18n.M("tournament.join"), command.ID("enter", t.Slug),
			command.Field{Name: "team", Label: i18n.M("bot.tournament.team"), MaxLength: result.MaxTeam})
	}
	t, err := c.App.Tournaments.SignUp(c.Once(), c.Actor, t.Ref(), c.Text("team"))
	return tell(c, t.Standing(c.Player.ID), err)
}

func checkIn(c *command.Call, t tournament.View) (command.Reply, error) {
	_, err := c.App.Tournaments.CheckIn(c.Once(), c.Actor, t.Ref())
	return tell(c, i18n.M("tournament.checked_in"), err)
}

// leave asks first once the tournament has started, since that forfeits fixtures.
func leave(c *command.Call, t tournament.View) (command.Reply, error) {
	if t.Started() && c.Arg(1) == "" {
		return c.Tell(i18n.M("tournament.leave_hint"),
			command.Row{c.Button(command.Danger, i18n.M("tournament.leave"), command.ID("withdraw", t.Slug, "sure"))})
	}
	_, err := c.App.Tournaments.Leave(c.Once(), c.Actor, t.Ref())
	return tell(c, i18n.M("tournament.left"), err)
}
