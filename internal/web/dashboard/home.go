package dashboard

import (
	"net/url"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// How much a player's home page shows.
const (
	inviteesPerPage = 10
	mostWaiting     = 6
)

type homeView struct {
	auth.Viewer
	Game gameui.Home
	// Run holds the communities that the viewer helps to run, and Joined the rest.
	Run, Joined []joinedCommunity
	Requests    []community.Request
	// Todos are the viewer's next matches and fixtures, and then what waits in the game.
	Todos []gameui.Todo
	// Waiting holds reports that the viewer can answer.
	Waiting   []result.Receipt
	Today     xp.Today
	Invites   referral.Card
	Invitees  pagination.Request
	InvitedTo membership.InviterCommunities
}

// A joinedCommunity is one of the viewer's communities, with the boards that take results.
type joinedCommunity struct {
	community.Access
	Boards  []board.View
	Economy currency.Economy
}

func showHome(v *request.Visit, game Game) (err error) {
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
	if view.Requests, err = ownRequests(v); err != nil {
		return err
	}
	own, err := v.App.Communities.Of(v.Context(), v.Actor, v.Actor.Player)
	if err != nil {
		return err
	}
	if view.Game, err = game(v); err != nil {
		return err
	}
	for _, c := range slices.DeleteFunc(own, community.Access.IsGameCommunity) {
		if err := view.addCommunity(v, c); err != nil {
			return err
		}
		if err := view.addWaiting(v, c); err != nil {
			return err
		}
		if err := view.addMatches(v, c); err != nil {
			return err
		}
	}
	if err := view.addFixtures(v); err != nil {
		return err
	}
	view.Todos = append(view.Todos, view.Game.Todos...)
	return v.Render(homePage(view))
}

func (view *homeView) addMatches(v *request.Visit, c community.Access) error {
	filter := matchmaking.Filter{UnderWay: true, Player: v.Actor.Player, Page: pagination.Request{Limit: mostWaiting}}
	found, err := v.App.Matches.Matches(v.Context(), v.Actor, c.Slug, filter)
	for _, m := range found.Items {
		what := i18n.M("web.player_home.match").With("Board", ui.Isolate(m.Board.Name)).Nest("Status", m.Status.Name())
		view.Todos = append(view.Todos, gameui.Todo{What: what, Path: urls.Match(m.Ref())})
	}
	return err
}

// addFixtures adds the next of each tournament, or its check-in. A cup needs nothing of its players.
func (view *homeView) addFixtures(v *request.Visit) error {
	entered, err := v.App.Tournaments.Entered(v.Context(), v.Actor)
	for _, t := range entered {
		own, _ := t.Own(v.Actor.Player)
		switch next, name := t.Upcoming(v.Actor.Player), ui.Isolate(t.Name); {
		case t.Automatic:
		case t.Status == tournament.CheckIn && !own.CheckedIn:
			what := i18n.M("web.player_home.check_in").With("Name", name)
			view.Todos = append(view.Todos, gameui.Todo{What: what, Path: urls.Tournament(t.Ref())})
		case len(next) > 0 && next[0].Status == bracket.Ready:
			what := i18n.M("web.player_home.fixture").With("Name", name).With("Sides", ui.Isolate(tournament.Versus(t.Sides(next[0]))))
			view.Todos = append(view.Todos, gameui.Todo{What: what, Path: urls.Fixture(t.Ref(), next[0].ID)})
		}
	}
	return err
}

func (view *homeView) addCommunity(v *request.Visit, c community.Access) error {
	e, err := v.App.Economy.Get(v.Context(), v.Actor, c.Slug)
	if err != nil {
		return err
	}
	all, err := v.App.Boards.List(v.Context(), v.Actor, c.Slug)
	joined := joinedCommunity{c, slices.DeleteFunc(all, func(b board.View) bool { return b.Archived }), e}
	if c.May(community.SeeLog) {
		view.Run = append(view.Run, joined)
	} else {
		view.Joined = append(view.Joined, joined)
	}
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

// missionPath is where in the game a mission can be done.
func missionPath(m leveling.Mission) string {
	switch m.Event() {
	case leveling.DuelFought, leveling.DuelWon:
		return urls.Arena
	case leveling.StageWon:
		return urls.Journey
	case leveling.RunFinished:
		return urls.DailyRun
	default:
		return urls.With("/tables", url.Values{"mode": {m.Mode()}})
	}
}
