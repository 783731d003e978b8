package limiter

import (
	"context"
	"sync"
)

// Shares say how much of a pool there is, and how much one owner may hold.
type Shares struct {
	Total int
	// Visitor is for each address, and for each player. Keep it under Community,
	// so that one visitor cannot use up a community's share either.
	Visitor   int
	Community int
}

func (s Shares) of(o owner) int {
	switch o.kind {
	case address, player:
		return s.Visitor
	case community:
		return s.Community
	default:
		return s.Total
	}
}

// A Pool counts something that all callers share, and refuses at once past a share.
type Pool struct {
	shares Shares

	mu   sync.Mutex
	held map[owner]int
}

// NewPool makes an unused pool.
func NewPool(shares Shares) *Pool { return &Pool{shares: shares, held: map[owner]int{}} }

// Take takes an amount for the context's caller until release is called, if each of its shares has room.
func (p *Pool) Take(ctx context.Context, amount int) (release func(), ok bool) {
	owners := ownersOf(ctx)
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, o := range owners {
		if p.held[o]+amount > p.shares.of(o) {
			return nil, false
		}
	}
	for _, o := range owners {
		p.held[o] += amount
	}
	return func() { p.release(owners, amount) }, true
}

func (p *Pool) release(owners []owner, amount int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, o := range owners {
		if p.held[o] -= amount; p.held[o] == 0 {
			delete(p.held, o)
		}
	}
}

// Held is how much is taken in all.
func (p *Pool) Held() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.held[owner{kind: everyone}]
}
