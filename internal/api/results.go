package api

import (
	"context"
	"net/http"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
)

const resultPath = "/results/{id}"

func (s *server) resultRoutes(a area) {
	results := s.app.Results
	write(a, route{
		"POST " + boardPath + "/results", "reportResult",
		"Report a result: an app's settles at once, and a member's may wait for approval", actor.Results, http.StatusCreated,
	}, s.reportResult)
	read(a, route{"GET " + boardPath + "/results", "listBoardResults", "List a board's results", actor.Read, http.StatusOK},
		s.listBoardResults)
	read(a, route{
		"GET " + communityPath + "/results", "listResults",
		"List the results of all a community's boards", actor.Read, http.StatusOK,
	}, s.listResults)
	read(a, route{"GET " + resultPath, "getResult", "Read a receipt", actor.Read, http.StatusOK}, s.getResult)
	write(a, route{
		"PUT " + resultPath, "editResult", "Replace a result: a reversal and a new settlement", actor.Results, http.StatusOK,
	}, s.editResult)
	write(a, route{"DELETE " + resultPath, "deleteResult", "Cancel or reject a result, and hide it", actor.Results, http.StatusOK},
		s.undoing(results.Delete))
	write(a, route{
		"POST " + resultPath + "/approve", "approveResult",
		"Settle a pending result, or approve it for an opponent's side; doing so again changes nothing",
		actor.Results, http.StatusOK,
	}, deciding(results.Approve))
	write(a, route{"POST " + resultPath + "/reject", "rejectResult", "Reject a pending result", actor.Results, http.StatusOK},
		deciding(results.Reject))
	write(a, route{
		"POST " + resultPath + "/dispute", "disputeResult",
		"Send a pending result to the moderators, acting for an opponent", actor.Results, http.StatusOK,
	}, deciding(results.Dispute))
	write(a, route{
		"POST " + resultPath + "/withdraw", "withdrawResult",
		"Withdraw a pending result, acting for its reporter", actor.Results, http.StatusOK,
	}, deciding(results.Withdraw))
	write(a, route{
		"POST " + resultPath + "/cancel", "cancelResult",
		"Reverse an approved result; cancelling it again changes nothing", actor.Results, http.StatusOK,
	}, s.undoing(results.Cancel))
	write(a, route{
		"POST " + resultPath + "/appeal", "appealResult",
		"Ask the moderators to look at an approved result, acting for one of its players", actor.Results, http.StatusOK,
	}, deciding(results.Appeal))
	write(a, route{
		"POST " + resultPath + "/dismiss", "dismissAppeals",
		"Dismiss a result's appeals, and leave it as it is", actor.Results, http.StatusOK,
	}, deciding(results.Dismiss))
	s.deductionRoutes(a)
}

// OfResult is the parameter that names a result.
type OfResult struct {
	ID id.Result `path:"id" doc:"The result's id."`
}

func (s *server) reportResult(ctx context.Context, by actor.Actor, in OnBoard, body Report) (receipt, error) {
	draft, err := body.draft()
	if err != nil {
		return receipt{}, err
	}
	return receiptOrError(s.app.Results.Report(ctx, by, in.ref(), draft))
}

func (s *server) getResult(ctx context.Context, by actor.Actor, in OfResult) (receipt, error) {
	return receiptOrError(s.app.Results.Get(ctx, by, in.ID))
}

type resultToChange struct {
	OfResult
	DryRun
}

type edit struct {
	Report
	Revision int `json:"revision,omitempty" doc:"The revision that you saw. If it has been edited since, the edit is refused."`
	LaterChoice
}

func (s *server) editResult(ctx context.Context, by actor.Actor, in resultToChange, body edit) (receipt, error) {
	draft, err := body.draft()
	if err != nil {
		return receipt{}, err
	}
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (receipt, error) {
		return receiptOrError(s.app.Results.Edit(ctx, by, result.Decision{Result: in.ID, Revision: body.Revision, Later: body.Later}, draft))
	})
}

type decision struct {
	Reason   string `json:"reason,omitempty" doc:"Why, for the receipt and the log. An approval has none."`
	Revision int    `json:"revision,omitempty" doc:"The revision that you saw. If it has been edited since, the decision is refused."`
	LaterChoice
}

type decider = func(context.Context, actor.Actor, result.Decision) (result.Receipt, error)

// undoing is deciding for a decision that can be previewed.
func (s *server) undoing(decide decider) func(context.Context, actor.Actor, resultToChange, decision) (receipt, error) {
	return func(ctx context.Context, by actor.Actor, in resultToChange, body decision) (receipt, error) {
		return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (receipt, error) {
			return deciding(decide)(ctx, by, in.OfResult, body)
		})
	}
}

// deciding makes the handler of an operation that takes a decision.
func deciding(decide decider) func(context.Context, actor.Actor, OfResult, decision) (receipt, error) {
	return func(ctx context.Context, by actor.Actor, in OfResult, body decision) (receipt, error) {
		return receiptOrError(decide(ctx, by, result.Decision{Result: in.ID, Revision: body.Revision, Reason: body.Reason, Later: body.Later}))
	}
}

// ResultFilter is the parameters that pick results.
type ResultFilter struct {
	Paging
	Status   result.Status `query:"status" doc:"approved, the default, or cancelled; for members also pending or rejected."`
	Player   id.Player     `query:"player_id" doc:"Lists only the results in which this player played."`
	Appealed bool          `query:"appealed" doc:"For members: lists only approved results with a pending appeal."`
}

type communityResultQuery struct {
	InCommunity
	ResultFilter
}

type boardResultQuery struct {
	OnBoard
	ResultFilter
}

type resultList struct {
	Results []receipt `json:"results" doc:"The latest played first."`
	Continuation
}

func (s *server) listResults(ctx context.Context, by actor.Actor, in communityResultQuery) (resultList, error) {
	return s.listBoardResults(ctx, by, boardResultQuery{OnBoard{InCommunity: in.InCommunity}, in.ResultFilter})
}

func (s *server) listBoardResults(ctx context.Context, by actor.Actor, in boardResultQuery) (resultList, error) {
	found, err := s.app.Results.List(ctx, by, in.Community, result.Filter{
		Board: in.Board, Status: in.Status, Player: in.Player, Appealed: in.Appealed, Page: in.request(),
	})
	return resultList{each(found.Items, receiptOf), Continuation{found.More}}, err
}
