package archive

import (
	"context"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/progress"
)

// DiscardJob deletes what an import has stored, if its caller has gone before it was shown.
const DiscardJob jobs.Kind = "archive.discard"

// abandonedAfter is how long after its latest chunk an import counts as abandoned.
const abandonedAfter = 30 * time.Second

// touch shows that an import is under way, and puts off its DiscardJob. It refuses one that has been given up.
func touch(tx *db.Tx, c id.Community) error {
	alive, err := community.LockArriving(tx, c)
	if err != nil {
		return err
	}
	if !alive {
		return db.ErrBusy
	}
	return jobs.Queue(tx, DiscardJob, int64(c), tx.Now().Add(abandonedAfter))
}

// discardAbandoned waits for an import that is under way, and clears up after one that was killed, whose
// nicknames would seem taken. A command cannot leave that to the job, since there may be no server.
func (s *Service) discardAbandoned(ctx context.Context) error {
	abandoned, err := db.Read(ctx, s.db, func(tx *db.Tx) ([]int64, error) {
		alive, err := tx.Row(`SELECT 1 FROM jobs j JOIN communities c ON c.id = j.key WHERE j.kind = $1 AND j.run_at > $2 AND c.updating`,
			DiscardJob, tx.Now()).Find(new(int))
		if err != nil {
			return nil, err
		}
		if alive {
			return nil, db.ErrWait
		}
		return db.Column[int64](tx, `SELECT key FROM jobs WHERE kind = $1`, DiscardJob)
	})
	if err != nil {
		return err
	}
	for _, c := range abandoned {
		if err := s.Discard(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// Discard handles DiscardJob. It leaves alone a community that has been shown.
func (s *Service) Discard(ctx context.Context, key int64) error {
	c, ctx := id.Community(key), progress.Without(ctx)
	givenUp, err := db.Chunk(ctx, s.db, func(tx *db.Tx) (bool, error) { return giveUp(tx, c) })
	if err != nil || !givenUp {
		return err
	}
	if err := freeNicknames(ctx, s.db, c); err != nil {
		return err
	}
	if err := DeleteCommunity(ctx, s.db, c); err != nil {
		return err
	}
	return db.DoChunk(ctx, s.db, func(tx *db.Tx) error { return jobs.Cancel(tx, DiscardJob, key) })
}

// giveUp stops an import, and reports whether it was never shown: showing it cancels its job.
func giveUp(tx *db.Tx, c id.Community) (bool, error) {
	if err := community.Lock(tx, c); err != nil {
		return false, err
	}
	unshown, err := tx.Row(`SELECT 1 FROM jobs WHERE kind = $1 AND key = $2`, DiscardJob, c).Find(new(int))
	if err != nil || !unshown {
		return false, err
	}
	return true, community.SetUpdating(tx, c, false)
}

// freeNicknames takes back those that an import gave, unless someone can sign in as the player or has begun to use them.
func freeNicknames(ctx context.Context, d *db.DB, c id.Community) error {
	named, err := db.Read(ctx, d, func(tx *db.Tx) ([]id.Player, error) {
		return db.Column[id.Player](tx, `
			SELECT p.id FROM members m JOIN players p ON p.id = m.player_id
			WHERE m.community_id = $1 AND p.nickname IS NOT NULL AND p.discord_id IS NULL
				AND NOT EXISTS (SELECT 1 FROM logins WHERE player_id = p.id)
				AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = p.id AND community_id <> $1)`, c)
	})
	if err != nil {
		return err
	}
	return db.EachChunk(ctx, d, named, rowsPerName, func(tx *db.Tx, some []id.Player) error {
		for _, p := range some {
			if err := player.Erase(tx, p); err != nil {
				return err
			}
		}
		return nil
	})
}
