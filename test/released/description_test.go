package released_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestTheAPIBreaksNoReleasedDescription(t *testing.T) {
	if _, err := exec.LookPath("oasdiff"); err != nil {
		t.Skip("oasdiff is not on the PATH: go install github.com/oasdiff/oasdiff@latest")
	}
	breaks := func(then, now []byte) ([]byte, error) {
		files := []string{filepath.Join(t.TempDir(), "then.json"), filepath.Join(t.TempDir(), "now.json")}
		Check(t, os.WriteFile(files[0], then, 0o600))
		Check(t, os.WriteFile(files[1], now, 0o600))
		return exec.CommandContext(t.Context(), "oasdiff", "breaking", "--fail-on", "ERR", files[0], files[1]).CombinedOutput()
	}
	today := asker(t, Open(t, dbtest.SQLite(t), dbtest.NewClock()).App, "")("/openapi.json", "")
	eachRelease(t, func(t *testing.T, r release) {
		if said, err := breaks(r.description(t), today); err != nil {
			t.Errorf("%v\n%s", err, said)
		}
	})
	renamed := bytes.ReplaceAll(today, []byte(`"position"`), []byte(`"spot"`))
	if said, err := breaks(today, renamed); err == nil || !bytes.Contains(said, []byte("position")) {
		t.Errorf("a renamed field went unnoticed: %s", said)
	}
}
