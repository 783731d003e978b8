package importer

import (
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/progress"
)

// Job clears up after an import, or an undoing, whose caller has gone.
const Job jobs.Kind = "import.clear_up"

// abandonedAfter is how long after its latest chunk the work on an import counts as abandoned.
const abandonedAfter = 20 * time.Second

// A stage is how far an import is. A community has at most one that is not finished.
type stage string

const (
	finished   stage = ""
	staged     stage = "staging"
	discarding stage = "discarding"
	undoing    stage = "undoing"
)

// A basis tells one state of a community's finished imports from another.
type basis struct{ imports, undone int }

func basisOf(tx *db.Tx, c id.Community) (b basis, err error) {
	err = tx.Row(`SELECT COUNT(*), COUNT(undone_at) FROM imports WHERE community_id = $1 AND `+visible, c).Scan(&b.imports, &b.undone)
	return b, err
}

// visible is the condition of the imports that have been published.
const visible = `stage IN ('', 'undoing') `

// RequireNoneUnderWay has an operation wait while an import into a community is being stored or undone.
func RequireNoneUnderWay(tx *db.Tx, c id.Community) error {
	found, err := tx.Row(`SELECT 1 FROM imports WHERE community_id = $1 AND stage <> '' LIMIT 1`, c).Find(new(int))
	if found {
		return db.ErrWait
	}
	return err
}

// takeTurn is RequireNoneUnderWay for an import, whose plan is out of date if another came first.
func takeTurn(tx *db.Tx, c id.Community, planned basis) error {
	if err := community.Lock(tx, c); err != nil {
		return err
	}
	if err := RequireNoneUnderWay(tx, c); err != nil {
		return err
	}
	now, err := basisOf(tx, c)
	if err == nil && now != planned {
		return board.ErrOutdated
	}
	return err
}

// touch shows that someone is working on an import. It refuses one that has left a stage.
func (i Import) touch(tx *db.Tx, s stage) error {
	alive, err := tx.Changed(`UPDATE imports SET touched_at = $3 WHERE id = $1 AND stage = $2`, i.ID, s, tx.Now())
	if err == nil && !alive {
		return board.ErrOutdated
	}
	return err
}

func (i Import) setStage(tx *db.Tx, s stage) error {
	if err := tx.Exec(`UPDATE imports SET stage = $2, touched_at = $3 WHERE id = $1`, i.ID, s, tx.Now()); err != nil || s == finished {
		return err
	}
	return jobs.Queue(tx, Job, int64(i.ID), tx.Now().Add(abandonedAfter))
}

// An unfinished is an import that is not finished, or the zero value.
type unfinished struct {
	Import
	community id.Community
	stage     stage
	touchedAt time.Time
	undoneBy  actor.Signature
}

func findUnfinished(tx *db.Tx, condition string, key int64) (u unfinished, err error) {
	_, err = tx.Row(`
		SELECT id, board_id, actor_id, undone_at, community_id, stage, touched_at, undone_by FROM imports
		WHERE stage <> '' AND `+condition, key).
		Find(&u.ID, db.Null(&u.board), db.Null(&u.by.Player), &u.UndoneAt, &u.community, &u.stage, &u.touchedAt, db.JSON(&u.undoneBy))
	return u, err
}

func (u unfinished) abandoned(now time.Time) bool { return now.Sub(u.touchedAt) >= abandonedAfter }

// ClearUp handles Job.
func (s *Service) ClearUp(ctx context.Context, which int64) error {
	u, err := db.Read(ctx, s.db, func(tx *db.Tx) (unfinished, error) { return findUnfinished(tx, `id = $1`, which) })
	switch {
	case err != nil || u.ID == 0:
		return err
	case !u.abandoned(s.db.Now()):
		return jobs.Later(abandonedAfter)
	default:
		return s.clearUp(ctx, u.ID)
	}
}

