package boards

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/placar/placar/internal/door/gate"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/fault"
)

// The limits of live pages. One that is refused still reads, and tries again later.
const (
	MaxStreams           = 5000
	MaxStreamsPerAddress = 200 // a tournament's hall shares one
)

const (
	// keepAlive is shorter than the minute after which proxies drop a silent connection.
	keepAlive = 25 * time.Second
	// streamLife ends a stream so that the browser, connecting again, is authorised again.
	streamLife    = 10 * time.Minute
	writePatience = 10 * time.Second
)

func eventsPath(b board.View) string {
	return link.Board(b.Ref()) + "/events?after=" + strconv.FormatInt(b.Version, 10)
}

// streams tells open pages when their board has changed.
type streams struct {
	mu        sync.Mutex
	total     int
	byAddress map[string]int
}

func newStreams() *streams { return &streams{byAddress: map[string]int{}} }

func (s *streams) serve(v *visit.Visit) error {
	b, err := v.App.Boards.Get(v.Context(), v.Actor, v.Board(), community.See)
	after, afterErr := v.Query().Int("after", int(b.Version), 0, math.MaxInt)
	if err := cmp.Or(err, afterErr); err != nil {
		return err
	}
	address := gate.ClientAddress(v.Request)
	if !s.enter(address) {
		return fault.Throttled("too_many_streams")
	}
	defer s.leave(address)

	header := v.Writer.Header()
	header.Set("Content-Type", "text/event-stream")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	if v.Request.Method != http.MethodHead {
		stream(v, b, int64(after))
	}
	return nil
}

func stream(v *visit.Visit, b board.View, seen int64) {
	ctx, cancel := context.WithTimeout(v.Context(), streamLife)
	defer cancel()
	for event := ": open"; ctx.Err() == nil && send(v.Writer, event); {
		event = ": still here"
		wait, stop := context.WithTimeout(ctx, keepAlive)
		for seen = range v.App.Boards.Watch(wait, b, seen) {
			event = fmt.Sprint("data: ", seen)
			break
		}
		stop()
	}
}

// send reports whether the visitor is still there.
func send(w http.ResponseWriter, event string) bool {
	controller := http.NewResponseController(w)
	_ = controller.SetWriteDeadline(time.Now().Add(keepAlive + writePatience)) // a writer without deadlines needs none moved
	_, err := io.WriteString(w, event+"\n\n")
	return err == nil && controller.Flush() == nil
}

func (s *streams) enter(address string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total >= MaxStreams || s.byAddress[address] >= MaxStreamsPerAddress {
		return false
	}
	s.total++
	s.byAddress[address]++
	return true
}

func (s *streams) leave(address string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.total--
	if s.byAddress[address]--; s.byAddress[address] == 0 {
		delete(s.byAddress, address)
	}
}
