package limits

import (
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
)

func TestReadsUnderWay(t *testing.T) {
	s := counting(t)
	var reading sync.WaitGroup
	release := make(chan struct{})
	for range 1024 {
		reading.Go(func() {
			if _, err := db.Read(t.Context(), s.DB, func(*db.Tx) (struct{}, error) { return <-release, nil }); err != nil {
				t.Error(err)
			}
		})
	}
	for reads, _ := s.DB.UnderWay(); reads < 1024 && !t.Failed(); reads, _ = s.DB.UnderWay() {
		time.Sleep(time.Millisecond)
	}
	refusal := s.DB.Ping(t.Context())
	close(release)
	reading.Wait()
	Refused(t, refusal, "database_busy")
	Check(t, s.DB.Ping(t.Context()))
}
