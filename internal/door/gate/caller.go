package gate

import (
	"net/http"
	"strconv"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/platform/turn"
)

// WithCaller has all that a request takes from the shared pools counted against its address, its player or key,
// and the community that it is about. Whoever runs the site may use the whole of each.
func WithCaller(r *http.Request, by actor.Actor, community string) *http.Request {
	caller := turn.Caller{Address: ClientAddress(r), Community: community}
	switch {
	case by.RunsSite():
		caller = turn.Caller{}
	case by.Player != 0:
		caller.Player = "player " + strconv.FormatInt(int64(by.Player), 10)
	case by.Key != nil:
		caller.Player = "key " + strconv.FormatInt(int64(by.Key.ID), 10)
	}
	r = r.WithContext(turn.WithCaller(r.Context(), caller))
	if body, metered := r.Body.(*meteredBody); metered {
		body.caller = r.Context()
	}
	return r
}
