// Bench builds the real program, starts it on loopback and measures it.
// Run it from the repository: go run ./bench
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Parts       []string      `default:"load,batches,alone,history,rankings,games,bulk,scale" enum:"load,batches,alone,history,rankings,games,bulk,scale" help:"What to measure: the load on a usual board, results in batches, work that needs no server, a long history, derived boards and splits, tournaments and queues, work on a whole community, and a very large site."`
	Players     int           `default:"100000" help:"The size of the usual board."`
	Large       int           `default:"1000000" help:"The results of the long history, and the players of the large board."`
	Connections int           `default:"32" help:"How many requests are under way at once."`
	Duration    time.Duration `default:"5s" help:"How long each kind of work runs."`
	Rounds      int           `default:"3" help:"How often the load is repeated. The middle round is shown."`
	Postgres    string        `placeholder:"URL" help:"A server to measure besides SQLite. The run makes schemas, and drops them."`
	Nakama      string        `placeholder:"HOST:PORT" help:"A Nakama on loopback that has loaded bench/ladder.lua, to take turns with."`
	Profiles    string        `placeholder:"FOLDER" type:"existingdir" help:"Where to put a CPU profile of each kind of load."`
}

// A bench is one run.
type bench struct {
	options
	// folder holds the binary, and all files.
	folder, binary string
	out            *tabwriter.Writer
}

func main() {
	var o options
	parsed := kong.Parse(&o, kong.Name("bench"))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o, os.Stdout)
	stop()
	parsed.FatalIfErrorf(err)
}

func run(ctx context.Context, o options, out io.Writer) (err error) {
	b := &bench{options: o, out: tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
	if b.folder, err = os.MkdirTemp("", "placar-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	if b.binary, err = build(ctx, b.folder); err != nil {
		return err
	}
	b.row("%s/%s, %d cores shared with the load; %d connections; %s each",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), o.Connections, o.Duration)
	parts := map[string]func(context.Context) error{
		"load": b.load, "alone": b.withoutServer, "history": b.onEach(b.history), "scale": b.onEach(b.scale),
		"rankings": b.onEach(b.rankings),
		"games":    b.onEach(b.games),
		"batches":  b.onEach(b.batches),
		"bulk":     b.onEach(b.bulk),
	}
	for _, name := range o.Parts {
		if err := parts[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := b.out.Flush(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *bench) row(format string, args ...any) { fmt.Fprintf(b.out, format+"\n", args...) }

// A database is empty for SQLite, or else PostgreSQL's URL.
type database string

func (d database) String() string {
	if d == "" {
		return "SQLite"
	}
	return "PostgreSQL"
}

func (b *bench) databases() []database { return slices.Compact([]database{"", database(b.Postgres)}) }

func (b *bench) onEach(part func(context.Context, database) error) func(context.Context) error {
	return func(ctx context.Context) error {
		for _, d := range b.databases() {
			if err := part(ctx, d); err != nil {
				return fmt.Errorf("on %s: %w", d, err)
			}
			if err := b.out.Flush(); err != nil {
				return fmt.Errorf("on %s: %w", d, err)
			}
		}
		return nil
	}
}
