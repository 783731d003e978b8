// Package nights has a club night's pages: the organiser's desk, and the screen in the room.
package nights

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/web/components/qr"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const all, night, tv = "/c/{community}/nights", "/c/{community}/nights/{night}", "/c/{community}/tv"
	return []request.Route{
		request.Get(all, showStart),
		request.Post(all, start),
		request.Get(night, showNight),
		request.Get(night+"/people", showPeople),
		request.Post(night+"/people", attend),
		request.Post(night+"/arrive", act(arrive)),
		request.Post(night+"/games", act(startGame)),
		request.Post(night+"/games/{match}", act(reportGame)),
		request.Post(night+"/games/{match}/undo", act(undoGame)),
		request.Post(night+"/games/{match}/cancel", act(cancelGame)),
		request.Post(night+"/end", act(end)),
		request.Get(night+"/qr.svg", sendCode),
		request.Get(night+"/summary.png", sendSummary(images.New())),
		request.Get(tv, showTV),
		request.File(tv+"/{secret}", showTVByLink),
		request.Get(tv+"-link", showLink),
		request.Post(tv+"-link", changeLink),
	}
}

func refOf(v *request.Visit) (matchmaking.NightRef, error) {
	which, err := request.PathID[id.Night](v, "night")
	return matchmaking.NightRef{Community: v.Community(), ID: which}, err
}

// open reads the night that the address names, for a visitor who has a right.
func open(v *request.Visit, right community.Right) (matchmaking.Desk, error) {
	ref, err := refOf(v)
	if err != nil {
		return matchmaking.Desk{}, err
	}
	if _, err := v.App.Communities.Get(v.Context(), v.Actor, ref.Community, right); err != nil {
		return matchmaking.Desk{}, err
	}
	return v.App.Matches.Desk(v.Context(), v.Actor, ref)
}

func heading(ctx context.Context, a community.Access, title i18n.Message, above ...ui.Link) ui.Heading {
	if above == nil {
		above = []ui.Link{{Label: ui.Say(ctx, i18n.M("web.play.title")), Path: urls.Play(a.Slug)}}
	}
	return ui.Heading{Title: ui.Say(ctx, title), Breadcrumbs: append([]ui.Link{{Label: a.Name, Path: urls.Community(a.Slug)}}, above...)}
}

func sendCode(v *request.Visit) error {
	ref, err := refOf(v)
	if err != nil {
		return err
	}
	return qr.Send(v, v.Absolute(urls.Night(ref)))
}

func sendSummary(painter *images.Painter) request.Handler {
	return func(v *request.Visit) error {
		d, err := open(v, community.See)
		if err != nil {
			return err
		}
		subject := images.OfNight(v.Language, d)
		subject.Footer = v.Absolute(urls.Community(d.Board.Access.Slug))
		v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
		if v.Unchanged(subject.Key(), !d.Board.Access.MembersOnly) {
			return nil
		}
		picture, err := painter.Bracket(v.Context(), subject)
		if err != nil {
			return err
		}
		return v.Send("image/png", picture)
	}
}
