// Package live tells open pages, by server-sent events, when what they show has changed.
package live

import (
	"context"
	"fmt"
	"iter"
	"math"
	"net/http"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/web/request"
)

// The limits of live pages. One that is refused still reads, and tries again later.
const (
	MaxStreams             = 5000
	MaxStreamsPerCommunity = 4000
	MaxStreamsPerVisitor   = 200 // a tournament's hall shares one address
)

// A Watch yields each version later than the one seen, until ctx ends.
type Watch func(ctx context.Context, seen int64) iter.Seq[int64]

// Streams counts those of one kind of page.
type Streams struct{ open *limiter.Pool }

// NewStreams starts with none.
func NewStreams() *Streams {
	shares := limiter.Shares{Total: MaxStreams, Visitor: MaxStreamsPerVisitor, Community: MaxStreamsPerCommunity}
	return &Streams{limiter.NewPool(shares)}
}

// Serve sends each version after the one in the query's "after", or else after the present one. Before
// each event it identifies the visitor again, and ends the stream if maySee refuses them.
func (s *Streams) Serve(v *request.Visit, present int64, watch Watch, maySee func() error) error {
	after, err := v.Query().Int("after", int(present), 0, math.MaxInt)
	if err != nil {
		return err
	}
	release, ok := s.open.Take(v.Context(), 1)
	if !ok {
		return apperr.Throttled("too_many_streams")
	}
	defer release()

	httpserver.StartEvents(v.Writer)
	if v.Request.Method != http.MethodHead {
		stream(v, watch, int64(after), maySee)
	}
	return nil
}

func stream(v *request.Visit, watch Watch, seen int64, maySee func() error) {
	ctx, cancel := httpserver.UntilShutdown(v.Context())
	defer cancel()
	for event := ": open"; ctx.Err() == nil && httpserver.SendEvent(v.Writer, event); {
		event = ": still here"
		wait, stop := context.WithTimeout(ctx, httpserver.KeepAlive)
		for seen = range watch(wait, seen) {
			event = fmt.Sprint("data: ", seen)
			break
		}
		stop()
		if v.Identify() != nil || maySee() != nil {
			return
		}
	}
}

// MaySeeCommunity is Serve's maySee for a stream of the community in the route's pattern.
func MaySeeCommunity(v *request.Visit) func() error {
	return func() error {
		_, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See)
		return err
	}
}
