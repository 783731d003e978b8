// Package matches has the pages on which members get a game: queues, challenges and each match.
package matches

import (
	"context"
	"iter"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/live"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const play, queue, match = "/c/{community}/play", "/c/{community}/q/{queue}", "/c/{community}/m/{match}"
	return []request.Route{
		request.Get(play, showOverview),
		request.Get(play+"/events", events(live.NewStreams())),
		request.Get(play+"/new", showNew),
		request.Post(play+"/new", create),
		request.Get(play+"/challenge", showChallenge),
		request.Post(play+"/challenge", challenge),
		request.Post(play+"/unpause", liftPause),
		request.Get(queue+"/join", showParty),
		request.Post(queue+"/join", join),
		request.Post(queue+"/leave", leave),
		request.Get(queue+"/settings", showSettings),
		request.Post(queue+"/settings", saveSettings),
		request.Get(queue+"/delete", askToDelete),
		request.Post(queue+"/delete", deleteQueue),
		request.Get(match, showMatch),
		request.Post(match, act),
	}
}

func events(streams *live.Streams) request.Handler {
	return func(v *request.Visit) error {
		a, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See)
		if err != nil {
			return err
		}
		version, err := v.App.Matches.Version(v.Context(), v.Actor, a.Slug)
		if err != nil {
			return err
		}
		watch := func(ctx context.Context, seen int64) iter.Seq[int64] { return v.App.Matches.Watch(ctx, a, seen) }
		return streams.Serve(v, version, watch, live.MaySeeCommunity(v))
	}
}

func breadcrumbs(ctx context.Context, a community.Access) []ui.Link {
	return []ui.Link{{Label: a.Name, Path: urls.Community(a.Slug)}, {Label: ui.Say(ctx, i18n.M("web.play.title")), Path: urls.Play(a.Slug)}}
}
