package released_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/demo"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/pagination"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

var pin = flag.String("pin", "", "the name of a new folder of testdata, in which to pin today's formats")

// TestPinning runs without the flag too, so that it works on the day of a release.
func TestPinning(t *testing.T) {
	r := release{folder: t.TempDir()}
	if *pin != "" {
		r.folder = filepath.Join("testdata", *pin)
		Check(t, os.Mkdir(r.folder, 0o750))
	}
	location := dbtest.SQLite(t)
	made := Must(demo.Open(t.Context(), location))(t)
	r.recordedAnswers = recordedAnswers{At: made.DB.Now(), Key: made.Key, Password: made.Password, Answers: map[string]json.RawMessage{}}
	Check(t, made.Close())
	r.write(t, databaseFile, Must(os.ReadFile(location))(t))

	s := r.open(t, location)
	var site, community bytes.Buffer
	Must(backup.Take(t.Context(), s.DB, &site))(t)
	Check(t, s.Archives.Export(t.Context(), actor.CommandLine(), "tabletop", &community))
	ask := asker(t, s.App, r.Key)
	for _, path := range recordedPaths(t, s) {
		r.Answers[path] = ask(path, "")
	}
	r.Standings = standings(t, s.App)
	r.write(t, backupFile, site.Bytes())
	r.write(t, archiveFile, community.Bytes())
	r.write(t, descriptionFile, ask("/openapi.json", ""))
	r.write(t, answersFile, Must(json.Marshal(r.recordedAnswers))(t))
}

// recordedPaths lists paths that between them show some of every feature's rows.
func recordedPaths(t *testing.T, s *Site) []string {
	paths := strings.Fields(`/site /communities /ranks /ranks/richest /market /battles /battles/1 /battles/2 /orders /keys
		/me/xp /me/invites
		/players/priya /players/priya/collection /players/priya/statement /players/priya/tables
		/players/priya/journey /players/priya/album /players/priya/cups /players/priya/teams /players/priya/daily-run
		/daily-run/standings`)
	for _, slug := range []string{"tabletop", "resenha"} {
		for part := range strings.FieldsSeq("members boards results results?status=pending results?status=cancelled economy " +
			"wallets shop auctions imports webhooks tournaments queues matches") {
			paths = append(paths, fmt.Sprintf("/communities/%s/%s", slug, part))
		}
		for _, b := range Must(s.Boards.List(t.Context(), actor.CommandLine(), slug))(t) {
			paths = append(paths, fmt.Sprintf("/communities/%s/boards/%s/standings", slug, b.Slug))
			if b.SplitBy != "" {
				paths = append(paths, fmt.Sprintf("/communities/%s/boards/%s/splits", slug, b.Slug))
			}
		}
		for _, held := range Must(s.Tournaments.List(t.Context(), actor.CommandLine(), slug, pagination.Request{}))(t).Items {
			paths = append(paths, fmt.Sprintf("/communities/%s/tournaments/%s", slug, held.Slug))
		}
	}
	return paths
}

func (r release) write(t *testing.T, name string, content []byte) {
	if strings.HasSuffix(name, ".gz") {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		Must(packer.Write(content))(t)
		Check(t, packer.Close())
		content = packed.Bytes()
	}
	Check(t, os.WriteFile(filepath.Join(r.folder, name), content, 0o600))
}
