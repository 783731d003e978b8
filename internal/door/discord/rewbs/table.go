package rewbs

import (
	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/feature/casual"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/table"
)

// openTable posts the link of a Casual table, which is also its host's invite.
func openTable(c *talk.Call) (talk.Reply, error) {
	if c.PublicURL == "" {
		return talk.Reply{}, talk.ErrNotPublic
	}
	opened, err := c.App.Tables.Open(c.Once(), c.Actor, casual.Options{Mode: table.Mode(c.Text("mode")), Seats: c.Int("seats", 0)})
	if err != nil {
		return talk.Reply{}, err
	}
	v := c.Public()
	m := v.Embed(talk.Crimson, v.Language.Say(i18n.M("bot.table.title").Nest("Mode", opened.Mode.Name())),
		v.Say(i18n.M("bot.table.open").With("Name", c.Visitor.DisplayName).Int("Seats", len(opened.Seats))))
	m.Rows = []talk.Row{v.Link(i18n.M("bot.table.sit"), link.TableInvite(opened.Code, c.Player.Nickname))}
	return talk.Reply{Message: m, Public: true}, nil
}
