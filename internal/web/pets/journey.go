package pets

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/sketch"
	"github.com/placar/placar/internal/render/bewart"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showJourney(d petsView) (templ.Component, error) {
	progress, err := d.App.Journeys.Progress(d.Context(), d.Actor)
	return journeyPage(d, progress), err
}

func (d petsView) stage() (journeystage.Number, error) {
	number, err := request.PathID[int64](d.Visit, "stage")
	return journeystage.Number(number), err
}

func showStage(d petsView) (templ.Component, error) {
	n, err := d.stage()
	if err != nil {
		return nil, err
	}
	stage, err := d.App.Journeys.Stage(d.Context(), d.Actor, n)
	if err != nil {
		return nil, err
	}
	e, err := newEditor(d, urls.Stage(n), stage.Roster, stage.Team)
	e.foe, e.lent = stage.Foe, stage.Lent
	return stagePage(d, stage, e), err
}

func fightStage(d petsView) error {
	n, err := d.stage()
	if err != nil {
		return err
	}
	team, err := d.team()
	if err != nil {
		return err
	}
	return d.showDuel(d.App.Journeys.Fight(d.Once(), d.Actor, n, team))
}

// opponentPicture is the stage's front bew, in a hat of its chapter or, at the chapter's end, a crown.
func opponentPicture(n journeystage.Number) *sketch.Drawing {
	hat := []bew.Cosmetic{"straw", "cap", "wizard", "tophat", "bow"}[n.Chapter()-1]
	if n%journeystage.PerChapter == 0 {
		hat = "crown"
	}
	return bewart.Figure(n.Stage().Foe.Bews[0].ID, bew.Outfit{Hat: hat})
}
