// Package released_test holds what each release stored and answered, in a folder
// of testdata that is never changed, and requires that today's program honours it.
package released_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/api"
	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/schema"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// The files of a release.
const (
	databaseFile    = "placar.db.gz"
	backupFile      = "site.backup"
	archiveFile     = "tabletop.archive"
	descriptionFile = "openapi.json.gz"
	answersFile     = "witness.json.gz"
)

// A recordedAnswers is what a release's demo said at one moment.
type recordedAnswers struct {
	At            time.Time
	Key, Password string
	// Answers are by path, and Standings are those of the archive's boards.
	Answers   map[string]json.RawMessage
	Standings []string
}

type release struct {
	folder string
	recordedAnswers
}

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	for _, entry := range Must(os.ReadDir("testdata"))(t) {
		t.Run(entry.Name(), func(t *testing.T) { test(t, loadRelease(t, entry.Name())) })
	}
}

func loadRelease(t *testing.T, name string) release {
	r := release{folder: filepath.Join("testdata", name)}
	Check(t, json.Unmarshal(r.read(t, answersFile), &r.recordedAnswers))
	return r
}

func (r release) read(t *testing.T, name string) []byte {
	content := Must(os.ReadFile(filepath.Join(r.folder, name)))(t)
	if !strings.HasSuffix(name, ".gz") {
		return content
	}
	return Must(io.ReadAll(Must(gzip.NewReader(bytes.NewReader(content)))(t)))(t)
}

func (r release) open(t *testing.T, location string) *Site {
	clock := dbtest.NewClock()
	clock.Advance(r.At.Sub(clock.Now()))
	return Open(t, location, clock)
}

func TestAReleasedDatabaseOpens(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		location := dbtest.SQLite(t)
		Check(t, os.WriteFile(location, r.read(t, databaseFile), 0o600))
		r.requireWhole(t, r.open(t, location))
	})
}

func TestAReleasedBackupRestores(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
			into := db.Options{Location: kind(t), Create: true, Migrations: schema.Migrations}
			Must(backup.Restore(t.Context(), bytes.NewReader(r.read(t, backupFile)), into))(t)
			r.requireWhole(t, r.open(t, into.Location))
		})
	})
}

func TestAReleasedArchiveImports(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
			s := r.open(t, kind(t))
			Must(s.Archives.Import(t.Context(), actor.CommandLine(), bytes.NewReader(r.read(t, archiveFile)), ""))(t)
			Equal(t, r.withoutPositions(standings(t, s.App)), r.withoutPositions(r.Standings))
			undoSome(t, s)
		})
	})
}

func (r release) requireWhole(t *testing.T, s *Site) {
	ask := asker(t, s.App, r.Key)
	for path, then := range r.Answers {
		if lost := missing(r.withoutOrder(t, path, then), r.withoutOrder(t, path, ask(path, ""))); lost != "" {
			t.Errorf("%s no longer answers %s", path, lost)
		}
	}
	ask("/sessions", fmt.Sprintf(`{"name":%q,"password":%q}`, demo.Admin, r.Password))
	if film := ask("/battles/1/gif", ""); !bytes.HasPrefix(film, []byte("GIF89a")) {
		t.Error("a stored battle is no longer drawn")
	}
	undoSome(t, s)
}

// undoSome requires that what a release settled can still be undone exactly.
func undoSome(t *testing.T, s *Site) {
	s.RequireSound()
	for _, settled := range Must(s.Results.List(t.Context(), actor.CommandLine(), "tabletop", result.Filter{}))(t).Items {
		Must(s.Results.Cancel(t.Context(), actor.CommandLine(), result.Decision{Result: settled.ID}))(t)
	}
	s.RequireSound()
}

func standings(t *testing.T, a *app.App) (rows []string) {
	for _, b := range Must(a.Boards.List(t.Context(), actor.CommandLine(), "tabletop"))(t) {
		for _, row := range Must(a.Boards.Standings(t.Context(), actor.CommandLine(), b.Ref(), board.Query{}))(t).Rows {
			rows = append(rows, fmt.Sprintf("%s %d %s %.3f", b.Slug, row.Position, row.Player.Name, row.Value))
		}
	}
	return rows
}

// asker gives a function that gets a path of the API, or posts a body to it.
func asker(t *testing.T, a *app.App, key string) func(path, body string) []byte {
	handler := api.New(a, api.Options{Visitors: httpserver.NewVisitors(a.DB.Now, 0), Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	return func(path, body string) []byte {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, api.Prefix+path, strings.NewReader(body))
		if body == "" {
			request.Method = http.MethodGet
		}
		if body == "" && key != "" {
			request.Header.Set("Authorization", "Bearer "+key)
		}
		if strings.HasPrefix(path, "/me/") {
			request.Header.Set("Placar-Player", demo.Player)
		}
		answer := httptest.NewRecorder()
		if handler.ServeHTTP(answer, request); answer.Code >= http.StatusMultipleChoices {
			t.Errorf("%s: %d %s", path, answer.Code, answer.Body)
		}
		return answer.Body.Bytes()
	}
}
