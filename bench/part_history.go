package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
)

// historyPlayers play all of a long history, over ten years.
const historyPlayers = 1000

// history measures what grows with a board's past: importing it, starting on it, and changing it.
func (b *bench) history(ctx context.Context, d database) error {
	b.row("\na long history on %s\t", d)
	small, err := b.imported(ctx, d, b.Large/10)
	if err != nil {
		return err
	}
	small.remove()
	p, err := b.imported(ctx, d, b.Large)
	if err != nil {
		return err
	}
	s, err := b.open(ctx, p)
	if err != nil {
		return err
	}
	defer s.close()
	s.players, s.communities = historyPlayers, 1
	s.results.Add(int64(b.Large))
	if err := s.top(); err != nil {
		return err
	}
	b.row("from start to the first standings\t%.2f s", time.Since(s.started).Seconds())
	if err := b.addCommunity(ctx, s, 1, historyPlayers); err != nil {
		return err
	}
	for _, later := range []int{b.Large / 100, b.Large - 1} {
		cancel := fmt.Sprintf("/api/v1/results/%d/cancel", b.Large-later)
		err := b.meanwhile(ctx, s, fmt.Sprint("cancelling a result with ", later, " after it"), func() error {
			_, err := s.send(http.MethodPost, cancel, "", http.StatusOK)
			return err
		})
		if err != nil {
			return err
		}
	}
	err = b.meanwhile(ctx, s, fmt.Sprint("importing ", b.Large/10, " through the API"), func() error {
		s.results.Add(int64(b.Large / 10))
		_, err := s.send(http.MethodPost, "/api/v1/communities/c0/imports?board=other", string(matches(b.Large/10)), http.StatusOK)
		return err
	})
	if err != nil {
		return err
	}
	return b.audit(ctx, s)
}

// imported runs the real command on a new database.
func (b *bench) imported(ctx context.Context, d database, rows int) (program, error) {
	file := filepath.Join(b.folder, "history.csv")
	p, err := install(ctx, b.binary, d)
	if err != nil {
		return p, err
	}
	if err := os.WriteFile(file, matches(rows), 0o600); err != nil {
		return p, err
	}
	began, importing := time.Now(), process{p.command(ctx, "import", file, "--community", "c0", "--board", "ladder")}
	if err := importing.Start(); err != nil {
		return p, err
	}
	ended, peak := make(chan error), 0
	go func() { ended <- importing.Wait() }()
	for {
		select {
		case err := <-ended:
			b.row("importing %d results\t%.1f s, %d MiB", rows, time.Since(began).Seconds(), peak)
			return p, err
		case <-time.After(50 * time.Millisecond):
			peak = max(peak, importing.mebibytes("VmHWM"))
		}
	}
}

func matches(rows int) []byte {
	const days = 3650
	chance, file := rand.New(rand.NewPCG(1, 1)), []byte("date,home,away,home_score,away_score\n") //nolint:gosec // the same file every time
	for row := range rows {
		day, home := time.Date(2015, time.January, 1+row*days/rows, 0, 0, 0, 0, time.UTC), row%historyPlayers
		away := (home + 1 + chance.IntN(historyPlayers-1)) % historyPlayers
		file = fmt.Appendf(file, "%s,p%d,p%d,%d,%d\n", day.Format(time.DateOnly), home, away, chance.IntN(5), chance.IntN(5))
	}
	return file
}

// meanwhile times long work in the first community, and what the second's reads and writes meet during it.
func (b *bench) meanwhile(ctx context.Context, s *site, name string, work func() error) error {
	working, done := context.WithCancel(ctx)
	var others errgroup.Group
	var slowest [2]time.Duration
	refused := 0
	for i, request := range []func() error{func() error { return s.lookUp(1, "", nil) }, func() error { return s.settleIn(1) }} {
		others.Go(func() error {
			for ; working.Err() == nil; time.Sleep(20 * time.Millisecond) {
				sent := time.Now()
				if err := request(); i == 1 && errors.Is(err, errBusy) {
					refused++
				} else if err != nil {
					return err
				}
				slowest[i] = max(slowest[i], time.Since(sent))
			}
			return nil
		})
	}
	began := time.Now()
	err := work()
	took := time.Since(began)
	done()
	err = errors.Join(err, others.Wait())
	b.row("%s\t%.2f s; another community's slowest read %d ms, slowest write %d ms, %d writes refused",
		name, took.Seconds(), slowest[0].Milliseconds(), slowest[1].Milliseconds(), refused)
	return err
}
