package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

func build(ctx context.Context, folder string) (string, error) {
	binary := filepath.Join(folder, "placar")
	command := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/placar/placar/cmd/placar")
	command.Stderr = os.Stderr
	return binary, command.Run()
}

// A program is the binary with an empty database of its own.
type program struct {
	binary, database string
	remove           func()
}

func install(ctx context.Context, binary, postgres string) (program, error) {
	name := "bench_" + strings.ToLower(rand.Text())
	if postgres == "" {
		// The file goes with the binary's folder.
		return program{binary, filepath.Join(filepath.Dir(binary), name+".db"), func() {}}, nil
	}
	location, err := url.Parse(postgres)
	if err != nil {
		return program{}, err
	}
	query := location.Query()
	query.Set("search_path", name)
	location.RawQuery = query.Encode()
	remove := func() {
		if err := execute(context.WithoutCancel(ctx), postgres, "DROP SCHEMA "+name+" CASCADE"); err != nil {
			fmt.Fprintln(os.Stderr, "the schema", name, "is left behind:", err)
		}
	}
	return program{binary, location.String(), remove}, execute(ctx, postgres, "CREATE SCHEMA "+name)
}

func execute(ctx context.Context, postgres, statement string) error {
	conn, err := pgx.Connect(ctx, postgres)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func (p program) command(ctx context.Context, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, p.binary, arguments...) //nolint:gosec // the binary that was just built
	command.Env = append(os.Environ(), "PLACAR_DB="+p.database, "PLACAR_LANG=en")
	return command
}

// output runs a command to its end.
func (p program) output(ctx context.Context, arguments ...string) (string, error) {
	var complaints strings.Builder
	command := p.command(ctx, arguments...)
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("placar %s: %w\n%s", arguments[0], err, &complaints)
	}
	return strings.TrimSpace(string(printed)), nil
}

type server struct {
	url     string
	command *exec.Cmd
}

func (p program) serve(ctx context.Context) (server, error) {
	s := server{command: p.command(ctx, "serve", "--addr", "127.0.0.1:0")}
	s.command.Stderr = os.Stderr
	printed, err := s.command.StdoutPipe()
	if err != nil {
		return s, err
	}
	if err := s.command.Start(); err != nil {
		return s, err
	}
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		s.stop()
		return s, fmt.Errorf("the server printed no address: %w", err)
	}
	s.url = strings.TrimSpace(line[strings.LastIndexByte(line, ' '):])
	return s, nil
}

// stop ignores errors, which only say that the server has gone already.
func (s server) stop() {
	_ = s.command.Process.Signal(os.Interrupt)
	_ = s.command.Wait()
}

// memory reads a line of what Linux knows of the process.
func (s server) memory(line string) string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.command.Process.Pid))
	found := regexp.MustCompile(line + `:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return "unknown"
	}
	kibibytes, _ := strconv.Atoi(string(found[1]))
	return fmt.Sprintf("%d MiB", kibibytes>>10)
}
