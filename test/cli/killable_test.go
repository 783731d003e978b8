package cli_test

import (
	"bufio"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/placar/placar/test/apptest"
)

// A killableServer is a server that is killed, and started again on the same database.
type killableServer struct {
	t        *testing.T
	database string
	process  *exec.Cmd
	// address changes with each start, while clients read it.
	address atomic.Pointer[string]
}

func startKillableServers(t *testing.T, count int, database string) (servers []*killableServer) {
	t.Helper()
	for range count {
		m := &killableServer{t: t, database: database}
		t.Cleanup(m.kill)
		m.restart()
		servers = append(servers, m)
	}
	return servers
}

func (m *killableServer) site() string { return *m.address.Load() }

func (m *killableServer) api() string { return m.site() + "/api/v1" }

func (m *killableServer) kill() {
	if m.process != nil {
		Check(m.t, m.process.Process.Kill())
		_ = m.process.Wait() // it says only that it was killed
		m.process = nil
	}
}

// spawn starts a server in place of the last, and does not wait for it to listen.
func (m *killableServer) spawn() *bufio.Reader {
	m.kill()
	process := exec.Command("placar", "serve", "--addr", "127.0.0.1:0", "--address-rate", "0", "--db", m.database)
	process.Stderr = m.t.Output()
	lines := bufio.NewReader(Must(process.StdoutPipe())(m.t))
	Check(m.t, process.Start())
	m.process = process
	return lines
}

func (m *killableServer) restart() {
	words := strings.Fields(Must(m.spawn().ReadString('\n'))(m.t))
	m.address.Store(&words[len(words)-1])
}

// eventually waits for what a working program is sure to do, however slow the machine.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if t.Failed() || time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
