package boards

import (
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/request"
)

// How many of a board's best the forms offer. Anyone else can be typed.
const (
	suggestedNames = 500
	tickedNames    = 24
)

// A forecastView is a form that names players, and the pairing that they make.
type forecastView struct {
	// Standings holds the players to offer.
	board.Standings
	Form request.Form
	// Pairing is nil until the form has been sent and accepted.
	Pairing *board.Pairing
}

func showChances(v *request.Visit) error {
	form := v.Query()
	view, err := forecast(v, suggestedNames, form.Has("first") || form.Has("second"), func() (board.Pairing, error) {
		first, second := named(form.Values["first"]), named(form.Values["second"])
		return v.App.Boards.Chances(v.Context(), v.Actor, v.Board(), first, second, form.Checked("neutral"))
	})
	if err != nil {
		return err
	}
	return v.RenderForm(view.Form, chancesPage(view))
}

func showTeams(v *request.Visit) error {
	form := v.Query()
	view, err := forecast(v, tickedNames, form.Has("player") || form.Has("names"), func() (board.Pairing, error) {
		players := named(append(strings.Split(form.Get("names"), "\n"), form.Values["player"]...))
		return v.App.Boards.FairTeams(v.Context(), v.Actor, v.Board(), players)
	})
	if err != nil {
		return err
	}
	return v.RenderForm(view.Form, teamsPage(view))
}

func forecast(v *request.Visit, offered int, sent bool, pair func() (board.Pairing, error)) (view forecastView, err error) {
	view.Form = v.Query()
	view.Standings, err = v.App.Boards.Standings(v.Context(), v.Actor,
		v.Board(), board.Query{Page: pagination.Request{Limit: offered}})
	switch {
	case err != nil:
		return view, err
	case !view.Type.Rated():
		return view, view.ErrWrongType()
	case !sent:
		return view, nil
	}
	pairing, err := pair()
	if err != nil {
		err = view.Form.Refuse(err)
		return view, err
	}
	view.Pairing = &pairing
	return view, nil
}

// named skips the boxes and lines that were left empty.
func named(names []string) (players []community.Who) {
	for _, name := range names {
		if name = strings.TrimSpace(name); name != "" {
			players = append(players, community.Who{Name: name})
		}
	}
	return players
}
