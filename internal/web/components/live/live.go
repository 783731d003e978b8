// Package live tells open pages, by server-sent events, when what they show has changed.
package live

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"net/http"
	"time"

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

const (
	// keepAlive is shorter than the minute after which proxies drop a silent connection.
	keepAlive    = 25 * time.Second
	writeTimeout = 10 * time.Second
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

	header := v.Writer.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	if v.Request.Method != http.MethodHead {
		stream(v, watch, int64(after), maySee)
	}
	return nil
}

func stream(v *request.Visit, watch Watch, seen int64, maySee func() error) {
	ctx, cancel := httpserver.UntilShutdown(v.Context())
	defer cancel()
	for event := ": open"; ctx.Err() == nil && send(v.Writer, event); {
		event = ": still here"
		wait, stop := context.WithTimeout(ctx, keepAlive)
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

// send reports whether the visitor is still there.
func send(w http.ResponseWriter, event string) bool {
	controller := http.NewResponseController(w)
	_ = controller.SetWriteDeadline(time.Now().Add(keepAlive + writeTimeout)) // a writer without deadlines needs none moved
	_, err := io.WriteString(w, event+"\n\n")
	return err == nil && controller.Flush() == nil
}

// MaySeeCommunity is Serve's maySee for a stream of the community in the route's pattern.
func MaySeeCommunity(v *request.Visit) func() error {
	return func() error {
		_, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.See)
		return err
	}
}
