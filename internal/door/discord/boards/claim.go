package boards

import (
	"cmp"
	"strconv"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// notListed offers a caller the guest who has their name, since an import that
// goes by names leaves members' standings with guests.
func notListed(c *talk.Call, b board.View, who community.Person) (talk.Reply, error) {
	refusal := board.ErrNotListed.With("Name", who.Name)
	if who.ID != c.Player.ID {
		return talk.Reply{}, refusal
	}
	found, err := c.App.Boards.Standings(c.Context, c.Actor, b.Ref(), board.Query{Search: who.Name})
	for _, row := range found.Rows {
		if guest := row.Player; guest.Nickname == "" && text.Plain(guest.Name) == text.Plain(who.Name) {
			return c.Tell(i18n.M("bot.rank.guest").With("Name", guest.Name).Int("Position", row.Position),
				talk.Row{c.Button(talk.Quiet, i18n.M("web.claim.button"), talk.ID("claim", guest.ID))})
		}
	}
	return talk.Reply{}, cmp.Or(err, error(refusal))
}

func claimGuest(c *talk.Call) (talk.Reply, error) {
	guest, _ := strconv.ParseInt(c.Arg(0), 10, 64) // nobody has the id 0
	if err := c.App.Merges.Claim(c.Once(), c.Actor, c.Access.Slug, id.Player(guest)); err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("web.claim.done"))
}
