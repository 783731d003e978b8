package auth

import (
	"context"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
)

// Attempts are counted over a window, in the database so that every server counts the same ones.
const (
	AttemptWindow = 15 * time.Minute

	// MaxWrongPasswords is for one name from one address. The next two are looser,
	// so that a stranger cannot easily lock a player out, nor one guest a whole club.
	MaxWrongPasswords    = 5
	MaxWrongPerName      = 50
	MaxWrongPerAddress   = 100
	MaxSignUpsPerAddress = 100
	MaxResetsPerName     = 3
	MaxResetsPerAddress  = 20
)

// A quota is how often something may be tried in a window.
type quota struct {
	key   string
	limit int
}

var errTooManyAttempts = apperr.Throttled("too_many_attempts")

// countAttempt counts a try against quotas, and refuses it if any is used up. It
// counts before the try is judged, so that tries sent at once are counted too.
func (s *Accounts) countAttempt(ctx context.Context, quotas ...quota) error {
	return db.Do(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) error { return count(tx, quotas...) })
}

func count(tx *db.Tx, quotas ...quota) error {
	if err := tx.Exec(`DELETE FROM attempts WHERE until <= $1`, tx.Now()); err != nil {
		return err
	}
	for _, q := range quotas {
		var tries int
		var until time.Time
		err := tx.Row(`
			INSERT INTO attempts (key, count, until) VALUES ($1, 1, $2)
			ON CONFLICT (key) DO UPDATE SET count = attempts.count + 1 RETURNING count, until`,
			secret.Hash(q.key), tx.Now().Add(AttemptWindow)).Scan(&tries, &until)
		if err != nil {
			return err
		}
		if tries > q.limit {
			return errTooManyAttempts.Int("Minutes", int((until.Sub(tx.Now())+time.Minute-1)/time.Minute))
		}
	}
	return nil
}

// refundAttempt takes back a try that turned out right.
func (s *Accounts) refundAttempt(ctx context.Context, quotas ...quota) error {
	return db.Do(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) error {
		for _, q := range quotas {
			if err := tx.Exec(`UPDATE attempts SET count = count - 1 WHERE key = $1`, secret.Hash(q.key)); err != nil {
				return err
			}
		}
		return nil
	})
}
