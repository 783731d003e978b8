package admin

import (
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
)

// comparePredictions lists how well each rating system predicts a board, with a menu that adopts one.
func comparePredictions(c *command.Call, b board.View) (command.Reply, error) {
	compared, err := c.App.Boards.ComparePredictions(c.Context, c.Actor, b.Ref())
	if err != nil {
		return command.Reply{}, err
	}
	if compared.Results == 0 {
		return c.Tell(i18n.M("prediction.empty_next"))
	}
	lines := []string{c.Say(compared.Verdict(c.Language)), ""}
	var others []command.Entry
	for _, row := range compared.Rows {
		name := row.Settings.Name(c.Language)
		line := "**" + name + "** — " + c.Say(row.Figures(c.Language))
		if compared.InUse(row) {
			line += " ◀ " + c.Say(i18n.M("prediction.in_use"))
		} else {
			others = append(others, command.Entry{Value: row.Settings.Label(), Label: name})
		}
		lines = append(lines, line)
	}
	m := c.Embed(command.Crimson, c.Language.Say(i18n.M("prediction.title")), lines...)
	m.Rows = []command.Row{c.Menu(i18n.M("prediction.adopt"), command.ID("rating-system", b.Slug), others)}
	return command.Reply{Message: m}, nil
}

func adopt(c *command.Call, b board.View) (command.Reply, error) {
	b, err := c.App.Boards.Adopt(c.Once(), c.Actor, b.Ref(), c.Choice())
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(client.Message{Content: c.Say(i18n.M("prediction.adopted").With("System", b.Settings.Rating.Name(c.Language)))})
}
