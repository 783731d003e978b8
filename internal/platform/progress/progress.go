// Package progress lets long work tell its caller how far it is.
package progress

import (
	"context"
	"sync"
)

// An Observer is told how much is done of a total, which is zero while it is unknown.
// It may be called from any goroutine, and the count may start again.
type Observer func(done, total int)

type observerKey struct{}

// With has an observer told of the work under a context, before any that the context has already.
func With(ctx context.Context, observe Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, Observer(func(done, total int) {
		observe(done, total)
		Report(ctx, done, total)
	}))
}

// Without hides the work under a context from its observers.
func Without(ctx context.Context) context.Context { return context.WithValue(ctx, observerKey{}, nil) }

// Report tells the context's observers.
func Report(ctx context.Context, done, total int) {
	if observe, ok := ctx.Value(observerKey{}).(Observer); ok {
		observe(done, total)
	}
}

// A State is how far some work is.
type State struct {
	Running bool `json:"running"`
	Done    int  `json:"done"`
	Total   int  `json:"total"`
}

// A Registry holds how far each piece of work in this process is, for other requests to ask. Its zero value is ready for use.
type Registry struct {
	mu    sync.Mutex
	byKey map[string]State
}

// Track records under a key what is reported under the returned context, until end is called.
func (r *Registry) Track(ctx context.Context, key string) (_ context.Context, end func()) {
	observed := With(ctx, func(done, total int) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.byKey == nil {
			r.byKey = map[string]State{}
		}
		r.byKey[key] = State{true, done, total}
	})
	return observed, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.byKey, key)
	}
}

// Get gives the zero State for work that has reported nothing, or has ended.
func (r *Registry) Get(key string) State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byKey[key]
}
