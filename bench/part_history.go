package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

// historyPlayers play all of a long history, over the last ten years.
const historyPlayers = 1000

// history measures what grows with a board's past: importing it, starting on it, and changing it.
func (b *bench) history(ctx context.Context, d database) error {
	b.row("\na long history on %s\t", d)
	small, err := b.imported(ctx, d, b.Large/10)
	if err != nil {
		return err
	}
	if err := b.deletion(ctx, small); err != nil {
		return err
	}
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
	if err := s.launch("c0"); err != nil {
		return err
	}
	if err := b.weekTop(s); err != nil {
		return err
	}
	for _, work := range b.longWork(s) {
		if err := b.meanwhile(ctx, s, work.name, work.run); err != nil {
			return fmt.Errorf("%s: %w", work.name, err)
		}
	}
	return b.audit(ctx, s)
}

// deletion deletes a community that has a history.
func (b *bench) deletion(ctx context.Context, p program) error {
	s, err := b.open(ctx, p)
	if err != nil {
		return err
	}
	defer s.close()
	s.players = historyPlayers
	if err := b.addCommunity(ctx, s, 1, historyPlayers); err != nil {
		return err
	}
	browser, err := signUp(ctx, s)
	if err != nil {
		return err
	}
	return b.meanwhile(ctx, s, "deleting that community", func() error {
		answer, err := browser.PostForm(s.url+"/c/c0/admin/settings/delete", url.Values{"current_password": {password}})
		if err != nil {
			return err
		}
		_, stays := s.send(http.MethodGet, "/api/v1/communities/c0", "", http.StatusNotFound)
		return errors.Join(answer.Body.Close(), stays)
	})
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
	chance, file := rand.New(rand.NewPCG(1, 1)), []byte("date,home,away,home_score,away_score\n") //nolint:gosec // to repeat a run
	for row := range rows {
		day, home := time.Now().UTC().AddDate(0, 0, row*days/rows-days), row%historyPlayers
		away := (home + 1 + chance.IntN(historyPlayers-1)) % historyPlayers
		file = fmt.Appendf(file, "%s,p%d,p%d,%d,%d\n", day.Format(time.DateOnly), home, away, chance.IntN(5), chance.IntN(5))
	}
	return file
}
