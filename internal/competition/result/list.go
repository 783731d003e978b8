package result

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
)

// A Filter picks results of one community.
type Filter struct {
	// Board is a slug, or empty for all boards.
	Board string
	// Tag, as in a board.Ref, keeps the approved results of one of the board's splits.
	Tag string
	// Status is Approved if empty. Pending and Rejected are for members.
	Status Status
	// Player, unless zero, keeps the results in which they sat.
	Player id.Player
	// Appealed keeps the approved results with an appeal that waits. It is for members.
	Appealed bool
	Page     pagination.Request
}

// List gives receipts, the latest played first.
func (s *Service) List(ctx context.Context, by actor.Actor, slug string, filter Filter) (pagination.Of[Receipt], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Receipt], err error) {
		filter.Status = cmp.Or(filter.Status, Approved)
		filter.Page, err = filter.Page.Check()
		if err := cmp.Or(err, apperr.CheckChoice("status", filter.Status, Pending, Approved, Rejected, Cancelled)); err != nil {
			return none, err
		}
		boards, err := filter.boards(tx, by, slug)
		if err != nil {
			return none, err
		}
		if filter.Status == Approved && !filter.Appealed && filter.Board != "" && (boards[0].From != nil || filter.Tag != "") {
			return filter.listDerived(tx, boards[0])
		}
		ids, err := filter.find(tx, boards)
		if err != nil {
			return none, err
		}
		receipts, err := receiptsOf(tx, boards, ids)
		return pagination.Cut(filter.Page, receipts), err
	})
}

func (f Filter) boards(tx *db.Tx, by actor.Actor, slug string) ([]board.View, error) {
	right := community.See
	if f.Status == Pending || f.Status == Rejected || f.Appealed {
		right = community.SeeInside
	}
	if f.Board != "" {
		b, err := board.Open(tx, by, board.Ref{Community: slug, Board: f.Board, Tag: f.Tag}, right)
		return []board.View{b}, err
	}
	a, err := community.Authorize(tx, by, slug, right)
	if err != nil {
		return nil, err
	}
	return board.All(tx, a)
}

// listDerived finds the results of a derived board or a split in its history, since they belong to other boards.
func (f Filter) listDerived(tx *db.Tx, b board.View) (none pagination.Of[Receipt], err error) {
	ids, err := b.LatestResults(tx, f.Player, f.Page.Offset+f.Page.Limit+1)
	if err != nil {
		return none, err
	}
	boards, err := board.All(tx, b.Access)
	if err != nil {
		return none, err
	}
	receipts, err := receiptsOf(tx, boards, ids[min(len(ids), f.Page.Offset):])
	return pagination.Cut(f.Page, receipts), err
}

// find merges the latest of each board, which an index gives, where one query
// over them all would sort everything.
func (f Filter) find(tx *db.Tx, boards []board.View) (ids []id.Result, err error) {
	type hit struct {
		id id.Result
		standing.Moment
	}
	skipped, rest := 0, f.Page.Offset
	if len(boards) == 1 { // nothing to merge, so the database can skip
		skipped, rest = rest, 0
	}
	from, args := `results r WHERE `, []any{f.Status, rest + f.Page.Limit + 1, skipped}
	if f.Player != 0 {
		from, args = `seats s CROSS JOIN results r WHERE s.player_id = $7 AND r.id = s.result_id AND `, append(args, f.Player)
	}
	if f.Appealed { // led by the few open appeals, and not by the board's results
		from = `(SELECT DISTINCT result_id FROM seats WHERE appeal = 'open') a CROSS JOIN ` +
			from + `r.id = a.result_id AND `
	}
	if f.Status == Rejected || f.Status == Cancelled { // no other can be deleted, and the index lacks the remark
		from += `r.remark <> 'deleted' AND `
	}
	query := `SELECT r.id, r.played_at, r.arrival FROM ` + from + `r.board_id = $1 AND r.arrival NOT BETWEEN $2 AND $3
		AND r.status = $4 ORDER BY r.played_at DESC, r.arrival DESC LIMIT $5 OFFSET $6`
	var hits []hit
	for _, b := range boards {
		err := db.Each(tx, func(h *hit) []any { return []any{&h.id, &h.At, &h.Arrival} }, func(h hit) { hits = append(hits, h) },
			query, append([]any{b.ID, b.Hidden.First, b.Hidden.Last}, args...)...)
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return b.Compare(a.Moment) })
	for _, h := range hits[min(len(hits), rest):min(len(hits), rest+f.Page.Limit+1)] {
		ids = append(ids, h.id)
	}
	return ids, nil
}

func receiptsOf(tx *db.Tx, boards []board.View, ids []id.Result) ([]Receipt, error) {
	results, err := load(tx, ids)
	if err != nil || len(results) == 0 {
		return nil, err
	}
	var mentioned []id.Player
	for _, r := range results {
		mentioned = append(mentioned, r.playersNamed()...)
	}
	people, err := community.People(tx, boards[0].Community, mentioned)
	receipts := make([]Receipt, len(results))
	for i, r := range results {
		b := boards[slices.IndexFunc(boards, func(b board.View) bool { return b.ID == r.BoardID })]
		receipts[i] = Receipt{Result: *r, Board: b, ReadAt: tx.Now(), People: people}
		receipts[i].fillNames()
	}
	return receipts, err
}

// EachLatest visits a board's approved results since a time, the oldest first,
// with players by id alone. Of more than limit it leaves out the oldest.
func EachLatest(tx *db.Tx, b board.Board, since time.Time, limit int, visit func(*Result)) error {
	ids, err := db.Column[id.Result](tx, `
		SELECT id FROM results WHERE board_id = $1 AND status = 'approved' AND played_at >= $2 AND arrival NOT BETWEEN $4 AND $5
		ORDER BY played_at DESC, arrival DESC LIMIT $3`, b.ID, since, limit, b.Hidden.First, b.Hidden.Last)
	slices.Reverse(ids)
	for chunk := range slices.Chunk(ids, resultsPerRead) {
		results, err := loadSettled(tx, chunk)
		if err != nil {
			return err
		}
		for _, r := range results {
			visit(r)
		}
	}
	return err
}
