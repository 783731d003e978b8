package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/rules/score"
)

func (s *server) deductionRoutes(a area) {
	const deductions = boardPath + "/deductions"
	write(a, route{"POST " + deductions, "deductPoints", "Take points off a player in a table", actor.Results, http.StatusCreated}, s.deduct)
	read(a, route{"GET " + deductions, "listDeductions", "List a board's deductions", actor.Read, http.StatusOK}, s.listDeductions)
	write(a, route{
		"DELETE " + deductions + "/{id}", "removeDeduction", "Remove a deduction from the history", actor.Results, http.StatusNoContent,
	}, s.removeDeduction)
}

type newDeduction struct {
	Who
	Points score.Score `json:"points" doc:"How many to take off; 3 and -3 mean the same."`
	Reason string      `json:"reason" doc:"Why, as the table shows it."`
	At     time.Time   `json:"at,omitzero" doc:"When it takes effect; now by default."`
}

// A Deduction is points that were taken off a player.
type Deduction struct {
	ID int64 `json:"id" doc:"Identifies it on its board."`
	Person
	Points score.Score `json:"points" doc:"How many were taken off."`
	Reason string      `json:"reason" doc:"Why."`
	At     time.Time   `json:"at" doc:"The time by which it is ordered in the board's history."`
}

func deductionOf(d board.Deduction) Deduction {
	return Deduction{d.Arrival, personOf(d.Player), d.Points, d.Reason, d.At}
}

func (s *server) deduct(ctx context.Context, by actor.Actor, in OnBoard, body newDeduction) (Deduction, error) {
	d, err := s.app.Boards.Deduct(ctx, by, in.ref(), body.who(), body.Points, body.Reason, body.At)
	return deductionOf(d), err
}

type deductionList struct {
	Deductions []Deduction `json:"deductions" doc:"All of them, the earliest first."`
}

func (s *server) listDeductions(ctx context.Context, by actor.Actor, in OnBoard) (deductionList, error) {
	all, err := s.app.Boards.Deductions(ctx, by, in.ref())
	return deductionList{each(all, deductionOf)}, err
}

type ofDeduction struct {
	OnBoard
	ID int64 `path:"id" doc:"The deduction's id."`
}

func (s *server) removeDeduction(ctx context.Context, by actor.Actor, in ofDeduction, _ nothing) (nothing, error) {
	return nothing{}, s.app.Boards.RemoveDeduction(ctx, by, in.ref(), in.ID)
}
