package httpserver

import (
	"context"
	"io"
	"net/http"

	"github.com/placar/placar/internal/platform/limiter"
)

// How many bytes of their bodies the requests under way may have read.
const (
	BodyBudget = 192 << 20
	// BodyBudgetOfVisitor has room for the largest upload.
	BodyBudgetOfVisitor   = 64 << 20
	BodyBudgetOfCommunity = 128 << 20

	// smallBody is never refused, so that uploads cannot keep results out.
	smallBody = 16 << 10
	// bodyStep is how much of the budget a larger one takes at a time.
	bodyStep = 64 << 10
)

func newBodyBudget() *limiter.Pool {
	return limiter.NewPool(limiter.Shares{Total: BodyBudget, Visitor: BodyBudgetOfVisitor, Community: BodyBudgetOfCommunity})
}

// meter charges a request's body to a budget, until release is called. It counts
// what has arrived, and not what is announced, which costs a sender nothing.
func meter(r *http.Request, budget *limiter.Pool) (release func()) {
	if r.ContentLength >= 0 && r.ContentLength <= smallBody {
		return func() {}
	}
	body := &meteredBody{ReadCloser: r.Body, budget: budget, caller: r.Context(), allowed: smallBody}
	r.Body = body
	return func() {
		for _, release := range body.releases {
			release()
		}
	}
}

type meteredBody struct {
	io.ReadCloser
	budget *limiter.Pool
	caller context.Context //nolint:containedctx // Read takes none
	// allowed is how many more bytes may be read for what has been taken.
	allowed  int
	releases []func()
}

func (m *meteredBody) Read(p []byte) (int, error) {
	n, err := m.ReadCloser.Read(p)
	for m.allowed -= n; m.allowed < 0; m.allowed += bodyStep {
		release, ok := m.budget.Take(m.caller, bodyStep)
		if !ok {
			return n, limiter.ErrBusy
		}
		m.releases = append(m.releases, release)
	}
	return n, err
}
