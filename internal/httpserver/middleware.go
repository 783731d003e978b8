// Package httpserver holds what the site and the API share: the HTTP server, its middleware, and downloads.
package httpserver

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime/debug"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/progress"
)

// Options configure the outermost handler.
type Options struct {
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// Ready reports whether the database answers.
	Ready func(context.Context) error
	// Metrics may be nil.
	Metrics *Metrics
	Log     *slog.Logger
}

const (
	// retrySeconds is how long every 503 asks its caller to wait.
	retrySeconds = "2"
	readyTimeout = 2 * time.Second
)

// Guard is the outermost handler. It answers /healthz and /readyz; gives any
// other request an id, its client's address and a share of memory for its body;
// and keeps a panic to the request that caused it.
func Guard(options Options, next http.Handler) http.Handler {
	bodies := newBodyBudget()
	requests := limiter.NewPool(limiter.Shares{Total: MaxConnections, Visitor: MaxConnectionsOfAddress})
	return http.HandlerFunc(func(to http.ResponseWriter, r *http.Request) {
		w, began := &answer{ResponseWriter: to, status: http.StatusOK}, time.Now()
		if r.URL.Path == "/healthz" || r.URL.Path == "/readyz" {
			options.probe(w, r)
			return
		}
		r = withClient(withID(w, r), options.TrustedProxies)
		r = withCaller(r, actor.Actor{}, "")
		defer func() { options.Metrics.count(r, w, time.Since(began)) }()
		release, ok := requests.Take(r.Context(), 1) // behind a proxy, this is all that bounds an address's connections
		if !ok {
			say(w, http.StatusServiceUnavailable, Language(r).Say(limiter.ErrBusy.Message))
			return
		}
		defer release()
		defer meter(r, bodies)()
		defer recoverPanic(options.Log, w, r)
		if r.Method != http.MethodGet {
			r = r.WithContext(progress.With(r.Context(), func(int, int) { AllowLongWork(w) }))
		}
		next.ServeHTTP(w, r)
	})
}

// probe says that the process lives or, for /readyz, that it can serve.
func (o Options) probe(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if r.URL.Path == "/readyz" && o.Ready(ctx) != nil {
		say(w, http.StatusServiceUnavailable, "the database does not answer")
		return
	}
	say(w, http.StatusOK, "ok")
}

// An answer remembers its status.
type answer struct {
	http.ResponseWriter
	status int
}

func (a *answer) WriteHeader(status int) {
	if a.status = status; status == http.StatusServiceUnavailable {
		a.Header().Set("Retry-After", retrySeconds)
	}
	a.ResponseWriter.WriteHeader(status)
}

// Unwrap is for http.ResponseController.
func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func recoverPanic(log *slog.Logger, w http.ResponseWriter, r *http.Request) {
	cause := recover()
	if cause == nil {
		return
	}
	if err, ok := cause.(error); ok && errors.Is(err, http.ErrAbortHandler) {
		panic(cause)
	}
	log.ErrorContext(r.Context(), "request panicked", "method", r.Method,
		"route", r.Pattern, "cause", cause, "stack", string(debug.Stack()))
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
func Status(kind apperr.Kind) int {
	switch kind {
	case apperr.KindMalformed:
		return http.StatusBadRequest
	case apperr.KindInvalid:
		return http.StatusUnprocessableEntity
	case apperr.KindUnauthenticated:
		return http.StatusUnauthorized
	case apperr.KindForbidden:
		return http.StatusForbidden
	case apperr.KindNotFound:
		return http.StatusNotFound
	case apperr.KindConflict:
		return http.StatusConflict
	case apperr.KindTooLarge:
		return http.StatusRequestEntityTooLarge
	case apperr.KindThrottled:
		return http.StatusTooManyRequests
	case apperr.KindUnavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}
