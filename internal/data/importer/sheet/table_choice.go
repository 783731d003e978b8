package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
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
	holdsGames
)

func (o Options) fitOf(g grid.Grid) fit {
	t, err := findTable(g, o)
	if err != nil || t.isEmpty() {
		return holdsNothing
	}
	s, unknown := newSurvey(t, o), holdsSomething
	if len(t.sample) >= rowsToJudge && len(t.allColumns) > 2 {
		unknown = holdsATable
	}
	switch best, err := s.firstReading(); {
	case err != nil:
		return unknown
	case best.layout == holdingsLayout && best.has(field.Rating), best.layout.hasPlayersDown() && o.Rows != OnePlayer:
		return holdsATable
	case best.isGuess, best.layout != holdingsLayout && !best.has(field.Rating) && best.games == 0:
		return unknown
	case best.layout == holdingsLayout, best.layout == playersLayout:
		return holdsNumbers
	case best.doubt == nil, s.headerNamesALayout() && (best.isByHeader || s.named.hasAny(fieldsOf[best.layout].outcome...)):
		return holdsGames
	default:
		return mayHoldGames
	}
}

// choosePart gives the one that was asked for, or else the one that most surely holds results. Of several it takes
// the one with the highest preference, or asks. It also asks if another may hold games, and is named for them.
func (o Options) choosePart(parts []grid.Part) (string, grid.Grid, error) {
	if parts = withDatesLookedUp(parts); o.Sheet != "" {
		return findPart(parts, o.Sheet)
	}
	parts = filter(parts, func(p grid.Part) bool { return !p.Hidden })
	var fitting, namedForGames []string
	best, grids := 0, map[string]grid.Grid{}
	for _, part := range parts {
		g, err := part.Open()
		if err != nil || len(parts) == 1 {
			return part.Name, g, err
		}
		grids[part.Name] = g
		f := o.fitOf(g)
		if rank := 3*int(f) + when(f > holdsNothing, part.Preference); rank > best {
			best, fitting = rank, []string{part.Name}
		} else if rank == best && f > holdsSomething {
			fitting = append(fitting, part.Name)
		}
		if f >= mayHoldGames && part.Preference >= 0 && field.OfGames.Match(part.Name) {
			namedForGames = append(namedForGames, part.Name)
		}
	}
	switch fitting = append(likeliestParts(fitting, grids), without(namedForGames, fitting...)...); len(fitting) {
	case 0:
		return "", grid.Grid{}, errEmpty
	case 1:
		return fitting[0], grids[fitting[0]], nil
	default:
		cause := apperr.Invalid("sheet_tabs_ambiguous").At("sheet").With("Sheets", grid.Quote(fitting))
		return "", grid.Grid{}, ask(cause, OneOf("sheet", fitting...)...)
	}
}

// likeliestParts puts first those that are named for games, and then the longer ones.
func likeliestParts(names []string, grids map[string]grid.Grid) []string {
	rows := map[string]int{}
	for _, name := range names {
		for r := range grids[name].Records {
			rows[name] += when(!r.IsBlank(), 1)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return rows[b] - rows[a] })
	ofGames := filter(names, field.OfGames.Match)
	return slices.Concat(ofGames, without(names, ofGames...))
}

func findPart(parts []grid.Part, name string) (string, grid.Grid, error) {
	var names []string
	for _, part := range parts {
		if text.Key(part.Name) == text.Key(name) {
			g, err := part.Open()
			return part.Name, g, err
		}
		names = append(names, part.Name)
	}
	return "", grid.Grid{}, apperr.Invalid("sheet_tab_unknown").At("sheet").
		With("Sheet", text.Quote(name)).With("Sheets", grid.Quote(names))
}
