package results

import (
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/request"
)

func showPending(v *request.Visit) error {
	c, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.SeeInside)
	if err != nil {
		return err
	}
	request, err := v.Query().Page(pagination.DefaultLimit)
	if err != nil {
		return err
	}
	pending, err := v.App.Results.List(v.Context(), v.Actor, c.Slug, result.Filter{Status: result.Pending, Page: request})
	if err != nil {
		return err
	}
	appealed, err := v.App.Results.List(v.Context(), v.Actor, c.Slug, result.Filter{Appealed: true, Page: request})
	if err != nil {
		return err
	}
	// One list, in which appeals come first, and which has a next page while either part does.
	pending.Items, pending.More = slices.Concat(appealed.Items, pending.Items), appealed.More || pending.More
	return v.Render(pendingPage(c, request, pending))
}
