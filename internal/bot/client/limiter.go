package client

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/disgoorg/disgo/rest"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/placar/placar/internal/discord/guild"
)

const (
	// longestWait is how long a request waits for a rate limit. Past it a job is
	// put off, so that one busy channel does not occupy the workers.
	longestWait = 1500 * time.Millisecond
	// perSecond and burst keep every second under Discord's global limit of 50,
	// with room for ten requests that were sent earlier and arrive late.
	perSecond, burst = 35, 5
	maxQueues        = 1000
)

// A limiter keeps requests within the limits that Discord's headers announce.
// disgo's own rounds waits down, ignores a global 429, takes each route for a
// bucket of its own, and keeps a bucket locked for good after a deadline.
type limiter struct {
	pace *rate.Limiter

	mu sync.Mutex
	// buckets names the bucket of each route that has been used.
	buckets map[*rest.Endpoint]string
	queues  map[string]*requestQueue
	// globalUntil is the end of a global 429.
	globalUntil time.Time
}

// A requestQueue is the requests about one channel, server or interaction. They go one
// at a time, so that each knows what the one before it left.
type requestQueue struct {
	inFlight *semaphore.Weighted
	// empty holds when each bucket that has no room is refilled.
	empty map[string]time.Time
	users int
}

func newLimiter() *limiter {
	return &limiter{pace: rate.NewLimiter(perSecond, burst), buckets: map[*rest.Endpoint]string{}, queues: map[string]*requestQueue{}}
}

func (*limiter) MaxRetries() int       { return 3 }
func (*limiter) Close(context.Context) {}
func (*limiter) Reset()                {}

// ofInteraction reports whether a request is one of those that the global limit spares.
func ofInteraction(e *rest.CompiledEndpoint) bool {
	return strings.Contains(e.Endpoint.Route, "{interaction.token}") || strings.HasPrefix(e.Endpoint.Route, "/webhooks/")
}

func queueKeyOf(e *rest.CompiledEndpoint) string {
	if ofInteraction(e) {
		return e.URL
	}
	return cmp.Or(e.MajorParams, e.Endpoint.Route)
}

func (l *limiter) WaitBucket(ctx context.Context, e *rest.CompiledEndpoint) error {
	n := l.join(e)
	if n.inFlight.Acquire(ctx, 1) != nil {
		l.leave(n)
		return fmt.Errorf("%w: %w", guild.ErrUnreachable, ctx.Err())
	}
	err := l.await(ctx, e, n)
	if err != nil {
		n.inFlight.Release(1)
		l.leave(n)
	}
	return err
}

func (l *limiter) await(ctx context.Context, e *rest.CompiledEndpoint, n *requestQueue) error {
	l.mu.Lock()
	var wait time.Duration
	for bucket, until := range n.empty {
		// A route that has not been used may share any.
		if own, known := l.buckets[e.Endpoint]; !known || own == bucket {
			wait = max(wait, time.Until(until))
		}
	}
	if !ofInteraction(e) {
		wait = max(wait, time.Until(l.globalUntil))
	}
	l.mu.Unlock()
	if wait > longestWait && !ofInteraction(e) {
		return errRetryAfter(wait)
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	if ofInteraction(e) || l.pace.Wait(ctx) == nil {
		return ctx.Err()
	}
	return errRetryAfter(time.Second)
}

func (l *limiter) join(e *rest.CompiledEndpoint) *requestQueue {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queues) > maxQueues {
		maps.DeleteFunc(l.queues, func(_ string, n *requestQueue) bool {
			maps.DeleteFunc(n.empty, func(_ string, until time.Time) bool { return time.Until(until) < 0 })
			return n.users == 0 && len(n.empty) == 0
		})
	}
	if l.queues[queueKeyOf(e)] == nil {
		l.queues[queueKeyOf(e)] = &requestQueue{inFlight: semaphore.NewWeighted(1), empty: map[string]time.Time{}}
	}
	n := l.queues[queueKeyOf(e)]
	n.users++
	return n
}

func (l *limiter) leave(n *requestQueue) {
	l.mu.Lock()
	defer l.mu.Unlock()
	n.users--
}

func (l *limiter) UnlockBucket(e *rest.CompiledEndpoint, answer *http.Response) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	n := l.queues[queueKeyOf(e)]
	n.users--
	n.inFlight.Release(1)
	if answer == nil {
		return nil
	}
	after := func(header string) time.Time {
		seconds, _ := strconv.ParseFloat(answer.Header.Get(header), 64)
		return time.Now().Add(time.Duration(seconds*float64(time.Second)) + 10*time.Millisecond)
	}
	bucket := cmp.Or(answer.Header.Get("X-RateLimit-Bucket"), l.buckets[e.Endpoint], e.Endpoint.Method+e.Endpoint.Route)
	l.buckets[e.Endpoint] = bucket
	switch limited := answer.StatusCode == http.StatusTooManyRequests; {
	case limited && answer.Header.Get("X-RateLimit-Global") != "":
		l.globalUntil = after("Retry-After")
	case limited:
		n.empty[bucket] = after("Retry-After")
	case answer.Header.Get("X-RateLimit-Remaining") == "0":
		n.empty[bucket] = after("X-RateLimit-Reset-After")
	}
	return nil
}
