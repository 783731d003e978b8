package cli_test

import (
	"cmp"
	"flag"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"sync"
	"testing"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// A relay stands between servers and PostgreSQL, and can go down as that would.
type relay struct {
	mu   sync.Mutex
	down bool
	open map[net.Conn]bool
}

// relayTo gives a database's URL by way of a relay.
func relayTo(t *testing.T, database string) (*relay, string) {
	t.Helper()
	r, location := &relay{open: map[net.Conn]bool{}}, Must(url.Parse(database))(t)
	listener, target := Must(net.Listen("tcp", "127.0.0.1:0"))(t), net.JoinHostPort(location.Hostname(),
		cmp.Or(location.Port(), "5432"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go r.forward(conn, target)
		}
	}()
	location.Host = listener.Addr().String()
	return r, location.String()
}

func (r *relay) forward(server net.Conn, target string) {
	defer server.Close()
	r.mu.Lock()
	down := r.down
	r.open[server] = true
	r.mu.Unlock()
	if down {
		return
	}
	postgres, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	go func() {
		defer postgres.Close()
		_, _ = io.Copy(postgres, server) // until either end goes
	}()
	_, _ = io.Copy(server, postgres)
}

// setDown also cuts every connection, whatever it is in the middle of.
func (r *relay) setDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for conn := range r.open {
		conn.Close()
	}
	r.down, r.open = down, map[net.Conn]bool{}
}

var restart = flag.String("restart", "",
	"a shell command that restarts the PostgreSQL of PLACAR_TEST_POSTGRES, for TestARealRestart")

func TestARealRestart(t *testing.T) {
	if *restart == "" {
		t.Skip("give -restart a command")
	}
	c := foundClub(t, dbtest.Postgres(t))
	c.start(startKillableServers(t, 3, c.database))
	for range *kills {
		c.await(100)
		if said, err := exec.CommandContext(t.Context(), "sh", "-c", *restart).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
	}
	c.await(100)
	c.verify()
}

func TestServersOutliveTheirPostgreSQL(t *testing.T) {
	c := foundClub(t, dbtest.Postgres(t))
	link, relayed := relayTo(t, c.database)
	c.start(startKillableServers(t, 2, relayed))
	for range 3 {
		c.await(30)
		refused := c.unavailable.Load()
		link.setDown(true)
		eventually(t, "refusals", func() bool { return c.unavailable.Load() > refused+clients })
		for _, path := range []string{"/c/club/b/chess", "/api/v1" + onChess + "/standings"} {
			status, said, err := exchange("GET", c.servers[0].site()+path, "")
			if status != http.StatusServiceUnavailable {
				t.Errorf("without its database, %s answered %d %s %v", path, status, said, err)
			}
		}
		link.setDown(false)
	}
	c.await(30)
	c.verify()
}
