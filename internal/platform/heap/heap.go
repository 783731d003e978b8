// Package heap keeps the program's memory close to what it uses.
package heap

import (
	"context"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// spare is room for the runtime's own tables, and for garbage while little is in use.
const spare = 14 << 20

// Limit holds the heap to one and a half times what is in use, until the context ends. By default it grows
// to twice that, and further in a burst, which GOGC does not prevent. GOGC and GOMEMLIMIT turn this off.
func Limit(ctx context.Context) {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(math.MaxInt64)
	for {
		select {
		case <-ctx.Done():
			return
		case <-nextCollection():
			setLimit()
		}
	}
}

// nextCollection is closed once the garbage collector has run.
func nextCollection() <-chan struct{} {
	collected := make(chan struct{})
	runtime.AddCleanup(new(*byte), func(c chan struct{}) { close(c) }, collected)
	return collected
}

func setLimit() {
	live := read("/gc/heap/live:bytes")
	limit := (live+read("/memory/classes/heap/stacks:bytes"))*3/2 + spare
	debug.SetMemoryLimit(limit)
	// Gaps in the heap count toward the limit. If they left no room for garbage, the collector would never rest.
	if lacking := live*5/4 - read("/gc/heap/goal:bytes"); lacking > 0 {
		debug.SetMemoryLimit(limit + lacking)
	}
}

func read(metric string) int64 {
	samples := []metrics.Sample{{Name: metric}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}
