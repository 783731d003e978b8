package api

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

type comparison struct {
	Results    int          `json:"results" doc:"How many results were predicted, each from those before it."`
	Conclusive bool         `json:"conclusive" doc:"False if there are too few results to tell any of the rows apart."`
	Rows       []prediction `json:"rows" doc:"The lowest log loss first."`
}

type prediction struct {
	Label    string          `json:"label" doc:"Names the row, such as elo-24."`
	Settings rating.Settings `json:"settings" doc:"The board's settings.rating, were the row adopted."`
	LogLoss  float64         `json:"log_loss" doc:"The mean log loss, in nats. Lower is better, and even chances give 0.693."`
	Called   float64         `json:"winners_called" doc:"The share of winners that it favoured, from 0 to 1. Draws are left out."`
	Worse    bool            `json:"worse" doc:"Whether it is behind the first row by more than chance would explain."`
	InUse    bool            `json:"in_use" doc:"Whether the board has these settings."`
}

func (s *server) comparePredictions(ctx context.Context, by actor.Actor, in OnBoard) (comparison, error) {
	httpserver.AllowLongWork(callOf(ctx).answer)
	c, err := s.app.Boards.ComparePredictions(ctx, by, in.ref())
	return comparison{c.Results, c.Conclusive(), each(c.Rows, func(p standing.Prediction) prediction {
		return prediction{p.Settings.Label(), p.Settings, p.LogLoss, p.Called, p.Worse, c.InUse(p)}
	})}, err
}

type adoption struct {
	Label string `json:"label" doc:"That of a row of the comparison."`
}

func (s *server) adoptPrediction(ctx context.Context, by actor.Actor, in OnBoard, body adoption) (boardAnswer, error) {
	v, err := s.app.Boards.Adopt(ctx, by, in.ref(), body.Label)
	return boardOf(v), err
}
