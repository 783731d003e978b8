package home

import (
	"errors"

	"github.com/placar/placar/internal/door/web/members"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/platform/page"
)

// How much of a community its page shows.
const (
	leadersPerBoard = 3
	latestResults   = 6
)

type communityView struct {
	community.Access
	// Boards holds the top of each board.
	Boards  []board.Standings
	Latest  []result.Receipt
	Economy economy.Economy
}

func showCommunity(v *visit.Visit) (err error) {
	var view communityView
	view.Access, err = v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See)
	if errors.Is(err, actor.ErrSignIn) || errors.Is(err, community.ErrMembersOnly) {
		return members.ShowJoinPage(v)
	}
	if err != nil {
		return err
	}
	if view.Boards, err = topOfEachBoard(v); err != nil {
		return err
	}
	latest, err := v.App.Results.List(v.Context(), v.Actor, v.Community(), result.Filter{Page: page.Request{Limit: latestResults}})
	if err != nil {
		return err
	}
	view.Latest = latest.Items
	if view.Economy, err = v.App.Economy.Get(v.Context(), v.Actor, v.Community()); err != nil {
		return err
	}
	return v.Render(communityPage(view))
}

func topOfEachBoard(v *visit.Visit) ([]board.Standings, error) {
	boards, err := v.App.Boards.List(v.Context(), v.Actor, v.Community())
	tops := make([]board.Standings, len(boards))
	for i, b := range boards {
		tops[i], err = v.App.Boards.Standings(v.Context(), v.Actor, b.Ref(), board.Query{Page: page.Request{Limit: leadersPerBoard}})
		if err != nil {
			break
		}
	}
	return tops, err
}
