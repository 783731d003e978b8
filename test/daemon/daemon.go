// Package daemon runs real servers, such as Postfix and PgBouncer, on loopback for the length of a test.
package daemon

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// Find gives the path of a program, or skips the test.
func Find(tb testing.TB, name string) string {
	tb.Helper()
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	tb.Skipf("install %s to run this test", name)
	return ""
}

// Folder makes a temporary folder that a server can still read once it has dropped root.
func Folder(tb testing.TB) string {
	tb.Helper()
	folder, err := os.MkdirTemp("", "placar-test-") //nolint:usetesting // only its owner can enter a TempDir
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(folder) })
	if err := os.Chmod(folder, 0o755); err != nil { //nolint:gosec // see above
		tb.Fatal(err)
	}
	return folder
}

// Write writes a file that any user can read.
func Write(tb testing.TB, path, content string) {
	tb.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil { //nolint:gosec // a test's configuration
		tb.Fatal(err)
	}
}

// FreePort gives a port of 127.0.0.1 that nothing listens on.
func FreePort(tb testing.TB) string {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// Start runs a server until the test ends, and waits until it listens on a port. A failed test shows its output.
func Start(tb testing.TB, port string, server *exec.Cmd) {
	tb.Helper()
	var output bytes.Buffer
	server.Stdout, server.Stderr, server.WaitDelay = &output, &output, time.Second
	if err := server.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait() // it reports the signal
		if tb.Failed() {
			tb.Logf("%s said:\n%s", server.Path, &output)
		}
	})
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if conn, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			_ = conn.Close()
			return
		}
	}
	tb.Fatalf("%s does not listen on port %s", server.Path, port)
}
