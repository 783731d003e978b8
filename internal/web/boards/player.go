package boards

import (
	"cmp"
	"context"
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/chart"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

type playerView struct {
	board.Career
	Recent pagination.Of[result.Receipt]
	Form   request.Form
	// Against is the record against the opponent who was asked for, if one was.
	Against *board.Rival
	Tags    board.TagStatistics
	// Guest marks a name that a member can claim, unless it is among those Claimed.
	Guest   bool
	Claimed []id.Player
	// Wallet is nil unless the visitor can make an Adjustment to it.
	Wallet     *currency.Wallet
	Adjustment request.Form
}

func showPlayer(v *request.Visit) error { return renderPlayer(v, request.Form{}) }

func renderPlayer(v *request.Visit, adjustment request.Form) error {
	view := playerView{Form: v.Query(), Adjustment: adjustment}
	player, err := request.PathID[id.Player](v, "player")
	if err != nil {
		return err
	}
	season, err := seasonOf(view.Form)
	if err != nil {
		return err
	}
	if view.Career, err = v.App.Boards.Career(v.Context(), v.Actor, askedSplit(v), community.Who{ID: player}, season); err != nil {
		return err
	}
	filter := result.Filter{
		Board: view.Slug, Tag: view.SplitParameter(), Player: view.Player.ID, Page: pagination.Request{Limit: latestResults},
	}
	if view.Recent, err = v.App.Results.List(v.Context(), v.Actor, v.Community(), filter); err != nil {
		return err
	}
	if view.Tags, err = v.App.Boards.TagStatistics(v.Context(), v.Actor, askedSplit(v), community.Who{ID: player}); err != nil {
		return err
	}
	if err := view.readAgainst(v); err != nil {
		return err
	}
	if err := view.readGuest(v); err != nil {
		return err
	}
	if err := view.readWallet(v); err != nil {
		return err
	}
	return v.RenderForm(request.Form{Refusal: cmp.Or(adjustment.Refusal, view.Form.Refusal)}, playerPage(view))
}

func (view *playerView) readGuest(v *request.Visit) error {
	if view.Player.Nickname != "" {
		return nil
	}
	m, err := v.App.Communities.Member(v.Context(), v.Actor, v.Community(), community.Who{ID: view.Player.ID})
	if err != nil {
		return err
	}
	if view.Guest = m.Guest; m.Guest {
		view.Claimed, err = memberui.Claimed(v, view.Access)
	}
	return err
}

func (view *playerView) readAgainst(v *request.Visit) error {
	name := view.Form.Text("against")
	if name == "" {
		return nil
	}
	rival, err := v.App.Boards.HeadToHead(v.Context(), v.Actor, askedSplit(v),
		community.Who{ID: view.Player.ID}, community.Who{Name: name})
	if err != nil {
		return view.Form.Refuse(apperr.At("against", err))
	}
	view.Against = &rival
	return nil
}

// listing is the player's own standings, as the board lists them.
func (view playerView) listing() listing {
	return listing{
		Standings: board.Standings{View: view.View, Season: view.Season, Rows: view.Standings}, Asked: board.Ranking{Tag: view.SplitParameter()},
	}
}

func (view playerView) isListed() bool {
	return len(view.Standings) > 0 && view.Standings[0].Position > 0
}

func (view playerView) about() ui.Page {
	about := ui.Page{Title: view.Player.Name + " · " + view.Name}
	if around := view.listing(); view.isListed() {
		around.Sought = view.Player.ID
		about.Image = around.imagePath(view.Access.Language)
	}
	return about
}

func (view playerView) heading() ui.Heading {
	return ui.Heading{
		Title:       view.Player.Name,
		Breadcrumbs: append(breadcrumbs(view.View), ui.Link{Label: view.Name, Path: view.listing().pathOfSplit(view.SplitParameter())}),
	}
}

func (view playerView) parameter() string { return strconv.FormatInt(int64(view.Player.ID), 10) }

func (view playerView) standingPath() string {
	return urls.With(urls.Board(view.Ref()),
		url.Values{"player": {view.parameter()}, "season": {seasonParameter(view.Season)}, "tag": {view.SplitParameter()}}) + "#sought"
}

func (view playerView) resultsPath() string {
	return urls.Board(view.Ref()) + "/results?player=" + view.parameter()
}

func (view playerView) chancesPath(opponent community.Person) string {
	return urls.With(urls.Board(view.Ref())+"/chances", url.Values{"first": {view.Player.Name}, "second": {opponent.Name}})
}

func (view playerView) series(ctx context.Context) chart.Series {
	language := ui.Language(ctx)
	show := func(value float64) string { return view.Show(language, value) }
	return chart.Series{Points: view.Chart, Zone: view.Access.Zone(), Language: language, Show: show}
}
