package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
)

func (s *server) pictureRoutes(a area) {
	write(a, route{
		"PUT " + resultPath + "/vote", "vote",
		"Rate another member's picture, acting for a player, in place of their earlier vote", actor.Results, http.StatusOK,
	}, s.vote)

	pictureRoute(a, route{"GET " + resultPath + "/picture", "getPicture", "Download a result's picture", actor.Read, http.StatusOK},
		s.getPicture)
}

// pictureRoute adds a route that answers with a picture.
func pictureRoute[In any](a area, r route, handle func(context.Context, actor.Actor, In) (result.File, error)) {
	picture := a.operation(r)
	picture.Responses = map[string]*huma.Response{"200": {
		Description: "The picture.",
		Content:     map[string]*huma.MediaType{"image/*": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}},
	}}
	register(a, picture, handle, streamFile)
}

type newVote struct {
	Stars int `json:"stars" minimum:"1" maximum:"10" doc:"From 1 to 10."`
}

type votes struct {
	Count int     `json:"count" doc:"How many members have voted."`
	Mean  float64 `json:"mean" doc:"The Bayesian mean by which the picture is ranked."`
	Own   int     `json:"own,omitempty" doc:"The vote of the player acted for."`
}

func votesOf(v *result.Votes) *votes {
	if v == nil {
		return nil
	}
	return &votes{Count: v.Count, Mean: v.Mean(), Own: v.Own}
}

func (s *server) vote(ctx context.Context, by actor.Actor, in OfResult, body newVote) (receipt, error) {
	return receiptOrError(s.app.Results.Vote(ctx, by, in.ID, body.Stars))
}

type pictureQuery struct {
	OfResult
	Thumbnail bool `query:"thumbnail" doc:"Returns a still picture of at most 640 pixels a side."`
}

func (s *server) getPicture(ctx context.Context, by actor.Actor, in pictureQuery) (result.File, error) {
	return s.app.Results.Picture(ctx, by, in.ID, in.Thumbnail)
}

func streamFile(file result.File) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		ctx.SetHeader("Content-Type", file.MediaType)
		_, _ = ctx.BodyWriter().Write(file.Data)
	}}
}
