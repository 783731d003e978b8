package db_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestBehindPgBouncer(t *testing.T) {
	for _, mode := range []string{"session", "transaction"} {
		t.Run(mode, func(t *testing.T) {
			s := apptest.Open(t, dbtest.PgBouncer(mode)(t), dbtest.NewClock())
			s.Launch("club", nil)
			ladder := s.Board("club/ladder", standing.Elo, board.Settings{})
			var players sync.WaitGroup
			for n := range 8 {
				players.Go(func() {
					for range 5 {
						s.Record(ladder, fmt.Sprintf("Winner%d > Loser%d", n, n))
						s.Table(ladder)
					}
				})
			}
			players.Wait()
			apptest.Equal(t, strings.Count(s.Table(ladder), "Winner"), 8)
			apptest.Equal(t, s.Findings(), "")

			lockWait, err := db.Write(t.Context(), s.DB, func(tx *db.Tx) ([]string, error) {
				return db.Column[string](tx, `SELECT current_setting('lock_timeout')`)
			})
			apptest.Check(t, err)
			apptest.Equal(t, lockWait, []string{"250ms"})
		})
	}
}
