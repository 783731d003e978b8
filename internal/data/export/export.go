// Package export writes standings, results, statements and a player's own data
// as files. Each is of one snapshot, and is written as it is read.
package export

import (
	"context"
	"io"
	"strconv"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/tabular"
)

// atOnce keeps most of the database's readers for pages.
const atOnce = 2

// Service holds the exports.
type Service struct {
	db     *db.DB
	boards *board.Service
	line   *limiter.Queue
}

// New makes the service.
func New(d *db.DB, boards *board.Service) *Service {
	return &Service{db: d, boards: boards, line: limiter.NewQueue(atOnce)}
}

// read waits for a turn, and runs work on a snapshot.
func (s *Service) read(ctx context.Context, work func(*db.Tx) error) error {
	leave, err := s.line.Enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	_, err = db.Read(ctx, s.db, func(tx *db.Tx) (struct{}, error) { return struct{}{}, work(tx) })
	return err
}

// A Field is a column of a table whose rows are of type T.
type Field[T any] struct {
	Name string
	Kind tabular.Kind
	Cell func(T) string
}

func number[T any, N ~int | ~int64](name string, of func(T) N) Field[T] {
	return Field[T]{name, tabular.Number, func(row T) string { return strconv.FormatInt(int64(of(row)), 10) }}
}

// optional is number, with nothing for zero.
func optional[T any, N ~int | ~int64](name string, of func(T) N) Field[T] {
	always := number(name, of)
	return Field[T]{name, tabular.Number, func(row T) string {
		if of(row) == 0 {
			return ""
		}
		return always.Cell(row)
	}}
}

func textField[T any](name string, of func(T) string) Field[T] {
	return Field[T]{name, tabular.Text, of}
}

func flag[T any](name string, of func(T) bool) Field[T] {
	return Field[T]{name, tabular.Boolean, func(row T) string { return strconv.FormatBool(of(row)) }}
}

// date is in the community's zone, and says so, which a spreadsheet's own dates cannot.
func date[T any](zone *time.Location, of func(T) time.Time) Field[T] {
	return textField("date", func(row T) string {
		at := of(row).In(zone)
		if _, offset := at.Zone(); offset%60 != 0 {
			at = at.UTC() // a local mean time of long ago, which the format would round
		}
		return at.Format(time.RFC3339Nano)
	})
}

// write makes a table of the rows that each visits.
func write[T any](out io.Writer, f tabular.Format, name string, fields []Field[T], each func(visit func(T)) error) error {
	if err := f.Check(); err != nil {
		return err
	}
	columns, cells := make([]tabular.Column, len(fields)), make([]string, len(fields))
	for i, field := range fields {
		columns[i] = tabular.Column{Name: field.Name, Kind: field.Kind}
	}
	w := tabular.NewWriter(out, f, name, columns)
	err := each(func(row T) {
		for i, field := range fields {
			cells[i] = field.Cell(row)
		}
		w.Row(cells...)
	})
	if err != nil {
		w.Discard()
		return err
	}
	return w.Close()
}
