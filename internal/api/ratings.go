package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
)

func (s *server) ratingRoutes(a area) {
	const ratings = boardPath + "/ratings"
	write(a, route{
		"POST " + ratings, "setRating", "Set a player's rating at a point in history", actor.Results, http.StatusCreated,
	}, s.setRating)
	read(a, route{"GET " + ratings, "listSetRatings", "List the ratings that were set", actor.Read, http.StatusOK},
		s.listSetRatings)
	write(a, route{
		"DELETE " + ratings + "/{id}", "unsetRating", "Remove a set rating from the history", actor.Results, http.StatusNoContent,
	}, s.unsetRating)
	read(a, route{
		"GET " + boardPath + "/chances", "getChances", "Give each of two sides its chance of winning", actor.Read, http.StatusOK,
	}, s.getChances)
	read(a, route{
		"GET " + boardPath + "/fair-teams", "getFairTeams",
		"Split players into the two teams nearest in strength", actor.Read, http.StatusOK,
	}, s.getFairTeams)
	read(a, route{
		"GET " + boardPath + "/predictions", "comparePredictions",
		"Compare how well rating systems predict the board's own history", actor.Boards, http.StatusOK,
	}, s.comparePredictions)
	write(a, route{
		"POST " + boardPath + "/predictions/adopt", "adoptPrediction",
		"Give the board the settings of one row of that comparison", actor.Boards, http.StatusOK,
	}, s.adoptPrediction)
}

type newRating struct {
	Who
	Rating float64   `json:"rating" doc:"The rating from then on."`
	At     time.Time `json:"at,omitzero" doc:"When it takes effect; now by default. Date a starting rating before the first result."`
}

type setRating struct {
	ID int64 `json:"id" doc:"Identifies it on its board."`
	Person
	Rating float64   `json:"rating" doc:"The rating from then on."`
	At     time.Time `json:"at" doc:"The time by which it is ordered in the board's history."`
}

func setRatingOf(c board.Correction) setRating {
	return setRating{ID: c.Arrival, Person: personOf(c.Player), Rating: c.Rating, At: c.At}
}

func (s *server) setRating(ctx context.Context, by actor.Actor, in OnBoard, body newRating) (setRating, error) {
	c, err := s.app.Boards.SetRating(ctx, by, in.ref(), body.who(), body.Rating, body.At)
	return setRatingOf(c), err
}

type setRatingQuery struct {
	OnBoard
	Paging
}

type setRatingList struct {
	Ratings []setRating `json:"ratings" doc:"The latest first."`
	Continuation
}

func (s *server) listSetRatings(ctx context.Context, by actor.Actor, in setRatingQuery) (setRatingList, error) {
	found, err := s.app.Boards.Corrections(ctx, by, in.ref(), in.request())
	return setRatingList{each(found.Items, setRatingOf), Continuation{found.More}}, err
}

type ofSetRating struct {
	OnBoard
	ID int64 `path:"id" doc:"The set rating's id."`
}

func (s *server) unsetRating(ctx context.Context, by actor.Actor, in ofSetRating, _ nothing) (nothing, error) {
	return nothing{}, s.app.Boards.UnsetRating(ctx, by, in.ref(), in.ID)
}

type ratedPlayer struct {
	Person
	Rating    float64 `json:"rating" doc:"The rating that they would play with now."`
	Deviation float64 `json:"deviation,omitempty" doc:"Its uncertainty, in a system that has one."`
}

type team struct {
	Players []ratedPlayer `json:"players" doc:"Who is on it."`
	Rating  float64       `json:"rating" doc:"The mean of their ratings."`
	Chance  float64       `json:"chance" doc:"The expected score, from 0 to 1, a draw counting as half a win."`
}

type pairing struct {
	Teams []team `json:"teams" doc:"The two sides."`
}

func pairingOf(p board.Pairing) pairing {
	contenderOf := func(c board.RatedPlayer) ratedPlayer { return ratedPlayer{personOf(c.Person), c.Rating, c.Deviation} }
	return pairing{each(p[:], func(t board.Team) team { return team{each(t.Players, contenderOf), t.Rating, t.Chance} })}
}

type chancesQuery struct {
	OnBoard
	First   []string `query:"first,explode" required:"true" doc:"A player of the first side, by name, id:N, discord:N or external:ID. Repeat it for a team."`
	Second  []string `query:"second,explode" required:"true" doc:"A player of the second side, likewise."`
	Neutral bool     `query:"neutral" doc:"Leaves out the first side's advantage, if the board has one."`
}

func (s *server) getChances(ctx context.Context, by actor.Actor, in chancesQuery) (pairing, error) {
	first, second := each(in.First, community.ParseWho), each(in.Second, community.ParseWho)
	p, err := s.app.Boards.Chances(ctx, by, in.ref(), first, second, in.Neutral)
	return pairingOf(p), err
}

type fairTeamsQuery struct {
	OnBoard
	Players []string `query:"player,explode" required:"true" doc:"A player, by name, id:N, discord:N or external:ID. Repeat it for 2 to 20 of them."`
}

func (s *server) getFairTeams(ctx context.Context, by actor.Actor, in fairTeamsQuery) (pairing, error) {
	p, err := s.app.Boards.FairTeams(ctx, by, in.ref(), each(in.Players, community.ParseWho))
	return pairingOf(p), err
}
