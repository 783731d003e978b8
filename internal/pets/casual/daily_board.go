package casual

import (
	"cmp"
	"context"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/period"
)

// A DailyQuery asks for one of the boards of daily runs.
type DailyQuery struct {
	// Day is today if it is zero. With Week, the board is that of its week, from Monday.
	Day  period.UTCDay
	Week bool
	// Community, unless empty, keeps only its members.
	Community string
	Page      pagination.Request
}

// A DailyRow is one player's points on a board.
type DailyRow struct {
	// Position is shared by equal points.
	Position     int
	Nickname     string
	Points, Runs int
}

// A DailyBoard is a page of one.
type DailyBoard struct {
	pagination.Of[DailyRow]
	// Own is the reader's row, wherever that is, or zero.
	Own DailyRow
}

// DailyBoard reads a board. The site's are public.
func (s *Service) DailyBoard(ctx context.Context, by actor.Actor, q DailyQuery) (DailyBoard, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (b DailyBoard, err error) {
		if q.Page, err = q.Page.Check(); err != nil {
			return b, err
		}
		if err := wallet.RequireOn(tx); err != nil {
			return b, err
		}
		var among community.Access
		if q.Community != "" {
			if among, err = community.Authorize(tx, by, q.Community, community.See); err != nil {
				return b, err
			}
		}
		first := cmp.Or(q.Day, period.UTCDayOf(tx.Now()))
		last := first
		if q.Week {
			first, last = first.Monday(), first.Monday()+6
		}
		type row struct {
			DailyRow
			player id.Player
			line   int
		}
		var rows []DailyRow
		end := q.Page.Offset + q.Page.Limit + 1
		err = db.Each(tx, func(r *row) []any { return []any{&r.player, &r.Nickname, &r.Points, &r.Runs, &r.Position, &r.line} }, func(r row) {
			if r.player == by.Player {
				b.Own = r.DailyRow
			}
			if r.line > q.Page.Offset && r.line <= end {
				rows = append(rows, r.DailyRow)
			}
		}, `SELECT * FROM (
				SELECT p.id, p.nickname, SUM(d.points), COUNT(*), RANK() OVER (ORDER BY SUM(d.points) DESC),
					ROW_NUMBER() OVER (ORDER BY SUM(d.points) DESC, MAX(d.result_id)) AS line`+countedRuns+`AND d.day BETWEEN $1 AND $2
					AND (CAST($3 AS BIGINT) = 0 OR p.id IN (SELECT player_id FROM members WHERE community_id = $3 AND status = 'active'))
				GROUP BY p.id, p.nickname) ranked
			WHERE line > $4 AND line <= $5 OR id = $6 ORDER BY line`, first, last, among.ID, q.Page.Offset, end, by.Player)
		b.Of = pagination.Cut(q.Page, rows)
		return b, err
	})
}

// A BestRun is the best of a day that is over, with its battles.
type BestRun struct {
	Run
	Battles []casualgame.RoundBattle
}

// BestRun reads that of a day, or with zero of the latest that has closed. It is public, for as long as its table is kept.
func (s *Service) BestRun(ctx context.Context, day period.UTCDay) (BestRun, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (best BestRun, err error) {
		if err := wallet.RequireOn(tx); err != nil {
			return best, err
		}
		if day = cmp.Or(day, period.UTCDayOf(tx.Now().Add(-Grace))-1); tx.Now().Before(closesAt(day)) {
			return best, apperr.Conflict("daily_run_secret")
		}
		var who id.Player
		var table int64
		err = tx.Row(`SELECT p.id, d.table_id`+countedRuns+`AND d.day = $1 ORDER BY d.points DESC, d.result_id LIMIT 1`, day).Scan(&who, &table)
		if err != nil {
			return best, db.Missing(err, ErrNoRun)
		}
		if best.Run, err = runOf(tx, day, who); err != nil {
			return best, err
		}
		r, err := load(tx, `id = $1`, table)
		if errors.Is(err, ErrUnknown) {
			return best, apperr.NotFound("daily_run_gone").Int("Days", int(Lifetime.Hours()/24))
		} else if err != nil {
			return best, err
		}
		best.Battles, err = db.All(tx, func(b *casualgame.RoundBattle) []any { return []any{db.JSON(b)} },
			`SELECT bout FROM daily_battles WHERE table_id = $1 ORDER BY round`, table)
		for i := range best.Battles {
			r.name(&best.Battles[i])
		}
		return best, err
	})
}
