package rewbs

import (
	"fmt"
	"slices"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/urls"
)

func showAlbum(c *command.Call) (command.Reply, error) {
	album, err := c.App.Collections.Album(c.Context, c.Actor)
	var lines []string
	for _, page := range album.Pages {
		prize := "🪙 " + c.Count(int(page.Prize))
		if page.Paid {
			prize = "✅"
		}
		lines = append(lines, fmt.Sprintf("**%s** · %d/%d · %s", c.Say(page.Name), page.Found(), len(page.Entries), prize))
	}
	row := c.Link(i18n.M("bot.open"), urls.Album)
	if slices.ContainsFunc(album.Pages, collection.AlbumPage.PrizeWaits) {
		row = append(row, c.Button(command.Success, i18n.M("album.take"), command.ID("album")))
	}
	m := c.Embed(command.Gold, c.Language.Say(i18n.M("album.title")), lines...)
	m.Rows = []command.Row{row}
	return command.Reply{Message: m}, err
}

func takeAlbumPrizes(c *command.Call) (command.Reply, error) {
	paid, err := c.App.Collections.TakeAlbumPrizes(c.Once(), c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("album.paid").Int("Amount", int(paid)))
}
