package importer

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/effect"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// Undo takes back all that an import added, but for the members that it made.
// Undoing it again changes nothing.
func (s *Service) Undo(ctx context.Context, by actor.Actor, slug string, which id.Import) (Import, error) {
	first, err := db.Read(ctx, s.db, func(tx *db.Tx) (time.Time, error) { return firstEntry(tx, by, slug, which) })
	if err != nil {
		return Import{}, err
	}
	if !db.IsDryRun(ctx) {
		if err := s.finishAbandoned(ctx, by, slug); err != nil {
			return Import{}, err
		}
	}
	undone, err := db.Write(ctx, s.db, func(tx *db.Tx) (i Import, err error) {
		a, err := community.Authorize(tx, by, slug, community.ManageBoards)
		if err != nil {
			return i, err
		}
		boards, err := board.LockAll(tx, a)
		if err != nil {
			return i, err
		}
		if i, err = find(tx, a, which); err != nil || !i.UndoneAt.IsZero() {
			return i, err
		}
		if err := allow(a, i.XP, i.Balances); err != nil {
			return i, err
		}
		if err := RequireNoneUnderWay(tx, a.ID); err != nil {
			return i, err
		}
		if n := slices.IndexFunc(boards, func(b *board.Locked) bool { return b.ID == i.board }); n >= 0 {
			if err := i.takeOffBoard(tx, boards[n], first); err != nil {
				return i, err
			}
		}
		i.UndoneAt = tx.Now()
		err = tx.Exec(`UPDATE imports SET undone_at = $2, undone_by = $3 WHERE id = $1`, i.ID, i.UndoneAt, db.JSON(new(by.Sign())))
		if err != nil {
			return i, err
		}
		if err := a.Log(tx, community.Event{Action: "import_undone", Board: i.board, Detail: strconv.Itoa(i.Total())}); err != nil {
			return i, err
		}
		return i, UndoTask.Start(tx, a, &closing{Import: i.ID})
	})
	if err == nil && !db.IsDryRun(ctx) {
		_ = s.clearUp(context.WithoutCancel(ctx), which) // or else the job finishes it
	}
	return undone, err
}

// firstEntry is when the earliest of an import's entries was played. Only an edit can move one before that.
func firstEntry(tx *db.Tx, by actor.Actor, slug string, which id.Import) (time.Time, error) {
	a, err := community.Authorize(tx, by, slug, community.ManageBoards)
	if err != nil {
		return time.Time{}, err
	}
	i, err := find(tx, a, which)
	if err != nil || i.board == 0 || !i.UndoneAt.IsZero() {
		return time.Time{}, err
	}
	b, err := board.OpenByID(tx, by, i.board, community.ManageBoards)
	if err != nil {
		return time.Time{}, err
	}
	return b.FirstOf(tx, i.arrivals())
}

// takeOffBoard hides the import's results at once. They are reversed afterwards, in chunks.
func (i Import) takeOffBoard(tx *db.Tx, b *board.Locked, first time.Time) error {
	if err := b.RequireOpen(); err != nil || i.Results+i.Ratings == 0 {
		return err
	}
	if err := result.CancelEdited(tx, b, i.ID); err != nil {
		return err
	}
	if err := b.EraseArrivals(tx, i.arrivals(), first); err != nil {
		return err
	}
	if err := b.NotifyRatingChanges(tx, i18n.M("rating.cause.import_undone")); err != nil {
		return err
	}
	if err := board.SetHidden(tx, b.ID, i.arrivals()); err != nil {
		return err
	}
	return i.setStage(tx, undoing)
}

// UndoTask takes back the XP and the balances of an import.
var UndoTask = task.NewKind[closing]("import.undo")

type closing struct {
	Import   id.Import
	Openings openingCursor
}

func (t *closing) Step(tx *db.Tx, a community.Access) (bool, error) {
	return t.Openings.each(tx, t.Import, func(o opening) error {
		if err := o.close(tx, a, t.Import); err != nil {
			return err
		}
		return o.delete(tx, t.Import)
	})
}

// Forecast gives what Step would take back.
func (t *closing) Forecast(tx *db.Tx, a community.Access, log *effect.Log) error {
	type held struct {
		opening
		holder id.Player
		// resetsNow is that of the wallet that was opened.
		resetsNow int
	}
	return db.Each(tx, func(h *held) []any { return append(h.fields(), &h.holder, &h.resetsNow) }, func(h held) {
		if h.kind == xpKind {
			log.XP[h.holder] -= leveling.XP(h.amount)
		} else if h.resetsNow == h.resets {
			log.Balances[h.holder] -= money.Amount(h.amount)
		}
	}, `SELECT `+openingColumns+`, (SELECT COALESCE(merged_into, id) FROM players WHERE id = o.player_id),
			COALESCE((SELECT w.resets FROM wallets w WHERE w.currency = $2 AND w.player_id = o.player_id), 0)
		FROM openings o WHERE import_id = $1`, t.Import, a.ID)
}
