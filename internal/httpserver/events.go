package httpserver

import (
	"io"
	"net/http"
	"time"
)

// EventStreamType is the media type of server-sent events.
const EventStreamType = "text/event-stream"

// KeepAlive is how long a stream may be silent. Proxies drop a connection after a minute.
const KeepAlive = 25 * time.Second

const eventTimeout = 10 * time.Second

// StartEvents sets the headers of a stream of events.
func StartEvents(w http.ResponseWriter) {
	w.Header().Set("Content-Type", EventStreamType)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back
}

// SendEvent reports whether the reader is still there.
func SendEvent(w http.ResponseWriter, event string) bool {
	controller := http.NewResponseController(w)
	_ = controller.SetWriteDeadline(time.Now().Add(KeepAlive + eventTimeout)) // a writer without deadlines needs none moved
	_, err := io.WriteString(w, event+"\n\n")
	return err == nil && controller.Flush() == nil
}
