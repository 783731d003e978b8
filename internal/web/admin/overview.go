package admin

import (
	"cmp"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/request"
)

// mostCounted is where the overview stops counting what waits.
const mostCounted = 50

// latestLines is how much of the log the overview shows.
const latestLines = 5

// A tally is how many things wait, or more.
type tally struct {
	Count int
	More  bool
}

func tallyOf[T any](list pagination.Of[T]) tally { return tally{len(list.Items), list.More} }

type overview struct {
	Reports, Appeals, Applicants, Claims tally
	// Boards has the first board first.
	Boards                 []board.View
	HasCompany, HasResults bool
	Latest                 []community.LogLine
}

func showOverview(v *request.Visit, a community.Access) error {
	ctx, counted := v.Context(), pagination.Request{Limit: mostCounted}
	reports, errReports := v.App.Results.List(ctx, v.Actor, a.Slug, result.Filter{Status: result.Pending, Page: counted})
	appeals, errAppeals := v.App.Results.List(ctx, v.Actor, a.Slug, result.Filter{Appealed: true, Page: counted})
	applicants, errApplicants := v.App.Communities.Members(ctx, v.Actor, a.Slug,
		community.MemberFilter{Status: community.Waiting, Page: counted})
	claims, errClaims := v.App.Merges.Claims(ctx, v.Actor, a.Slug)
	all, errBoards := v.App.Boards.List(ctx, v.Actor, a.Slug)
	members, errMembers := v.App.Communities.Members(ctx, v.Actor, a.Slug,
		community.MemberFilter{Page: pagination.Request{Limit: 1}})
	results, errResults := v.App.Results.List(ctx, v.Actor, a.Slug, result.Filter{Page: pagination.Request{Limit: 1}})
	latest, errLatest := v.App.EventLog.List(ctx, v.Actor, a.Slug, pagination.Request{Limit: latestLines})
	err := cmp.Or(errReports, errAppeals, errApplicants, errClaims, errBoards, errMembers, errResults, errLatest)
	if err != nil {
		return err
	}
	return v.Render(overviewPage(a, overview{
		Reports: tallyOf(reports), Appeals: tallyOf(appeals),
		Applicants: tallyOf(applicants), Claims: tally{Count: len(claims)},
		Boards: all, HasCompany: members.More, HasResults: len(results.Items) > 0, Latest: latest.Items,
	}))
}
