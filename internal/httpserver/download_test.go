package httpserver_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/urls"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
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
	file := httpserver.Download{Name: "results.csv", Write: func(out io.Writer) error {
		snapshots.Add(1)
		defer snapshots.Add(-1)
		return Err(io.WriteString(out, strings.Repeat("Ana,Bia\n", 10_000)))
	}}
	reached, released := make(chan struct{}), make(chan struct{})
	var readers sync.WaitGroup
	for range httpserver.MaxAtOnce {
		readers.Go(func() { _ = file.Serve(t.Context(), stalled{httptest.NewRecorder(), reached, released}) })
		<-reached
	}
	Equal(t, snapshots.Load(), 0)
	Refused(t, file.Serve(t.Context(), httptest.NewRecorder()), "downloads_busy")

	close(released)
	readers.Wait()
	answer := httptest.NewRecorder()
	Check(t, file.Serve(t.Context(), answer))
	Equal(t, answer.Body.Len(), 80_000)
}

func TestAVisitorWhoReadsNoExportStopsOnlyTheirOwn(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	s.Record(s.Board("club/ladder", standing.Elo, board.Settings{}), "Ana > Bia")
	handlers := map[string]http.Handler{
		"/c/club/b/ladder" + urls.ResultsFile: web.New(s.App, web.Options{}),
		"/api/v1/communities/club/boards/ladder/results/export": api.New(s.App, api.Options{
			Visitors: httpserver.NewVisitors(s.Clock.Now, 0),
		}),
	}
	for path, info := range handlers {
		get := func(address string, w http.ResponseWriter) {
			r := httptest.NewRequest(http.MethodGet, path, nil)
			r.RemoteAddr = address
			info.ServeHTTP(w, r)
		}
		reached, released := make(chan struct{}), make(chan struct{})
		var readers sync.WaitGroup
		for range httpserver.MaxOfVisitor {
			readers.Go(func() { get("192.0.2.1:1", stalled{httptest.NewRecorder(), reached, released}) })
			<-reached
		}
		own, others := httptest.NewRecorder(), httptest.NewRecorder()
		get("192.0.2.1:1", own)
		get("192.0.2.2:1", others)
		Equal(t, []int{own.Code, others.Code}, []int{http.StatusServiceUnavailable, http.StatusOK})
		close(released)
		readers.Wait()
	}
}
