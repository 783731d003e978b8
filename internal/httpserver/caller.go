package httpserver

import (
	"net/http"
	"strconv"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/limiter"
)

// Identify is called once a request's sender is known, by the site and the API alike. It counts the request
// against them, and asks Discord again what roles they have in the communities that it may touch.
func Identify(r *http.Request, roles *guildsync.Service, by actor.Actor, community string) (*http.Request, error) {
	r = withCaller(r, by, community)
	writing := r.Method != http.MethodGet && r.Method != http.MethodHead
	return r, roles.Recheck(r.Context(), by, writing, community)
}

// withCaller has all that a request takes from the shared pools counted against its address, its player or key,
// and the community that it is about. Whoever runs the site may use the whole of each.
func withCaller(r *http.Request, by actor.Actor, community string) *http.Request {
	caller := limiter.Caller{Address: ClientAddress(r), Community: community}
	switch {
	case by.RunsSite():
		caller = limiter.Caller{}
	case by.Player != 0:
		caller.Player = "player " + strconv.FormatInt(int64(by.Player), 10)
	case by.Key != nil && !by.Public(): // which all the players of a game have
		caller.Player = "key " + strconv.FormatInt(int64(by.Key.ID), 10)
	}
	r = r.WithContext(limiter.WithCaller(r.Context(), caller))
	if body, metered := r.Body.(*meteredBody); metered {
		body.caller = r.Context()
	}
	return r
}
