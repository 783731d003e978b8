// Package gate holds what the site and the API share: the HTTP server, and the
// checks that every request passes on its way to either.
package gate

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime/debug"

	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

// Options configure the outermost handler.
type Options struct {
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	Log            *slog.Logger
}

// Guard is the outermost handler. It answers /healthz, works out the client's
// address, and keeps a panic to the request that caused it.
func Guard(options Options, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer recoverPanic(options.Log, w, r)
		if r.URL.Path == "/healthz" {
			w.Header().Set("Cache-Control", "no-store")
			say(w, http.StatusOK, "ok")
			return
		}
		next.ServeHTTP(w, withClient(r, options.TrustedProxies))
	})
}

func recoverPanic(log *slog.Logger, w http.ResponseWriter, r *http.Request) {
	cause := recover()
	if cause == nil {
		return
	}
	if err, ok := cause.(error); ok && errors.Is(err, http.ErrAbortHandler) {
		panic(cause)
	}
	log.Error("request panicked", "method", r.Method, "route", r.Pattern, "cause", cause, "stack", string(debug.Stack()))
	say(w, http.StatusInternalServerError, Language(r).Say(i18n.M("gate.unexpected")))
}

func say(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	fmt.Fprintln(w, text)
}

// Language is the one that the request's Accept-Language asks for.
func Language(r *http.Request) i18n.Language {
	return i18n.Match(r.Header.Get("Accept-Language"))
}

// Status is the HTTP status that answers a kind of refusal.
func Status(kind fault.Kind) int {
	switch kind {
	case fault.KindMalformed:
		return http.StatusBadRequest
	case fault.KindInvalid:
		return http.StatusUnprocessableEntity
	case fault.KindUnauthenticated:
		return http.StatusUnauthorized
	case fault.KindForbidden:
		return http.StatusForbidden
	case fault.KindNotFound:
		return http.StatusNotFound
	case fault.KindConflict:
		return http.StatusConflict
	case fault.KindTooLarge:
		return http.StatusRequestEntityTooLarge
	case fault.KindThrottled:
		return http.StatusTooManyRequests
	case fault.KindUnavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}
