package tournaments

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// How much the tournament's page shows.
const (
	mostReady    = 24
	mostPlacings = 8
	mostTied     = 8
)

// A bracketView is a tournament with the stage and the round that its page shows.
type bracketView struct {
	tournament.View
	Stage bracket.StageState
	Round int
}

func readBracket(v *request.Visit) (view bracketView, err error) {
	if view.View, err = v.App.Tournaments.Get(v.Context(), v.Actor, refOf(v)); err != nil || view.Obstacle != nil {
		return view, err
	}
	stage, err := v.Query().Int("stage", view.State.Current().Number, 1, len(view.Stages))
	if err != nil {
		return view, err
	}
	view.Stage = view.State.Stages[stage-1]
	view.Round = view.lastRound()
	for _, f := range view.Stage.Fixtures {
		if f.Open() {
			view.Round = min(view.Round, f.Round)
		}
	}
	view.Round, err = v.Query().Int("round", view.Round, 1, bracket.MaxFixtures)
	return view, err
}

func showBracket(v *request.Visit) error {
	view, err := readBracket(v)
	if err != nil {
		return err
	}
	return v.Render(bracketPage(view))
}

func (view bracketView) lastRound() (last int) {
	for _, f := range view.Stage.Fixtures {
		last = max(last, f.Round)
	}
	return last
}

func (view bracketView) roundFixtures() []tournament.Fixture {
	return slices.DeleteFunc(slices.Clone(view.Fixtures), func(f tournament.Fixture) bool {
		return f.Stage != view.Stage.Number || f.Round != view.Round
	})
}

// path leads to a stage and a round of a page of the tournament. Round zero is the one that is being played.
func (view bracketView) path(page string, stage, round int) string {
	query := url.Values{"stage": {strconv.Itoa(stage)}}
	if round != 0 {
		query.Set("round", strconv.Itoa(round))
	}
	return urls.With(urls.Tournament(view.Ref())+page, query)
}

// ties gives the runs of entrants whom only a ruling or the seed separates, once their table has been played out.
func (view bracketView) ties(table bracket.Table) (ties [][]tournament.Entrant) {
	open := slices.ContainsFunc(view.Stage.Fixtures, func(f bracket.Fixture) bool {
		return f.Open() && (f.Group == 0 || f.Group == table.Group)
	})
	if open || view.Stage.NextRound != 0 || !view.MayOrganise() || view.Status == tournament.Cancelled {
		return nil
	}
	for _, row := range table.Rows {
		if row.LevelFrom == row.Position {
			ties = append(ties, nil)
		}
		ties[len(ties)-1] = append(ties[len(ties)-1], view.Entrant(row.Entrant))
	}
	return slices.DeleteFunc(ties, func(tied []tournament.Entrant) bool { return len(tied) < 2 || len(tied) > mostTied })
}

// putFirst writes the order of a tie, with one of its entrants moved to the front.
func putFirst(tied []tournament.Entrant, first id.Entrant) string {
	order := []string{adminui.Number(first)}
	for _, e := range tied {
		if e.ID != first {
			order = append(order, adminui.Number(e.ID))
		}
	}
	return strings.Join(order, " ")
}
