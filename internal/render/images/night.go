package images

import (
	"fmt"
	"strings"

	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/platform/i18n"
)

// summaryRows is how many players each part of a night's summary has.
const summaryRows = 5

// OfNight describes a club night: the most wins, the biggest climbs and the biggest upset.
func OfNight(l i18n.Language, d matchmaking.Desk) Bracket {
	var columns []Column
	add := func(name i18n.Message, lines []CardLine) {
		if len(lines) > 0 {
			columns = append(columns, Column{Name: l.Say(name), Cards: [][]CardLine{lines[:min(len(lines), summaryRows)]}})
		}
	}
	var wins, climbs, upset []CardLine
	for i, r := range d.Summary.Players {
		wins = append(wins, CardLine{r.Player.Name, fmt.Sprint(r.Won, "/", r.Played), i == 0})
	}
	for i, r := range d.Summary.Climbers() {
		climbs = append(climbs, CardLine{r.Player.Name, d.Board.ShowChange(l, r.Climb), i == 0})
	}
	for _, p := range d.Summary.Upset.Winners {
		upset = append(upset, CardLine{p.Name, fmt.Sprintf("%.0f%%", 100*d.Summary.Upset.Chance), true})
	}
	for _, p := range d.Summary.Upset.Losers {
		upset = append(upset, CardLine{p.Name, fmt.Sprintf("%.0f%%", 100-100*d.Summary.Upset.Chance), false})
	}
	add(i18n.M("night.most_wins"), wins)
	add(i18n.M("night.climb"), climbs)
	add(i18n.M("night.upset"), upset)
	a := d.Board.Access
	subtitle := []string{d.Board.Name, l.Say(i18n.Date(d.StartedAt.In(a.Zone()))), l.Say(i18n.M("night.games").Count(d.Summary.Games))}
	return Bracket{Title: a.Name, Subtitle: strings.Join(subtitle, " · "), Bands: [][]Column{columns}}
}
