package live

import (
	"strconv"
	"testing"
)

func TestAServerHoldsUpTo5000Streams(t *testing.T) {
	s := NewStreams()
	for n := 1; n <= 5001; n++ {
		if s.enter(strconv.Itoa(n)) != (n <= 5000) {
			t.Fatalf("stream %d", n)
		}
	}
	if s.leave("1"); !s.enter("5001") {
		t.Error("a stream that ended made no room")
	}
}
