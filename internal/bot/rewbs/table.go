package rewbs

import (
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/web/urls"
)

// openTable posts the link of a Casual table, which is also its host's invite.
func openTable(c *command.Call) (command.Reply, error) {
	if c.PublicURL == "" {
		return command.Reply{}, command.ErrNotPublic
	}
	opened, err := c.App.Tables.Open(c.Once(), c.Actor,
		casual.Options{Mode: casualgame.Mode(c.Text("mode")), Seats: c.Int("seats", 0)})
	if err != nil {
		return command.Reply{}, err
	}
	v := c.Public()
	m := v.Embed(command.Crimson, v.Language.Say(i18n.M("bot.table.title").Nest("Mode", opened.Mode.Name())),
		v.Say(i18n.M("bot.table.open").With("Name", c.Visitor.DisplayName).Int("Seats", len(opened.Seats))))
	m.Rows = []command.Row{v.Link(i18n.M("bot.table.sit"), urls.TableInvite(opened.Code, c.Player.Nickname))}
	return command.Reply{Message: m, Public: true}, nil
}
