package api

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/rules/casualgame"
)

func (s *server) tableRoutes(a area) {
	const tables = playerPath + "/tables"
	read(a, route{"GET /tables/{table}", "getTable", "Read what anyone can see of a table", actor.Read, http.StatusOK}, s.getTable)
	readAsPlayer(a, route{"GET " + tables, "listTables", "List a player's unfinished tables", actor.Rewbs, http.StatusOK}, s.listTables)
	play(a, route{
		"POST " + tables, "openTable", "Start a table against regulars, or open one for friends", actor.Rewbs, http.StatusCreated,
	}, s.openTable)
	readAsPlayer(a, route{
		"GET " + tables + "/{table}", "getHand", "Read a table as a player sees it, with their shop", actor.Rewbs, http.StatusOK,
	}, s.getHand)
	play(a, route{
		"POST " + tables + "/{table}/join", "joinTable", "Take a seat, or take one back from a regular", actor.Rewbs, http.StatusOK,
	}, s.joinTable)
	play(a, route{
		"POST " + tables + "/{table}/start", "startTable",
		"Fill the empty seats with regulars, and start the table", actor.Rewbs, http.StatusOK,
	}, s.startTable)
	play(a, route{
		"POST " + tables + "/{table}/moves", "move",
		"Make a move; the battles start when every seat is ready", actor.Rewbs, http.StatusOK,
	}, s.move)
	play(a, route{
		"POST " + tables + "/{table}/leave", "leaveTable",
		"Give up a seat, and with it the table's XP", actor.Rewbs, http.StatusNoContent,
	}, s.leaveTable)
}

// OfTable names a Casual table.
type OfTable struct {
	Code string `path:"table" doc:"The table's code."`
}

type atTable struct {
	Playing
	OfTable
}

type tableList struct {
	Tables []tableSummary `json:"tables" doc:"The most recently active first."`
}

// tableSummary mirrors casual.Summary, field for field.
type tableSummary struct {
	Code  string          `json:"code" doc:"The table's code, as used in routes."`
	Mode  casualgame.Mode `json:"mode" enum:"standard,short,teams,daily" doc:"How it is played."`
	Round int             `json:"round" doc:"Zero until it starts."`
}

func (s *server) listTables(ctx context.Context, by actor.Actor, _ Playing) (tableList, error) {
	found, err := s.app.Tables.Unfinished(ctx, by)
	return tableList{each(found, func(t casual.Summary) tableSummary { return tableSummary(t) })}, err
}

func (s *server) getTable(ctx context.Context, _ actor.Actor, in OfTable) (casualTable, error) {
	v, err := s.app.Tables.Spectate(ctx, in.Code)
	return tableOf(ctx, v), err
}

func (s *server) getHand(ctx context.Context, by actor.Actor, in atTable) (casualTable, error) {
	v, err := s.app.Tables.Get(ctx, by, in.Code)
	return tableOf(ctx, v), err
}

type newTable struct {
	Mode    casualgame.Mode `json:"mode,omitempty" enum:"standard,short,teams,daily" doc:"Standard by default. Daily starts or resumes today's run."`
	Seats   int             `json:"seats,omitempty" doc:"From 4 to 8, and even in teams; 6 by default."`
	Friends bool            `json:"friends,omitempty" doc:"Makes the table wait for others to join, and for someone to start it."`
}

func (s *server) openTable(ctx context.Context, by actor.Actor, _ Playing, body newTable) (casualTable, error) {
	begin := s.app.Tables.Play
	if body.Friends {
		begin = s.app.Tables.Open
	}
	v, err := begin(ctx, by, casual.Options{Mode: body.Mode, Seats: body.Seats})
	return tableOf(ctx, v), err
}

type wantedSeat struct {
	Seat int `json:"seat,omitempty" doc:"From 1; by default the first that is free. In teams, 1 and 2 are a pair, and so on."`
}

func (s *server) joinTable(ctx context.Context, by actor.Actor, in atTable, body wantedSeat) (casualTable, error) {
	v, err := s.app.Tables.Join(ctx, by, in.Code, body.Seat)
	return tableOf(ctx, v), err
}

func (s *server) startTable(ctx context.Context, by actor.Actor, in atTable, _ nothing) (casualTable, error) {
	v, err := s.app.Tables.Start(ctx, by, in.Code)
	return tableOf(ctx, v), err
}

type newMove struct {
	Seat    int               `json:"seat" doc:"The seat number in the player's hand."`
	Version int               `json:"version" doc:"The hand's version, as last read. Any other is refused, so no move is made twice."`
	Action  casualgame.Action `json:"action" enum:"buy,freeze,reroll,sell,order,merge,ready" doc:"The action freeze also unfreezes, and ready ends the turn."`
	From    int               `json:"from,omitempty" doc:"From 1: an offer to buy or freeze, or the place of a bew to sell, order or merge."`
	To      int               `json:"to,omitempty" doc:"A place in the team, from 1. A bew bought for the place of one of its race merges into it. Without a place it goes last, or merges if the team is full."`
}

func (s *server) move(ctx context.Context, by actor.Actor, in atTable, body newMove) (casualTable, error) {
	v, err := s.app.Tables.Move(ctx, by, in.Code, body.Seat,
		casualgame.Move{Version: body.Version, Action: body.Action, From: body.From, To: body.To})
	return tableOf(ctx, v), err
}

func (s *server) leaveTable(ctx context.Context, by actor.Actor, in atTable, _ nothing) (nothing, error) {
	_, err := s.app.Tables.Leave(ctx, by, in.Code)
	return nothing{}, err
}
