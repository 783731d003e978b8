package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
)

func (s *server) seasonRoutes(a area) {
	const seasons = boardPath + "/seasons"
	read(a, route{"GET " + seasons, "listSeasons", "List a board's seasons", actor.Read, http.StatusOK}, s.listSeasons)
	write(a, route{
		"POST " + seasons + "/end", "endSeason",
		"End a season now or at a past date, or schedule its end", actor.Boards, http.StatusOK,
	}, s.endSeason)
	write(a, route{
		"POST " + seasons + "/{season}/reopen", "reopenSeason",
		"Join a season with the next, or cancel the current one's scheduled end", actor.Boards, http.StatusOK,
	}, s.reopenSeason)
}

type season struct {
	Number    int        `json:"number" doc:"From 1."`
	StartedAt *time.Time `json:"started_at" doc:"Null for the first season."`
	EndedAt   *time.Time `json:"ended_at" doc:"Null for the current season. A result played at exactly this time is in the next season."`
}

type seasonList struct {
	Seasons      []season   `json:"seasons" doc:"The current one last."`
	SeasonEndsAt *time.Time `json:"season_ends_at" doc:"When the current season is scheduled to end."`
}

func seasonsOf(v board.View) seasonList {
	seasons := each(v.Seasons(), func(s board.Season) season { return season{s.Number, timeOrNull(s.Start), timeOrNull(s.End)} })
	return seasonList{seasons, timeOrNull(v.NextSeasonEnd)}
}

func (s *server) listSeasons(ctx context.Context, by actor.Actor, in OnBoard) (seasonList, error) {
	v, err := s.app.Boards.Get(ctx, by, in.ref(), community.See)
	return seasonsOf(v), err
}

type seasonEnd struct {
	At time.Time `json:"at,omitzero" doc:"When the season ends; now by default."`
}

func (s *server) endSeason(ctx context.Context, by actor.Actor, in OnBoard, body seasonEnd) (seasonList, error) {
	v, err := s.app.Boards.EndSeason(ctx, by, in.ref(), body.At)
	return seasonsOf(v), err
}

type ofSeason struct {
	OnBoard
	Season int `path:"season" doc:"The season's number."`
}

func (s *server) reopenSeason(ctx context.Context, by actor.Actor, in ofSeason, _ nothing) (seasonList, error) {
	v, err := s.app.Boards.ReopenSeason(ctx, by, in.ref(), in.Season)
	return seasonsOf(v), err
}
