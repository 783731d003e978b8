package db

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/platform/progress"
)

// DefaultChunkRows is how many rows SQLite stores in 10 to 40 ms, by how many indexes they are in.
const DefaultChunkRows = 1024

// Work is counted and not timed, so that a chunk ends at the same place on any machine.
// The unit is the reading of one row.
const (
	workOfStatement  = 3
	workOfStoredRow  = 4
	argumentsPerWork = 8
)

// ChunkRows is how many rows one write should store at most.
func (tx *Tx) ChunkRows() int { return tx.db.chunkRows }

// ChunkRows is as that of a Tx.
func (d *DB) ChunkRows() int { return d.chunkRows }

// Full reports whether the transaction has done as much as one write should.
func (tx *Tx) Full() bool { return tx.work/workOfStoredRow >= tx.db.chunkRows }

// Chunk is Write for one short part of long work. It is outside any Once, and
// takes turns with other chunks, so that an ordinary write never waits behind many.
func Chunk[T any](ctx context.Context, d *DB, work func(*Tx) (T, error)) (T, error) {
	return Write(context.WithValue(WithoutOnce(ctx), chunkKey{}, true), d, work)
}

// DoChunk is Chunk for work that has no answer.
func DoChunk(ctx context.Context, d *DB, work func(*Tx) error) error {
	_, err := Chunk(ctx, d, func(tx *Tx) (struct{}, error) { return struct{}{}, work(tx) })
	return err
}

type chunkKey struct{}

func isChunk(ctx context.Context) bool { return ctx.Value(chunkKey{}) != nil }

// attemptWrite takes a chunk's turn for one attempt only, since what makes it wait may need the next turn.
func (d *DB) attemptWrite(ctx context.Context, work func(*session) error) error {
	if isChunk(ctx) {
		if err := d.chunkTurn.Acquire(ctx, 1); err != nil {
			return err
		}
		defer d.chunkTurn.Release(1)
	}
	return d.engine.write(ctx, work)
}

// Chunks runs work in one chunk after another, until it reports that it is done.
func Chunks(ctx context.Context, d *DB, work func(*Tx) (done bool, err error)) error {
	for {
		if done, err := Chunk(ctx, d, work); done || err != nil {
			return err
		}
	}
}

// EachChunk stores rows in chunks. The weight of a row is about how many rows of the database it changes.
func EachChunk[T any](ctx context.Context, d *DB, rows []T, weight int, store func(*Tx, []T) error) error {
	done := 0
	for part := range slices.Chunk(rows, max(1, d.chunkRows/weight)) {
		if err := DoChunk(ctx, d, func(tx *Tx) error { return store(tx, part) }); err != nil {
			return err
		}
		done += len(part)
		progress.Report(ctx, done, len(rows))
	}
	return nil
}
