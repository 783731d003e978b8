package boards

import (
	"net/url"
	"strings"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/tabular"
)

// offerFiles links to the site, which sends files of any size to whoever may see the board.
func offerFiles(c *talk.Call, b board.View) (talk.Reply, error) {
	var standings, results talk.Row
	for _, f := range tabular.Formats() {
		name, query := strings.ToUpper(string(f)), url.Values{"format": {string(f)}}
		standings = append(standings, c.Link(i18n.M("bot.export.standings").With("Format", name), link.With(link.Board(b.Ref())+link.StandingsFile, query))...)
		results = append(results, c.Link(i18n.M("bot.export.results").With("Format", name), link.With(link.Board(b.Ref())+link.ResultsFile, query))...)
	}
	if standings == nil {
		return c.Tell(i18n.M("bot.export.no_site"))
	}
	return c.Tell(i18n.M("bot.export.ready").With("Board", b.Name), standings, results)
}
