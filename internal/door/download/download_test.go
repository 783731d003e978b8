package download_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/door/download"
	. "github.com/placar/placar/test/apptest"
)

// A stalled reader takes nothing until it is released.
type stalled struct {
	http.ResponseWriter
	reached, released chan struct{}
}

func (s stalled) Write([]byte) (int, error) {
	s.reached <- struct{}{}
	<-s.released
	return 0, io.ErrClosedPipe
}

func TestStalledReadersHoldNoSnapshotAndAreFew(t *testing.T) {
	var snapshots atomic.Int64
	file := download.File{Name: "results.csv", Write: func(out io.Writer) error {
		snapshots.Add(1)
		defer snapshots.Add(-1)
		return Err(io.WriteString(out, strings.Repeat("Ana,Bia\n", 10_000)))
	}}
	reached, released := make(chan struct{}), make(chan struct{})
	var readers sync.WaitGroup
	for range download.MaxAtOnce {
		readers.Go(func() { _ = file.Serve(stalled{httptest.NewRecorder(), reached, released}) })
		<-reached
	}
	Equal(t, snapshots.Load(), 0)
	Refused(t, file.Serve(httptest.NewRecorder()), "downloads_busy")

	close(released)
	readers.Wait()
	answer := httptest.NewRecorder()
	Check(t, file.Serve(answer))
	Equal(t, answer.Body.Len(), 80_000)
}
