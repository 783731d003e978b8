package limiter_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/placar/placar/internal/platform/limiter"
)

// A ticket is one call in a line. Both fields are nil while it waits.
type ticket struct {
	leave func()
	err   error
}

func join(ctx context.Context, line *limiter.Queue, caller limiter.Caller) *ticket {
	t := &ticket{}
	go func() { t.leave, t.err = line.Enter(limiter.WithCaller(ctx, caller)) }()
	synctest.Wait()
	return t
}

func (t *ticket) end() {
	t.leave()
	synctest.Wait()
}

func TestAQueueRefusesPastItsSizeAndItsTimeoutAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line := limiter.NewQueue(1)
		var tickets []*ticket
		for range limiter.MaxInLine + 1 {
			tickets = append(tickets, join(t.Context(), line, limiter.Caller{}))
		}
		if past := tickets[limiter.MaxInLine]; !errors.Is(past.err, limiter.ErrBusy) {
			t.Fatalf("the one past the room got %v", past.err)
		}
		tickets[0].end()
		time.Sleep(limiter.Timeout)
		synctest.Wait()
		for _, waiting := range tickets[2:] {
			if !errors.Is(waiting.err, limiter.ErrBusy) {
				t.Fatalf("one left waiting got %v", waiting.err)
			}
		}
		tickets[1].end()
		join(t.Context(), line, limiter.Caller{}).end()
	})
}

// crowds make many calls that have only one thing in common.
var crowds = map[string]func(n int) limiter.Caller{
	"address":   func(n int) limiter.Caller { return limiter.Caller{Address: "a", Player: fmt.Sprint(n)} },
	"player":    func(n int) limiter.Caller { return limiter.Caller{Address: fmt.Sprint(n), Player: "p"} },
	"community": func(n int) limiter.Caller { return limiter.Caller{Address: fmt.Sprint(n), Community: "c"} },
}

var other = limiter.Caller{Address: "other", Player: "other", Community: "other"}

func TestNoOwnerKeepsAnotherWaitingInALine(t *testing.T) {
	for name, crowd := range crowds {
		for atOnce := 1; atOnce <= 2; atOnce++ {
			synctest.Test(t, func(t *testing.T) {
				line := limiter.NewQueue(atOnce)
				first := join(t.Context(), line, crowd(0))
				for n := range 2 * limiter.MaxInLine {
					join(t.Context(), line, crowd(1+n))
				}
				theirs := join(t.Context(), line, other)
				if atOnce == 1 {
					first.end()
				}
				if theirs.leave == nil {
					t.Errorf("with %d at once, one %s kept another out: %v", atOnce, name, theirs.err)
				}
			})
		}
	}
}

func TestNoOwnerUsesUpAPool(t *testing.T) {
	for name, crowd := range crowds {
		pool := limiter.NewPool(limiter.Shares{Total: 8, Visitor: 2, Community: 4})
		var releases []func()
		for n := range 8 {
			if release, ok := pool.Take(limiter.WithCaller(t.Context(), crowd(n)), 1); ok {
				releases = append(releases, release)
			}
		}
		want := map[string]int{"address": 2, "player": 2, "community": 4}[name]
		if _, ok := pool.Take(limiter.WithCaller(t.Context(), other), 2); !ok || len(releases) != want {
			t.Errorf("one %s took %d, and another got in: %t", name, len(releases), ok)
		}
		releases[0]()
		if _, ok := pool.Take(limiter.WithCaller(t.Context(), crowd(0)), 1); !ok || pool.Held() != want+2 {
			t.Errorf("one %s got its share back: %t, and %d are held", name, ok, pool.Held())
		}
	}
}
