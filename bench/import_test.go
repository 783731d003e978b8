package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/placar/placar/test/apptest"
)

// BenchmarkImport runs the real command on a new SQLite file: ten years of matches between 1,000 players.
func BenchmarkImport(b *testing.B) {
	ctx, folder := b.Context(), b.TempDir()
	binary, file := Must(build(ctx, folder))(b), filepath.Join(folder, "games.csv")
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			Check(b, os.WriteFile(file, matches(rows), 0o600))
			for b.Loop() {
				command := Must(install(ctx, binary, ""))(b).command(ctx, "import", file, "--community", "club", "--board", "ladder")
				Check(b, command.Start())
				ended, peak := make(chan error), 0
				go func() { ended <- command.Wait() }()
				for running := true; running; {
					select {
					case err := <-ended:
						Check(b, err)
						running = false
					case <-time.After(100 * time.Millisecond):
						_, _ = fmt.Sscan(server{command: command}.memory("VmHWM"), &peak)
					}
				}
				b.ReportMetric(float64(peak), "peak-MiB")
				b.ReportMetric((command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), "cpu-s")
			}
		})
	}
}

func matches(rows int) []byte {
	const players, days = 1000, 3650
	chance, file := rand.New(rand.NewPCG(1, 1)), []byte("date,home,away,home_score,away_score\n")
	for row := range rows {
		day, home := time.Date(2015, time.January, 1+row*days/rows, 0, 0, 0, 0, time.UTC), chance.IntN(players)
		away := (home + 1 + chance.IntN(players-1)) % players
		file = fmt.Appendf(file, "%s,p%d,p%d,%d,%d\n", day.Format(time.DateOnly), home, away, chance.IntN(5), chance.IntN(5))
	}
	return file
}
