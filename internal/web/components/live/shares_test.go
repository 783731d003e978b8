package live

import (
	"strconv"
	"testing"

	"github.com/placar/placar/internal/platform/limiter"
)

func TestAServerHoldsUpTo5000StreamsAndACommunity4000(t *testing.T) {
	s, held := NewStreams(), map[string]int{}
	for _, community := range []string{"first", "second"} {
		for n := range MaxStreams {
			caller := limiter.Caller{Address: strconv.Itoa(n), Community: community}
			if _, ok := s.open.Take(limiter.WithCaller(t.Context(), caller), 1); ok {
				held[community]++
			}
		}
	}
	if held["first"] != 4000 || held["second"] != 1000 {
		t.Error(held)
	}
}
