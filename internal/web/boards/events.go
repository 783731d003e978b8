package boards

import (
	"context"
	"iter"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/components/live"
	"github.com/placar/placar/internal/web/request"
)

func events(streams *live.Streams) request.Handler {
	return func(v *request.Visit) error {
		b, err := v.App.Boards.Get(v.Context(), v.Actor, askedSplit(v), community.See)
		if err != nil {
			return err
		}
		watch := func(ctx context.Context, seen int64) iter.Seq[int64] { return v.App.Boards.Watch(ctx, b, seen) }
		return streams.Serve(v, b.Version, watch, live.MaySeeCommunity(v))
	}
}
