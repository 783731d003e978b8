package home

import (
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/request"
)

// How much of a community its page shows.
const (
	leadersPerBoard   = 3
	latestResults     = 6
	latestTournaments = 3
)

type communityView struct {
	community.Access
	// Boards holds the top of each board.
	Boards      []board.Standings
	Latest      []result.Receipt
	Tournaments []tournament.Summary
	Economy     currency.Economy
}

func showCommunity(v *request.Visit) (err error) {
	var view communityView
	view.Access, err = v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See)
	if errors.Is(err, actor.ErrSignIn) || errors.Is(err, community.ErrMembersOnly) {
		return memberui.ShowJoinPage(v)
	}
	if err != nil {
		return err
	}
	if view.Boards, err = topOfEachBoard(v); err != nil {
		return err
	}
	latest, err := v.App.Results.List(v.Context(), v.Actor, v.Community(),
		result.Filter{Page: pagination.Request{Limit: latestResults}})
	if err != nil {
		return err
	}
	tournaments, err := v.App.Tournaments.List(v.Context(), v.Actor, v.Community(), pagination.Request{Limit: latestTournaments})
	if err != nil {
		return err
	}
	view.Latest, view.Tournaments = latest.Items, tournaments.Items
	if view.Economy, err = v.App.Economy.Get(v.Context(), v.Actor, v.Community()); err != nil {
		return err
	}
	return v.Render(communityPage(view))
}

func topOfEachBoard(v *request.Visit) ([]board.Standings, error) {
	boards, err := v.App.Boards.List(v.Context(), v.Actor, v.Community())
	tops := make([]board.Standings, len(boards))
	for i, b := range boards {
		tops[i], err = v.App.Boards.Standings(v.Context(), v.Actor, b.Ref(),
			board.Query{Page: pagination.Request{Limit: leadersPerBoard}})
		if err != nil {
			break
		}
	}
	return tops, err
}
