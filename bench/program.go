package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
)

// build gives a copy of the program, as installing it does. Linux maps the linker's own
// file in much larger pieces, which would count some 13 MiB that are never read as memory in use.
func build(ctx context.Context, folder string) (string, error) {
	linked, binary := filepath.Join(folder, "linked"), filepath.Join(folder, "placar")
	command := exec.CommandContext(ctx, "go", "build", "-ldflags", "-s -w", "-o", linked, "github.com/placar/placar/cmd/placar")
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return "", err
	}
	return binary, exec.CommandContext(ctx, "cp", linked, binary).Run()
}

// A program is the binary with an empty database of its own.
type program struct {
	binary, location string
	database         database
	remove           func()
}

func install(ctx context.Context, binary string, d database) (program, error) {
	name, postgres := "bench_"+strings.ToLower(rand.Text()), string(d)
	if postgres == "" {
		file := filepath.Join(filepath.Dir(binary), name+".db")
		return program{binary, file, d, func() { _ = os.Remove(file) }}, nil // or it goes with the folder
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
	return program{binary, location.String(), d, remove}, execute(ctx, postgres, "CREATE SCHEMA "+name)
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
	command.Env = append(os.Environ(), "PLACAR_DB="+p.location, "PLACAR_LANG=en")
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
