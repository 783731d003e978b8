package boards

import (
	"cmp"
	"strconv"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// notListed offers a caller the guest who has their name, since an import that
// goes by names leaves members' standings with guests.
func notListed(c *command.Call, b board.View, who community.Person) (command.Reply, error) {
	refusal := board.ErrNotListed.With("Name", who.Name)
	if who.ID != c.Player.ID {
		return command.Reply{}, refusal
	}
	found, err := c.App.Boards.Standings(c.Context, c.Actor, b.Ref(), board.Query{Search: who.Name})
	for _, row := range found.Rows {
		if guest := row.Player; guest.Nickname == "" && text.Plain(guest.Name) == text.Plain(who.Name) {
			return c.Tell(i18n.M("bot.rank.guest").With("Name", guest.Name).Int("Position", row.Position),
				command.Row{c.Button(command.Secondary, i18n.M("web.claim.button"), command.ID("claim", guest.ID))})
		}
	}
	return command.Reply{}, cmp.Or(err, error(refusal))
}

func claimGuest(c *command.Call) (command.Reply, error) {
	guest, _ := strconv.ParseInt(c.Arg(0), 10, 64) // nobody has the id 0
	if err := c.App.Merges.Claim(c.Once(), c.Actor, c.Access.Slug, id.Player(guest)); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("web.claim.done"))
}
