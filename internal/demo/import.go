package demo

import (
	"context"
	"fmt"
	"strings"

	"github.com/placar/placar/internal/data/importer"
)

// importedGames is how many games the first club had played before it had a site.
const importedGames = 24

// importOldGames brings those games in, from a spreadsheet as a club would keep it, under headers of its own.
func (s *Site) importOldGames(ctx context.Context, c *club) error {
	var file strings.Builder
	file.WriteString("From the notebook\n\nEvening;Moved first;Moved second;How it went\n")
	for game := range importedGames {
		white, black := c.people[game%len(c.people)], c.people[(game+1+game/3)%len(c.people)]
		outcome := "½-½"
		if lead := white.skill - black.skill; lead > 0.2 {
			outcome = "1-0"
		} else if lead < -0.2 {
			outcome = "0-1"
		}
		night := s.now().AddDate(0, 0, 7*(game/6-importedGames/6))
		fmt.Fprintf(&file, "%s;%s;%s;%s\n", night.Format("2 Jan 2006"), white.name, black.name, outcome)
	}
	_, err := s.Imports.Import(ctx, c.owner(),
		importer.Request{Board: c.ref(c.games[0].slug), FileName: "notebook.csv", File: strings.NewReader(file.String())})
	return err
}
