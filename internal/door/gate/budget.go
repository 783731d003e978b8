package gate

import (
	"io"
	"net/http"
	"sync/atomic"

	"github.com/placar/placar/internal/platform/turn"
)

const (
	// BodyBudget is how many bytes of their bodies the requests under way may
	// have read, before another large one is refused.
	BodyBudget = 128 << 20
	// smallBody is never refused, so that uploads cannot keep results out.
	smallBody = 16 << 10
)

// A budget counts what has arrived, and not what is announced, which costs a sender nothing.
type budget struct{ spent atomic.Int64 }

// meter charges a request's body to the budget, until release is called.
func (b *budget) meter(r *http.Request) (release func()) {
	if r.ContentLength >= 0 && r.ContentLength <= smallBody {
		return func() {}
	}
	body := &meteredBody{ReadCloser: r.Body, budget: b}
	r.Body = body
	return func() { b.spent.Add(-body.read.Load()) }
}

type meteredBody struct {
	io.ReadCloser
	budget *budget
	read   atomic.Int64
}

func (m *meteredBody) Read(p []byte) (int, error) {
	n, err := m.ReadCloser.Read(p)
	if own := m.read.Add(int64(n)); m.budget.spent.Add(int64(n))-own > BodyBudget && own > smallBody {
		return n, turn.ErrBusy
	}
	return n, err
}