// finishAbandoned waits for an import that is under way in a community, and clears up after one that was
// killed. A command cannot leave that to the job, since there may be no server.
func (s *Service) finishAbandoned(ctx context.Context, by actor.Actor, slug string) error {
	u, err := db.Read(ctx, s.db, func(tx *db.Tx) (unfinished, error) {
		a, err := community.Lookup(tx, by, slug)
		if errors.Is(err, community.ErrUnknown) {
			return unfinished{}, nil
		} else if err != nil {
			return unfinished{}, err
		}
		u, err := findUnfinished(tx, `community_id = $1`, int64(a.ID))
		if u.stage == staged && !u.abandoned(tx.Now()) {
			return u, db.ErrWait
		}
		return u, err
	})
	if err != nil || u.ID == 0 {
		return err
	}
	return s.clearUp(ctx, u.ID)
}

// clearUp discards an import that was not published, or finishes an undoing. Several may run it at once.
func (s *Service) clearUp(ctx context.Context, which id.Import) error {
	u, err := db.Chunk(ctx, s.db, func(tx *db.Tx) (unfinished, error) {
		if err := tx.Exec(`UPDATE imports SET stage = $3 WHERE id = $1 AND stage = $2`, which, staged, discarding); err != nil {
			return unfinished{}, err
		}
		return findUnfinished(tx, `id = $1`, int64(which))
	})
	if err != nil || u.ID == 0 {
		return err
	}
	if u.stage == undoing {
		err = s.finishUndoing(ctx, u)
	} else {
		err = s.discard(progress.Without(ctx), u)
	}
	if errors.Is(err, board.ErrOutdated) { // someone else has finished it
		return nil
	}
	return err
}

// rowsPerResult is about how many rows it takes to discard or to undo one.
const rowsPerResult = 8

func (s *Service) eachResult(ctx context.Context, u unfinished, change func(*db.Tx, []id.Result) error) error {
	results, err := db.Read(ctx, s.db, func(tx *db.Tx) ([]id.Result, error) { return result.OfImport(tx, u.board, u.ID) })
	if err != nil {
		return err
	}
	return db.EachChunk(ctx, s.db, results, rowsPerResult, func(tx *db.Tx, some []id.Result) error {
		if err := u.touch(tx, u.stage); err != nil {
			return err
		}
		return change(tx, some)
	})
}

func (s *Service) discard(ctx context.Context, u unfinished) error {
	if err := s.eachResult(ctx, u, result.DiscardPast); err != nil {
		return err
	}
	if err := s.boards.SweepIfHidden(ctx, u.board); err != nil {
		return err
	}
	return db.Chunks(ctx, s.db, func(tx *db.Tx) (bool, error) {
		if err := u.touch(tx, discarding); err != nil {
			return false, err
		}
		if more, err := deleteSomeOpenings(tx, u.ID); more || err != nil {
			return false, err
		}
		if more, err := community.DeleteHiddenMembers(tx, u.community); more || err != nil {
			return false, err
		}
		return true, u.remove(tx)
	})
}

// remove deletes what is left of an import that has been discarded.
func (u unfinished) remove(tx *db.Tx) error {
	if err := tx.Exec(`DELETE FROM imports WHERE id = $1`, u.ID); err != nil {
		return err
	}
	if err := board.SetHidden(tx, u.board, board.Arrivals{}); err != nil {
		return err
	}
	if err := board.DeleteIfHidden(tx, u.board); err != nil {
		return err
	}
	hidden, err := community.IsHidden(tx, u.community)
	if err != nil || !hidden {
		return err
	}
	return community.Delete(tx, u.community, u.by.Player)
}

func (s *Service) finishUndoing(ctx context.Context, u unfinished) error {
	err := s.eachResult(ctx, u, func(tx *db.Tx, some []id.Result) error {
		return result.UndoPast(tx, some, result.Attribution{At: u.UndoneAt, By: u.undoneBy})
	})
	if err != nil {
		return err
	}
	return db.DoChunk(ctx, s.db, func(tx *db.Tx) error {
		if err := board.SetHidden(tx, u.board, board.Arrivals{}); err != nil {
			return err
		}
		if err := u.touch(tx, undoing); err != nil {
			return err
		}
		return u.setStage(tx, finished)
	})
}
