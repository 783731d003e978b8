package admin

import (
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

// A cappedCount is how many things wait, or more.
type cappedCount struct {
	Count int
	More  bool
}

func countOf[T any](list pagination.Of[T]) cappedCount {
	return cappedCount{len(list.Items), list.More}
}

type overview struct {
	Reports, Appeals, Applicants, Claims cappedCount
	// Boards has the first board first.
	Boards                      []board.View
	HasOtherMembers, HasResults bool
	Latest                      []community.LogLine
}

func showOverview(v *request.Visit, a community.Access) error {
	ctx, counted := v.Context(), pagination.Request{Limit: mostCounted}
	reports, err := v.App.Results.List(ctx, v.Actor, a.Slug, result.Filter{Status: result.Pending, Page: counted})
	if err != nil {
		return err
	}
	appeals, err := v.App.Results.List(ctx, v.Actor, a.Slug, result.Filter{Appealed: true, Page: counted})
	if err != nil {
		return err
	}
	applicants, err := v.App.Communities.Members(ctx, v.Actor, a.Slug,
		community.MemberFilter{Status: community.Waiting, Page: counted})
	if err != nil {
		return err
	}
	claims, err := v.App.Merges.Claims(ctx, v.Actor, a.Slug)
	if err != nil {
		return err
	}
	all, err := v.App.Boards.List(ctx, v.Actor, a.Slug)
	if err != nil {
		return err
	}
	members, err := v.App.Communities.Members(ctx, v.Actor, a.Slug,
		community.MemberFilter{Page: pagination.Request{Limit: 1}})
	if err != nil {
		return err
	}
	results, err := v.App.Results.List(ctx, v.Actor, a.Slug, result.Filter{Page: pagination.Request{Limit: 1}})
	if err != nil {
		return err
	}
	latest, err := v.App.EventLog.List(ctx, v.Actor, a.Slug, pagination.Request{Limit: latestLines})
	if err != nil {
		return err
	}
	return v.Render(overviewPage(a, overview{
		Reports: countOf(reports), Appeals: countOf(appeals),
		Applicants: countOf(applicants), Claims: cappedCount{Count: len(claims)},
		Boards: all, HasOtherMembers: members.More, HasResults: len(results.Items) > 0, Latest: latest.Items,
	}))
}
