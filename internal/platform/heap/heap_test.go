package heap_test

import (
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"

	"github.com/placar/placar/internal/platform/heap"
)

func TestTheLimitFollowsWhatIsInUse(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	ctx, stop := context.WithCancel(t.Context())
	var limiting sync.WaitGroup
	limiting.Go(func() { heap.Limit(ctx) })
	await := func(lowMiB, highMiB int64) {
		t.Helper()
		for range 10_000 {
			if runtime.GC(); debug.SetMemoryLimit(-1)>>20 >= lowMiB && debug.SetMemoryLimit(-1)>>20 <= highMiB {
				return
			}
		}
		t.Fatalf("the limit is %d MiB, want %d to %d", debug.SetMemoryLimit(-1)>>20, lowMiB, highMiB)
	}
	held := make([]byte, 100<<20)
	await(164, 174)
	runtime.KeepAlive(held)
	await(14, 24)
	stop()
	limiting.Wait()
	if limit := debug.SetMemoryLimit(-1); limit != math.MaxInt64 {
		t.Errorf("a limit of %d is left", limit)
	}
}
