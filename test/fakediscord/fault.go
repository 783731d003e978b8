package fakediscord

import (
	"net/http"
	"time"
)

// Fault is a way for a request to go wrong.
type Fault struct {
	refusal    *refusal
	applied    bool
	hang, drop bool
	scope      string // of a 429
	retryAfter time.Duration
}

// RateLimited is a 429 of the route's own bucket. Retry-After is rounded up to whole seconds.
func RateLimited(retryAfter time.Duration) Fault { return Fault{scope: "user", retryAfter: retryAfter} }

// SharedRateLimit is a 429 that comes while the bucket still has room.
func SharedRateLimit(retryAfter time.Duration) Fault {
	return Fault{scope: "shared", retryAfter: retryAfter}
}

// GlobalRateLimit is a 429 of the global limit, which names no bucket.
func GlobalRateLimit(retryAfter time.Duration) Fault {
	return Fault{scope: "global", retryAfter: retryAfter}
}

// ServerError answers with the status and changes nothing.
func ServerError(status int) Fault { return Refusal(status, 0) }

// ServerErrorAfterApplying carries the request out and then answers with the status.
func ServerErrorAfterApplying(status int) Fault {
	return Fault{refusal: ServerError(status).refusal, applied: true}
}

// Refusal answers with the status and JSON error code, and changes nothing.
func Refusal(status, code int) Fault {
	return Fault{refusal: refuse(status, code, http.StatusText(status))}
}

// HangAfterApplying carries the request out and never answers.
func HangAfterApplying() Fault { return Fault{applied: true, hang: true} }

// DropAfterApplying carries the request out and closes the connection.
func DropAfterApplying() Fault { return Fault{applied: true, drop: true} }

type order struct {
	left    int
	pattern string
	fault   Fault
}

// Fail makes the next n requests that match the pattern, as in Requests, go wrong.
func (s *Server) Fail(n int, pattern string, fault Fault) {
	s.change(func() { s.orders = append(s.orders, &order{n, pattern, fault}) })
}

// FaultsLeft counts the ordered faults that no request has met yet.
func (s *Server) FaultsLeft() (n int) {
	s.change(func() {
		for _, o := range s.orders {
			n += o.left
		}
	})
	return n
}

// ClearFaults withdraws the faults that are left.
func (s *Server) ClearFaults() { s.change(func() { s.orders = nil }) }

// Down drops the gateway, and every request until Up. The port stays taken, so the address stays the fake's.
func (s *Server) Down() {
	s.change(func() {
		s.down = true
		for _, i := range s.interactions {
			i.excused = true
		}
	})
	s.DropGateway()
}

// Up ends Down.
func (s *Server) Up() { s.change(func() { s.down = false }) }

func (s *Server) takeFault(r *Request, c *call) Fault {
	o := first(s.orders, func(o *order) bool { return o.left > 0 && r.matches(o.pattern) })
	if o == nil {
		return Fault{}
	}
	o.left--
	if i := s.interactions[c.PathValue("interaction_token")+c.PathValue("webhook_token")]; i != nil {
		i.excused = true
	}
	return o.fault
}

func (s *Server) deliver(w http.ResponseWriter, r *http.Request, fault Fault, status int, result any) {
	if fault.hang {
		select {
		case <-r.Context().Done():
		case <-s.closed:
		}
	}
	if fault.hang || fault.drop {
		panic(http.ErrAbortHandler)
	}
	writeJSON(w, status, result)
}
