// Bench builds the real program, starts it on loopback and loads it over HTTP.
// Run it from the repository: go run ./bench
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Players     []int         `default:"5000,100000" help:"The sizes of board to measure."`
	Connections int           `default:"32" help:"How many requests are under way at once."`
	Duration    time.Duration `default:"5s" help:"How long each kind of work runs."`
	Communities int           `default:"1" help:"How many communities, each with such a board, share the load."`
	Postgres    string        `placeholder:"URL" help:"A server to use in place of SQLite. The run makes a schema, and drops it."`
}

func main() {
	var o options
	parsed := kong.Parse(&o, kong.Name("bench"))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o)
	stop()
	parsed.FatalIfErrorf(err)
}

func run(ctx context.Context, o options) error {
	folder, err := os.MkdirTemp("", "placar-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	binary, err := build(ctx, folder)
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores shared with the load; %d connections; %s each\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), o.Connections, o.Duration)
	for _, players := range o.Players {
		if err := measureSize(ctx, o, binary, players); err != nil {
			return fmt.Errorf("%d players: %w", players, err)
		}
	}
	return nil
}

// measureSize gives a size of board its own database and server.
func measureSize(ctx context.Context, o options, binary string, players int) error {
	p, err := install(ctx, binary, o.Postgres)
	if err != nil {
		return err
	}
	defer p.remove()
	s, err := p.serve(ctx)
	if err != nil {
		return err
	}
	defer s.stop()
	empty := s.memory("VmRSS")
	c, err := populate(ctx, p, s, o, players)
	if err != nil {
		return err
	}

	fmt.Printf("\n%d players\n", players)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "work\ta second\tp50 ms\tp99 ms")
	for _, w := range c.workloads() {
		m, err := w.measure(ctx, o)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.1f\t%.1f\n", w.name, m.rate(), m.percentile(50), m.percentile(99))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Printf("server memory: %s empty, %s at most\n", empty, s.memory("VmHWM"))
	return c.audit(ctx, p)
}
