package api

import (
	"net/http"
	"slices"
	"time"

	"github.com/rs/cors"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// newCORS writes the headers for an origin that has been checked. It allows no credentials: the API never takes a cookie.
func newCORS() *cors.Cors {
	return cors.New(cors.Options{
		AllowOriginFunc: func(string) bool { return true },
		AllowedMethods:  []string{http.MethodGet, http.MethodHead, http.MethodPost},
		AllowedHeaders:  []string{"*"}, // game engines add some of their own
		ExposedHeaders:  []string{"ETag", "Retry-After", "X-Request-Id"},
		MaxAge:          int(time.Hour.Seconds()),
	})
}

func isPreflight(r *http.Request) bool {
	return r.Method == http.MethodOptions && r.Header.Get("Origin") != "" && r.Header.Get("Access-Control-Request-Method") != ""
}

// allowOrigin lets a page read the answer if a public key lists its origin, and answers its preflight.
// A public key or a device is refused from any other origin. A secret key gets no headers, so that nobody ships one.
func (s *server) allowOrigin(w http.ResponseWriter, r *http.Request, by actor.Actor) (err error) {
	origin := r.Header.Get("Origin")
	var listed bool
	switch {
	case origin == "":
	case by.Public():
		listed = slices.Contains(by.Key.Origins, origin)
	case by.Anonymous():
		listed, err = s.app.Keys.ListsOrigin(r.Context(), origin)
	}
	if listed {
		s.cors.HandlerFunc(w, r)
		return nil
	}
	w.Header().Add("Vary", "Origin")
	if err == nil && origin != "" && (by.Public() || isPreflight(r)) {
		return apperr.Forbidden("origin_not_allowed").With("Origin", text.Quote(origin))
	}
	return err
}
