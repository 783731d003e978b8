package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A server is the program, serving.
type server struct {
	process
	database         database
	address, metrics string
	started          time.Time
}

func (p program) serve(ctx context.Context) (s server, err error) {
	// A backup at the start would take a core from the first measurements.
	s.process = process{p.command(ctx, "serve", "--addr", "127.0.0.1:0", "--metrics-addr", "127.0.0.1:0",
		"--address-rate", "0", "--backup-every", "0")}
	printed, err := s.StdoutPipe()
	if s.Stderr, s.database, s.started = s.Stdout, p.database, time.Now(); err != nil {
		return s, err
	}
	if err := s.Start(); err != nil {
		return s, err
	}
	// It prints its address first, and logs that of its metrics last.
	lines, origin := bufio.NewReader(printed), regexp.MustCompile(`http://[\d.:]+`)
	for said := ""; s.metrics == ""; {
		line, err := lines.ReadString('\n')
		if said += line; err != nil {
			s.stop()
			return s, fmt.Errorf("the server did not start: %s", said)
		}
		if s.address = cmp.Or(s.address, origin.FindString(line)); strings.Contains(line, "/metrics") {
			s.metrics = origin.FindString(line)
		}
	}
	go lines.WriteTo(os.Stderr) //nolint:errcheck // it ends with the server
	return s, nil
}

// stop ignores errors, which only say that the server has gone already.
func (s *server) stop() {
	_ = s.Process.Signal(os.Interrupt)
	_ = s.Wait()
}

func (s *server) profile(folder, name string, lasting time.Duration) error {
	profile, err := newClient(s.metrics).
		send(http.MethodGet, fmt.Sprintf("/debug/pprof/profile?seconds=%.0f", lasting.Seconds()), "", http.StatusOK)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, fmt.Sprint(s.database, " ", name, ".pprof")), profile, 0o600)
}

// processor is how long the server has computed for. It is zero for none, and off Linux.
func (s *server) processor() time.Duration {
	if s == nil {
		return 0
	}
	const user, system, tick = 13, 14, 10 * time.Millisecond // see proc_pid_stat(5)
	fields := strings.Fields(s.read("stat"))
	if len(fields) <= system {
		return 0
	}
	var ticks [2]time.Duration
	_, _ = fmt.Sscan(fields[user]+" "+fields[system], &ticks[0], &ticks[1])
	return (ticks[0] + ticks[1]) * tick
}

// A process is one of which Linux can tell more.
type process struct{ *exec.Cmd }

func (p process) read(file string) string {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.Process.Pid, file))
	return string(content)
}

// mebibytes reads a line of its status, or gives zero.
func (p process) mebibytes(line string) int {
	var kibibytes int
	_, rest, _ := strings.Cut(p.read("status"), line+":")
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes >> 10
}
