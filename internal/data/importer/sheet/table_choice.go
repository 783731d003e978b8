package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// A fit is how surely a sheet of a workbook, or a list of a JSON file, holds results.
type fit int

const (
	holdsNothing fit = iota
	holdsSomething
	holdsATable  // of ratings, or of something else that may be the games behind them
	holdsNumbers // of players, which may also be a table of standings
	mayHoldGames
	holdsGamesByCells
	holdsGamesByHeader
)

func fitOf(g grid, o Options) fit {
	t, err := findTable(g, o)
	if err != nil || t.isEmpty() {
		return holdsNothing
	}
	s := newSurvey(t, o)
	all, _ := s.readings()
	unknown := holdsSomething
	if len(t.sample) >= rowsToJudge && t.width() > 2 {
		unknown = holdsATable
	}
	if len(all) == 0 {
		return unknown
	}
	switch first := all[0]; {
	case first.layout == holdingsLayout && first.has(ratingField):
		return holdsATable
	case first.layout == holdingsLayout, first.layout == playersLayout && first.rank != unlikely:
		return holdsNumbers
	case s.try(first).games() == 0, first.rank > likely && !s.named.has(player2Field):
		return unknown
	case s.headerNamesALayout():
		return holdsGamesByHeader
	case first.doubt == nil:
		return holdsGamesByCells
	default:
		return mayHoldGames
	}
}

// chooseSheet gives the one that was asked for, or else the one that most surely holds results. Of several it takes
// one that is preferred, or asks.
func chooseSheet(names []string, gridOf func(string) (grid, error), isPreferred func(string) bool, o Options) (string, grid, error) {
	if o.Sheet != "" {
		i := slices.IndexFunc(names, func(name string) bool { return text.Key(name) == text.Key(o.Sheet) })
		if i < 0 {
			return "", grid{}, apperr.Invalid("sheet_tab_unknown").At("sheet").
				With("Sheet", text.Quote(o.Sheet)).With("Sheets", quoted(names))
		}
		g, err := gridOf(names[i])
		return names[i], g, err
	}
	var fitting []string
	var chosen grid
	best := holdsNothing
	for _, name := range preferring(names, isPreferred) {
		g, err := gridOf(name)
		if err != nil {
			return "", g, err
		}
		if f := fitOf(g, o); f > best {
			best, chosen, fitting = f, g, []string{name}
		} else if f == best && f > holdsSomething && isPreferred(name) == isPreferred(fitting[0]) {
			fitting = append(fitting, name)
		}
	}
	switch len(fitting) {
	case 0:
		return "", grid{}, errEmpty
	case 1:
		return fitting[0], chosen, nil
	default:
		return "", grid{}, ask(apperr.Invalid("sheet_tabs_ambiguous").At("sheet").With("Sheets", quoted(fitting)),
			OneOf("sheet", fitting...)...)
	}
}

func quoted(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = text.Quote(name)
	}
	return strings.Join(all, ", ")
}
