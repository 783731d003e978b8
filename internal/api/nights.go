package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
)

func (s *server) nightRoutes(a area) {
	const night = communityPath + "/nights/{id}"
	matches, results := s.app.Matches, actor.Results
	write(a, route{"POST " + communityPath + "/nights", "startNight", "Start a club night, or change its tables", results, http.StatusCreated},
		func(ctx context.Context, by actor.Actor, in InCommunity, body newNight) (nightAnswer, error) {
			layout := matchmaking.Layout{Tables: body.Tables, SideSize: cmp.Or(body.SideSize, 1)}
			return nightOrError(matches.StartNight(ctx, by, board.Ref{Community: in.Community, Board: body.Board}, layout))
		})
	read(a, route{"GET " + night, "getNight", "Read a night: its tables, who waits, and its summary", actor.Read, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfNight) (nightAnswer, error) {
			return nightOrError(matches.Desk(ctx, by, in.ref()))
		})
	write(a, route{"POST " + night + "/attendance", "attendNight", "Say who is here, or has gone", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfNight, body attendance) (nightAnswer, error) {
			return nightOrError(matches.Attend(ctx, by, in.ref(), !body.Gone, each(body.Players, Who.who)...))
		})
	write(a, route{
		"POST " + night + "/games", "startGame", "Seat players at a free table; the match takes the result", results, http.StatusOK,
	},
		func(ctx context.Context, by actor.Actor, in OfNight, body tableGame) (nightAnswer, error) {
			return nightOrError(matches.StartGame(ctx, by, in.ref(), body.Table, body.Players))
		})
	write(a, route{"POST " + night + "/undo", "undoGame", "Cancel a game's result, and seat its players again", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfNight, body undoneGame) (nightAnswer, error) {
			return nightOrError(matches.UndoGame(ctx, by, in.ref(), body.Match))
		})
	write(a, route{"POST " + night + "/end", "endNight", "End a night", results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfNight, _ nothing) (nightAnswer, error) {
			return nightOrError(matches.EndNight(ctx, by, in.ref()))
		})
}

// OfNight is the parameters that name a club night.
type OfNight struct {
	InCommunity
	ID id.Night `path:"id" doc:"The night's id."`
}

func (in OfNight) ref() matchmaking.NightRef {
	return matchmaking.NightRef{Community: in.Community, ID: in.ID}
}

type newNight struct {
	Board    string `json:"board" doc:"The slug of the board on which its games count."`
	Tables   int    `json:"tables" doc:"From 1 to 50."`
	SideSize int    `json:"side_size,omitempty" doc:"1, the default, or 2 for doubles."`
}

type attendance struct {
	Players []Who `json:"players" doc:"An unknown name makes a guest."`
	Gone    bool  `json:"gone,omitempty" doc:"Says that they have left."`
}

type tableGame struct {
	Table   int         `json:"table" doc:"From 1."`
	Players []id.Player `json:"player_ids" doc:"The first side's, and then the second's."`
}

type undoneGame struct {
	Match id.Match `json:"match_id" doc:"One of the night's."`
}

type nightAnswer struct {
	ID        id.Night      `json:"id" doc:"Identifies it."`
	Board     string        `json:"board" doc:"The slug of its board."`
	StartedAt time.Time     `json:"started_at" doc:"When it started."`
	EndedAt   time.Time     `json:"ended_at,omitzero" doc:"When it ended."`
	Tables    []nightTable  `json:"tables" doc:"In order."`
	Waiting   []Person      `json:"waiting" doc:"Who is here and in no match, the longest waiting first."`
	Games     int           `json:"games" doc:"How many results the board has had during it."`
	Records   []nightRecord `json:"records" doc:"Who has played, with the most wins first."`
}

type nightTable struct {
	Number int        `json:"number" doc:"From 1."`
	Match  *id.Match  `json:"match_id" doc:"Null while it is free."`
	Sides  [][]Person `json:"sides" doc:"Who plays there, or while it is free who is proposed to."`
}

type nightRecord struct {
	Person
	Played int     `json:"played" doc:"Their games."`
	Won    int     `json:"won" doc:"Of those."`
	Climb  float64 `json:"climb" doc:"The rating that they have gained."`
}

func nightOrError(d matchmaking.Desk, err error) (nightAnswer, error) {
	return nightAnswer{d.ID, d.Board.Slug, d.StartedAt, d.EndedAt, each(d.AtTables, func(t matchmaking.Table) nightTable {
		table := nightTable{Number: t.Number, Sides: each(t.Sides(), func(side []community.Person) []Person { return each(side, personOf) })}
		if t.Match != nil {
			table.Match = &t.Match.ID
		}
		return table
	}), each(d.Waiting, personOf), d.Summary.Games, each(d.Summary.Players, func(r matchmaking.Record) nightRecord {
		return nightRecord{personOf(r.Player), r.Played, r.Won, r.Climb}
	})}, err
}
