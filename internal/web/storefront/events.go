package storefront

import (
	"context"
	"iter"
	"strconv"

	"github.com/placar/placar/internal/web/components/live"
	"github.com/placar/placar/internal/web/request"
)

func (w storeView) eventsPath() string {
	return w.path() + "/events?after=" + strconv.FormatInt(w.AuctionsVersion, 10)
}

// events tells an open shop when its auctions change.
func events(streams *live.Streams) request.Handler {
	return func(v *request.Visit) error {
		w, err := v.App.Shop.Storefront(v.Context(), v.Actor, v.Community())
		if err != nil {
			return err
		}
		watch := func(ctx context.Context, seen int64) iter.Seq[int64] { return v.App.Shop.WatchAuctions(ctx, w, seen) }
		return streams.Serve(v, w.AuctionsVersion, watch, live.MaySeeCommunity(v))
	}
}
