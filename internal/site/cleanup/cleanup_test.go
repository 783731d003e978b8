package cleanup_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestWhatIsKeptForATimeGoesWhenThatIsUpAndNoSooner(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/ladder", standing.Elo, board.Settings{})
		ana, _ := s.SignUp("Ana", "")
		Must(s.Results.Report(db.Once(ctx, db.Request{Key: "k"}), s.Operator, ref, Game("Bia > Caio")))(t)
		Check(t, db.Do(ctx, s.DB, func(tx *db.Tx) error {
			if err := notification.Send(tx, notification.Event{Kind: notification.CardDropped}, 0, ana.Player); err != nil {
				return err
			}
			if err := jobs.Queue(tx, "failing", 1, tx.Now()); err != nil {
				return err
			}
			return jobs.Queue(tx, "waiting", 1, tx.Now())
		}))
		s.Tamper(`UPDATE jobs SET attempts = $1 WHERE kind = 'failing'`, jobs.MaxAttempts)
		count := func(rows string) int {
			return Must(db.Read(ctx, s.DB, func(tx *db.Tx) ([]int, error) {
				return db.Column[int](tx, `SELECT COUNT(*) FROM `+rows)
			}))(t)[0]
		}
		start := s.Clock.Now()
		Check(t, s.Cleanup.Start(ctx))
		for _, kept := range []struct {
			rows string
			life time.Duration
		}{{"requests", db.RequestLife}, {"tokens", auth.SessionLife}, {"notices", notification.Lifetime}} {
			for _, want := range []int{1, 0} {
				s.Clock.Advance(start.Add(kept.life + time.Duration(1-2*want)*time.Hour).Sub(s.Clock.Now()))
				Check(t, s.Jobs.RunDue(ctx))
				Equal(t, count(kept.rows), want)
			}
		}
		Equal(t, []int{count(`jobs WHERE kind = 'failing'`), count(`jobs WHERE kind = 'waiting'`)}, []int{0, 1})
	})
}
