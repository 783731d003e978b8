package cli_test

import (
	"errors"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

var smallDisk = flag.String("small-disk", "", "a folder on a file system of some 32 MB, which TestAFullDisk fills")

func TestAFullDisk(t *testing.T) {
	if *smallDisk == "" {
		t.Skip("give -small-disk a folder")
	}
	folder := Must(os.MkdirTemp(*smallDisk, ""))(t) //nolint:usetesting // t.TempDir is on another disk
	t.Cleanup(func() { Check(t, os.RemoveAll(folder)) })
	c, ballast := foundClub(t, filepath.Join(folder, "placar.db")), filepath.Join(folder, "ballast")
	c.start(startKillableServers(t, 1, c.database))
	c.requireSurvivesBadDisk("database_full", func() {
		if err := os.WriteFile(ballast, make([]byte, 64<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("the disk did not fill: %v", err)
		}
	}, func() { Check(t, os.Remove(ballast)) })
}

// A limit on the size of files fails writes part of the way, as a full disk does, and needs no mount.
func TestADiskThatRefusesWrites(t *testing.T) {
	c := foundClub(t, dbtest.SQLite(t))
	c.start(startKillableServers(t, 1, c.database))
	limit := func(size uint64) {
		Check(t, unix.Prlimit(c.servers[0].process.Process.Pid, unix.RLIMIT_FSIZE,
			&unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
	}
	c.requireSurvivesBadDisk("database_disk_failed", func() {
		limit(uint64(Must(os.Stat(c.database+"-wal"))(t).Size()) / 2)
	}, func() { limit(unix.RLIM_INFINITY) })
}

// requireSurvivesBadDisk requires that while the disk is bad, writes are refused by a code and pages
// still read, and that the same server takes up the work once it is mended.
func (c *crowd) requireSurvivesBadDisk(code string, spoil, mend func()) {
	c.t.Helper()
	for range 3 {
		c.await(30)
		refused := c.unavailable.Load()
		spoil()
		eventually(c.t, "refusals", func() bool { return c.unavailable.Load() > refused+clients })
		status, _, err := exchange("GET", c.servers[0].site()+"/c/club/b/chess", "")
		if said := *c.lastRefusal.Load(); status != http.StatusOK || !strings.Contains(said, `"`+code+`"`) {
			c.t.Errorf("a page answered %d %v, and a write %s", status, err, said)
		}
		mend()
	}
	c.await(30)
	c.verify()
}
