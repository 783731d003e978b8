package httpserver

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// The limits of a connection. An event stream lifts WriteTimeout for itself,
// with http.ResponseController.
const (
	MaxHeaderBytes = 64 << 10
	HeaderTimeout  = 10 * time.Second
	ReadTimeout    = 2 * time.Minute
	WriteTimeout   = 3 * time.Minute
	IdleTimeout    = 2 * time.Minute
)

// At shutdown, requests get drainTime to finish. Then their contexts end, which
// undoes what they were writing, and after stopTime so do their connections.
const (
	drainTime = 10 * time.Second
	stopTime  = 15 * time.Second
)

// Serve answers requests until ctx ends, and then lets those under way finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	requests, endRequests := context.WithCancel(context.WithValue(context.WithoutCancel(ctx), servingKey{}, ctx))
	defer endRequests()
	server := &http.Server{
		Handler:           handler,
		BaseContext:       func(net.Listener) context.Context { return requests },
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    MaxHeaderBytes,
		ReadHeaderTimeout: HeaderTimeout,
		ReadTimeout:       ReadTimeout,
		WriteTimeout:      WriteTimeout,
		IdleTimeout:       IdleTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	defer time.AfterFunc(drainTime, endRequests).Stop()
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	if err := server.Shutdown(deadline); err != nil {
		log.Warn("closing connections that did not finish", "error", err)
		return server.Close()
	}
	return nil
}

type servingKey struct{}

// UntilShutdown is a request's context that also ends as soon as the server
// begins to stop. It is for event streams, which would never finish.
func UntilShutdown(request context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(request)
	if serving, ok := request.Value(servingKey{}).(context.Context); ok {
		stop := context.AfterFunc(serving, cancel)
		return ctx, func() { stop(); cancel() }
	}
	return ctx, cancel
}

// longWork is the most that an import or a replay may take to answer.
const longWork = 30 * time.Minute

// AllowLongWork lifts WriteTimeout for one answer. A writer that has no deadline needs none lifted.
func AllowLongWork(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(longWork))
}
