package board

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// maxAttempts is how often a long replay starts again because its operation came out otherwise than planned.
const maxAttempts = 5

// handOver is the error with which an operation asks for a replay that is too long for its write. Then:
//
//  1. The operation is rehearsed, with others that wait for the board, to learn what they do to history.
//  2. An Edition of each board that they change is written, in chunks.
//  3. One write runs the operations again and, if they do the same, publishes the editions.
//
// So an operation needs no code of its own for this, and its caller gets its usual answer.
func (b Board) handOver() error {
	run := func(ctx context.Context, d *db.DB, waiting []*db.Operation) (int, error) {
		for range maxAttempts {
			committed, err := replayInChunks(ctx, d, b, waiting)
			if !errors.Is(err, ErrOutdated) {
				return committed, err
			}
			waiting = waiting[:1]
		}
		return 0, db.ErrBusy
	}
	return &db.Handover{Key: fmt.Sprint("board ", b.ID), Run: run}
}

func replayInChunks(ctx context.Context, d *db.DB, b Board, operations []*db.Operation) (committed int, err error) {
	rehearse := func(tx *db.Tx) (*plan, error) { return rehearse(tx, b, operations) }
	rehearsed, err := db.Chunk(ctx, d, rehearse)
	if apart, ok := errors.AsType[runsApartError](err); ok {
		operations = operations[:apart.operation]
		rehearsed, err = db.Chunk(ctx, d, rehearse)
	}
	if err == nil {
		err = rehearsed.carryOut(ctx, d, operations)
	}
	if _, ok := errors.AsType[runsApartError](err); ok {
		return 0, ErrOutdated
	}
	if err != nil {
		return 0, err
	}
	return len(operations), nil
}

// rehearse starts the editions that operations need.
func rehearse(tx *db.Tx, b Board, operations []*db.Operation) (*plan, error) {
	// Locked outside the rehearsal, so that no other operation gets the arrivals that it hands out.
	if err := community.Lock(tx, b.Community); err != nil {
		return nil, err
	}
	if _, err := raiseVersion(tx, b.ID); err != nil {
		return nil, err
	}
	p := newPlan(map[id.Board]*Edition{})
	if err := tx.Rehearse(func(tx *db.Tx) error { return p.run(tx, operations) }); err != nil {
		return nil, err
	}
	for _, board := range slices.Sorted(maps.Keys(p.boards)) {
		planned := p.boards[board]
		c := planned.combine(planned.changes)
		if c.from == end {
			continue
		}
		if c.rederived != nil {
			if err := planned.reserve(tx); err != nil {
				return nil, err
			}
		}
		err := tx.Exec(`UPDATE boards SET version = $2 WHERE id = $1 AND version < $2`, board, planned.Version)
		if err != nil {
			return nil, err
		}
		if p.editions[board], err = startEdition(tx, planned.Board, c, sourceOf(c.added)); err != nil {
			return nil, err
		}
	}
	writeTogether(slices.Collect(maps.Values(p.editions)))
	return p, nil
}

// carryOut writes the editions of a rehearsed plan, and commits them with its operations.
func (p *plan) carryOut(ctx context.Context, d *db.DB, operations []*db.Operation) (err error) {
	defer func() {
		if err != nil {
			_ = db.Do(ctx, d, p.discard) // or else the sweep finds them abandoned
		}
	}()
	for _, e := range p.editions {
		if err := e.Write(ctx, d); err != nil {
			return err
		}
	}
	return db.Do(ctx, d, func(tx *db.Tx) error { return p.commit(tx, operations) })
}

func (p *plan) discard(tx *db.Tx) error {
	for _, e := range p.editions {
		if err := e.Discard(tx); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) commit(tx *db.Tx, operations []*db.Operation) error {
	boards := slices.Sorted(maps.Keys(p.editions))
	for _, board := range boards {
		if err := p.editions[board].CatchUp(tx); err != nil {
			return err
		}
	}
	actual := newPlan(p.editions)
	if err := actual.run(tx, operations); err != nil {
		return err
	}
	if !maps.EqualFunc(p.boards, actual.boards, func(a, b *plannedBoard) bool { return reflect.DeepEqual(a.changes, b.changes) }) {
		return ErrOutdated
	}
	for _, board := range boards {
		if err := p.editions[board].publish(tx, actual.boards[board].View, actual.boards[board].notice); err != nil {
			return err
		}
	}
	for _, step := range actual.afterwards {
		if err := step(tx); err != nil {
			return err
		}
	}
	return nil
}
