package dashboard

import (
	"errors"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/request"
)

// How much a player's home page shows.
const (
	inviteesPerPage = 10
	mostWaiting     = 6
)

// Routes lists the package's routes. The pet game gives the frame of the dashboard's first page.
func Routes(frame Frame) []request.Route {
	return append(communityRoutes(frame),
		request.Get("/lobby", request.Private(showHome)),
		request.Get("/inbox", showInbox),
		request.Post("/inbox/seen", request.Private(markSeen)))
}

type homeView struct {
	auth.Viewer
	// Game is the way into Rewbs.
	Game        templ.Component
	Communities []joinedCommunity
	// Waiting holds reports that the viewer can answer.
	Waiting   []result.Receipt
	Today     xp.Today
	Invites   referral.Card
	Invitees  pagination.Request
	InvitedTo membership.InviterCommunities
	// Tables are the viewer's unfinished ones. Casual is false while the game is off.
	Tables []casual.Summary
	Casual bool
}

// A joinedCommunity is one of the viewer's communities, with the boards that take results.
type joinedCommunity struct {
	community.Access
	Boards  []board.View
	Economy currency.Economy
}

func showHome(v *request.Visit) (err error) {
	view := homeView{Viewer: v.Viewer}
	if view.Invitees, err = v.Query().Page(inviteesPerPage); err != nil {
		return err
	}
	if view.Invites, err = v.App.Invites.Card(v.Context(), v.Actor, view.Invitees); err != nil {
		return err
	}
	if view.InvitedTo, err = v.App.Memberships.InviterCommunities(v.Context(), v.Actor); err != nil {
		return err
	}
	if view.Today, err = v.App.Progress.Today(v.Context(), v.Actor); err != nil {
		return err
	}
	view.Tables, err = v.App.Tables.Unfinished(v.Context(), v.Actor)
	if view.Casual = err == nil; err != nil && !errors.Is(err, wallet.ErrOff) {
		return err
	}
	own, err := v.App.Communities.Of(v.Context(), v.Actor, v.Actor.Player)
	if err != nil {
		return err
	}
	if view.Game, err = gameui.Summary(v, v.Viewer.Nickname, gameui.Invitation); err != nil {
		return err
	}
	for _, c := range slices.DeleteFunc(own, community.Access.IsGameCommunity) {
		if err := view.addCommunity(v, c); err != nil {
			return err
		}
		if err := view.addWaiting(v, c); err != nil {
			return err
		}
	}
	return v.Render(homePage(view))
}

func (view *homeView) addCommunity(v *request.Visit, c community.Access) error {
	e, err := v.App.Economy.Get(v.Context(), v.Actor, c.Slug)
	if err != nil {
		return err
	}
	all, err := v.App.Boards.List(v.Context(), v.Actor, c.Slug)
	view.Communities = append(view.Communities, joinedCommunity{c, slices.DeleteFunc(all, func(b board.View) bool {
		return b.Archived
	}), e})
	return err
}

func (view *homeView) addWaiting(v *request.Visit, c community.Access) error {
	if len(view.Waiting) == mostWaiting {
		return nil
	}
	filter := result.Filter{Status: result.Pending, Page: pagination.Request{Limit: result.MaxPending + mostWaiting}}
	if !c.May(community.ApproveAny) {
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
