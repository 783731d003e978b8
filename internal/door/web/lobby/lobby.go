// Package lobby has a signed-in player's home, and their inbox.
package lobby

import (
	"cmp"
	"errors"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web/game"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/casual"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/invite"
	"github.com/placar/placar/internal/feature/progress"
	"github.com/placar/placar/internal/feature/purse"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/feature/roster"
	"github.com/placar/placar/internal/platform/page"
)

// How much the lobby shows.
const (
	inviteesPerPage = 10
	mostWaiting     = 6
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		visit.Get("/lobby", visit.Private(showLobby)),
		visit.Get("/inbox", showInbox),
		visit.Post("/inbox/seen", visit.Private(markSeen)),
	}
}

type lobbyView struct {
	account.Viewer
	// Game is the way into Rewbs.
	Game        templ.Component
	Communities []joinedCommunity
	// Waiting holds reports that the viewer can answer.
	Waiting   []result.Receipt
	Today     progress.Today
	Invites   invite.Card
	Invitees  page.Request
	InvitedTo roster.InviterCommunities
	// Tables are the viewer's unfinished ones. Casual is false while the game is off.
	Tables []casual.Summary
	Casual bool
}

// A joinedCommunity is one of the viewer's communities, with the boards that take results.
type joinedCommunity struct {
	community.Access
	Boards  []board.View
	Economy economy.Economy
}

func showLobby(v *visit.Visit) (err error) {
	view := lobbyView{Viewer: v.Viewer}
	if view.Invitees, err = v.Query().Page(inviteesPerPage); err != nil {
		return err
	}
	if view.Invites, err = v.App.Invites.Card(v.Context(), v.Actor, view.Invitees); err != nil {
		return err
	}
	if view.InvitedTo, err = v.App.Roster.InviterCommunities(v.Context(), v.Actor); err != nil {
		return err
	}
	if view.Today, err = v.App.Progress.Today(v.Context(), v.Actor); err != nil {
		return err
	}
	view.Tables, err = v.App.Tables.Unfinished(v.Context(), v.Actor)
	if view.Casual = err == nil; err != nil && !errors.Is(err, purse.ErrOff) {
		return err
	}
	own, err := v.App.Communities.Of(v.Context(), v.Actor, v.Actor.Player)
	if err != nil {
		return err
	}
	if view.Game, err = game.Summary(v, v.Viewer.Nickname, game.Invitation); err != nil {
		return err
	}
	for _, c := range slices.DeleteFunc(own, community.Access.IsHouse) {
		if err := cmp.Or(view.addCommunity(v, c), view.addWaiting(v, c)); err != nil {
			return err
		}
	}
	return v.Render(lobbyPage(view))
}

func (view *lobbyView) addCommunity(v *visit.Visit, c community.Access) error {
	e, err := v.App.Economy.Get(v.Context(), v.Actor, c.Slug)
	if err != nil {
		return err
	}
	all, err := v.App.Boards.List(v.Context(), v.Actor, c.Slug)
	view.Communities = append(view.Communities, joinedCommunity{c, slices.DeleteFunc(all, func(b board.View) bool { return b.Archived }), e})
	return err
}

func (view *lobbyView) addWaiting(v *visit.Visit, c community.Access) error {
	if len(view.Waiting) == mostWaiting {
		return nil
	}
	filter := result.Filter{Status: result.Pending, Page: page.Request{Limit: result.MaxPending + mostWaiting}}
	if !c.May(community.Moderate) {
		filter.Player = v.Actor.Player
	}
	pending, err := v.App.Results.List(v.Context(), v.Actor, c.Slug, filter)
	for _, r := range pending.Items {
		if len(view.Waiting) < mostWaiting && r.May(result.Approve) {
			view.Waiting = append(view.Waiting, r)
		}
	}
	return err
}
