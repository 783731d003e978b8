package results

import (
	"cmp"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
)

// startReport is the Report button of a posted board: the short way for one
// player against one, or for one entry.
func startReport(c *command.Call, b board.View) (command.Reply, error) {
	if err := cmp.Or(b.Access.Require(community.Play), b.RequireOpen()); err != nil {
		return command.Reply{}, err
	}
	field := command.Field{Name: "score", Label: i18n.M("bot.report.score"), MaxLength: maxScore}
	switch {
	case b.Type.Together():
		return c.Tell(i18n.M("bot.report.with_command").With("Command", command.Raw(c.Command("report coop"))))
	case b.Type.ByPlace():
		return c.Tell(i18n.M("bot.report.with_command").With("Command", command.Raw(c.Command("report table"))))
	case b.Type.Versus():
		return c.Tell(i18n.M("bot.report.against").With("Command", command.Raw(c.Command("report match"))),
			c.People(i18n.M("bot.report.opponent"), command.ID("against", b.Slug), 1, 1))
	case b.Type.Gallery():
		return c.Tell(i18n.M("bot.report.by_command").With("Command", command.Raw(c.Command("report picture"))))
	case b.Type.Timed():
		field.Label = i18n.M("bot.report.time")
	}
	return c.Form(i18n.M("bot.board.report"), command.ID("entry", b.Slug), WithTags(b, field, noteField())...)
}

func noteField() command.Field {
	return command.Field{Name: "note", Label: i18n.M("bot.report.note"), MaxLength: result.MaxNote, Long: true, Optional: true}
}

// askOutcome names the opponent by their player, since what follows carries no word of them from Discord.
func askOutcome(c *command.Call, b board.View) (command.Reply, error) {
	opponent, err := c.PlayerInServer(c.Choice())
	if err != nil {
		return command.Reply{}, err
	}
	if b.Type.Tabled() || b.Settings.Sets {
		return c.Form(i18n.M("bot.board.report"), command.ID("outcome", b.Slug, opponent.ID, c.ID),
			WithTags(b, command.Field{Name: "score", Label: i18n.M("bot.report.match_score"), MaxLength: match.MaxScoreText}, noteField())...)
	}
	var row command.Row
	for _, outcome := range outcomes() {
		row = append(row, c.Button(command.Secondary, outcomeName(outcome), command.ID("outcome", b.Slug, opponent.ID, c.ID, outcome)))
	}
	return c.Show(client.Message{
		Content: c.Say(i18n.M("bot.report.how").With("Name", c.Named[c.Choice()].Name)), Rows: []command.Row{row},
	})
}

func finishReport(c *command.Call, b board.View) (command.Reply, error) {
	if _, asked := c.Values["tags"]; !asked && c.Arg(3) != "" && len(b.AskedTags()) > 0 {
		return c.Form(i18n.M("bot.board.report"), command.ID("outcome", b.Slug, c.Arg(1), c.Arg(2), c.Arg(3)), WithTags(b)...)
	}
	const opponent = "opponent" // stands in for a Discord id
	c.Named[opponent] = command.Named{Player: player.Player{ID: command.Parse[id.Player](c.Arg(1))}}
	own, other := side{users: []string{c.Visitor.ID}}, side{users: []string{opponent}}
	draft, err := finish(c, b, &own, &other, match.Outcome(c.Arg(3)), c.Text("score"))
	if err != nil {
		return command.Reply{}, err
	}
	return submit(c.OnceFor(c.Arg(2)), c, b, draft, own, other)
}
