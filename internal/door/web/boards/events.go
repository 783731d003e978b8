package boards

import (
	"context"
	"iter"
	"strconv"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/live"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
)

func eventsPath(b board.View) string {
	return link.Board(b.Ref()) + "/events?after=" + strconv.FormatInt(b.Version, 10)
}

func events(streams *live.Streams) visit.Handler {
	return func(v *visit.Visit) error {
		b, err := v.App.Boards.Get(v.Context(), v.Actor, v.Board(), community.See)
		if err != nil {
			return err
		}
		watch := func(ctx context.Context, seen int64) iter.Seq[int64] { return v.App.Boards.Watch(ctx, b, seen) }
		return streams.Serve(v, b.Version, watch, live.MaySeeCommunity(v))
	}
}
