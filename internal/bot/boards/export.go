package boards

import (
	"net/url"
	"strings"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/web/urls"
)

// offerFiles links to the site, which sends files of any size to whoever may see the board.
func offerFiles(c *command.Call, b board.View) (command.Reply, error) {
	var standings, results command.Row
	for _, f := range tabular.Formats() {
		name, query := strings.ToUpper(string(f)), url.Values{"format": {string(f)}}
		standings = append(standings, c.Link(i18n.M("bot.export.standings").With("Format", name),
			urls.With(urls.Board(b.Ref())+urls.StandingsFile, query))...)
		results = append(results,
			c.Link(i18n.M("bot.export.results").With("Format", name), urls.With(urls.Board(b.Ref())+urls.ResultsFile, query))...)
	}
	if standings == nil {
		return c.Tell(i18n.M("bot.export.no_site"))
	}
	return c.Tell(i18n.M("bot.export.ready").With("Board", b.Name), standings, results)
}
