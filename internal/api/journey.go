package api

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/rules/money"
)

func (s *server) journeyRoutes(a area) {
	const path = playerPath + "/journey"
	readAsPlayer(a, route{
		"GET " + path, "getJourney", "List the journey's stages, with a player's stars", actor.Rewbs, http.StatusOK,
	}, s.getJourney)
	play(a, route{
		"POST " + path + "/{id}/battles", "fightStage", "Fight a stage of the journey", actor.Rewbs, http.StatusCreated,
	}, s.fightStage)
}

type journeyStage struct {
	Stage     int           `json:"stage" doc:"From 1. It is the id in the route that fights it."`
	Chapter   int           `json:"chapter" doc:"From 1."`
	Opponent  string        `json:"opponent" doc:"Their name."`
	Line      string        `json:"line" doc:"What they say."`
	Lesson    string        `json:"lesson" doc:"What the chapter teaches."`
	Team      lineup        `json:"team" doc:"The opponent's. The player may bring as many bews."`
	Lent      []bew.ID      `json:"lent_bews" doc:"The player may bring these, besides their own."`
	LentCards []battle.Card `json:"lent_cards" doc:"The same, of cards."`
	Goals     []string      `json:"goals" doc:"What each star asks for."`
	Prize     money.Amount  `json:"prize" doc:"The rewbs for the first win."`
	Open      bool          `json:"open" doc:"Whether the player has won the stage before it."`
	Stars     int           `json:"stars" doc:"The most that the player has earned."`
}

type journeyAnswer struct {
	Stages []journeyStage `json:"stages" doc:"All thirty."`
}

func (s *server) getJourney(ctx context.Context, by actor.Actor, _ Playing) (journeyAnswer, error) {
	progress, err := s.app.Journeys.Progress(ctx, by)
	return journeyAnswer{each(journeystage.Numbers(), func(n journeystage.Number) journeyStage {
		stage := n.Stage()
		goals := stage.Goals()
		return journeyStage{
			int(n), n.Chapter(), say(ctx, n.Opponent()), say(ctx, n.Line()), say(ctx, n.Lesson()), lineupOf(stage.Foe),
			stage.Lent, list(stage.LentCards), each(goals[:], func(m i18n.Message) string { return say(ctx, m) }),
			n.Prize(), progress.Open(n), progress.Stars(n),
		}
	})}, err
}

type broughtTeam struct {
	Team *lineup `json:"team,omitempty" doc:"By default the one brought last time, or else the first bews that are allowed."`
}

func (s *server) fightStage(ctx context.Context, by actor.Actor, in PlayingWith, body broughtTeam) (battleAnswer, error) {
	d, err := s.app.Journeys.Fight(ctx, by, journeystage.Number(in.ID), body.Team.team())
	return battleOf(ctx, d), err
}
