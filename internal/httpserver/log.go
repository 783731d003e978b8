package httpserver

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"strconv"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// IDHeader holds a request's id in its answer, so that a user can name it.
const IDHeader = "X-Request-Id"

type idKey struct{}

func withID(w http.ResponseWriter, r *http.Request) *http.Request {
	id := strconv.FormatUint(rand.Uint64(), 36) //nolint:gosec // it only has to differ
	w.Header().Set(IDHeader, id)
	return r.WithContext(context.WithValue(r.Context(), idKey{}, id))
}

// RequestIDHandler adds a request's id to whatever is logged in its context.
type RequestIDHandler struct{ slog.Handler }

// Handle logs one line.
func (t RequestIDHandler) Handle(ctx context.Context, line slog.Record) error {
	if id, ok := ctx.Value(idKey{}).(string); ok {
		line.Add("request", id)
	}
	return t.Handler.Handle(ctx, line)
}

// LogError logs an error that the operator should know of: a defect, or storage that has failed.
// It names the route and not the path, which may hold a token.
func LogError(log *slog.Logger, r *http.Request, err error) {
	if _, refused := apperr.From(err); (!refused || errors.Is(err, db.ErrStorage)) && r.Context().Err() == nil {
		log.ErrorContext(r.Context(), "request failed", "method", r.Method, "route", r.Pattern, "error", err)
	}
}
