package backup

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/platform/db"
)

// Load puts the file's rows into a database that has no tables, whatever the version of their
// schema, and counts them. It stores all of them or nothing. Of around it uses Before and After.
func (f File) Load(ctx context.Context, into db.Options, around db.Filling) (rows int, err error) {
	around.Version = f.Schema
	around.Load = func(tx *db.Tx) (err error) {
		rows, err = f.load(tx)
		return err
	}
	err = db.Fill(ctx, into, around)
	if errors.Is(err, db.ErrVersionUnknown) {
		return 0, ErrNewer
	}
	return rows, err
}

func (f File) load(tx *db.Tx) (rows int, err error) {
	r, err := newReader(f.source, f.Kind)
	if err != nil {
		return 0, err
	}
	tables, err := tx.Schema()
	if err != nil {
		return 0, err
	}
	for r.next(); ; {
		var h heading
		if json.Unmarshal(r.line, &h) != nil {
			return 0, cmp.Or(r.err, error(ErrDamaged))
		}
		if h.SHA256 != "" {
			break
		}
		at := slices.IndexFunc(tables, func(t db.Table) bool { return t.Name == h.Table })
		if at < 0 || !slices.Equal(tables[at].Columns, h.Columns) {
			return 0, ErrDamaged
		}
		count, err := r.store(tx, tables[at], h.LastID)
		if err != nil {
			return 0, err
		}
		rows, tables = rows+count, slices.Delete(tables, at, at+1)
	}
	if f.Kind == SiteFile && len(tables) > 0 {
		return 0, ErrDamaged
	}
	return rows, nil
}

func (r *reader) store(tx *db.Tx, t db.Table, lastID int64) (int, error) {
	// A migration may have put rows there.
	if err := tx.Exec(`DELETE FROM ` + t.Name); err != nil {
		return 0, err
	}
	count := 0
	for batch, err := range db.Batches(r.records(t), db.DefaultChunkRows) {
		if err != nil {
			return 0, err
		}
		if err := tx.Store(t, batch); err != nil {
			return 0, err
		}
		count += len(batch)
	}
	if t.Numbered {
		if err := tx.SkipIDs(t, lastID); err != nil {
			return 0, err
		}
	}
	if count == 0 {
		return 0, nil
	}
	return count, tx.Analyze(t.Name)
}

// records reads up to the next heading.
func (r *reader) records(t db.Table) iter.Seq2[db.Record, error] {
	return func(yield func(db.Record, error) bool) {
		for r.next(); len(r.line) > 0 && r.line[0] == '['; r.next() {
			if !yield(parse(r.line, t.Types)) {
				return
			}
		}
	}
}

func parse(line []byte, types []db.Type) (db.Record, error) {
	// The standard check has a limit on depth, and gjson's has none.
	if !json.Valid(line) {
		return nil, ErrDamaged
	}
	record, fits := make(db.Record, 0, len(types)), true
	gjson.ParseBytes(line).ForEach(func(_, cell gjson.Result) bool {
		if fits = len(record) < len(types); fits {
			var value any
			value, fits = convert(cell, types[len(record)])
			record = append(record, value)
		}
		return fits
	})
	if !fits || len(record) < len(types) {
		return nil, ErrDamaged
	}
	return record, nil
}

// convert takes only what both databases would store alike.
func convert(cell gjson.Result, to db.Type) (value any, fits bool) {
	var err error
	switch {
	case cell.Type == gjson.Null:
	case to == db.Integer:
		value, err = strconv.ParseInt(cell.Raw, 10, 64)
	case to == db.Real:
		value, err = strconv.ParseFloat(cell.Raw, 64)
	case to == db.Boolean:
		return cell.Bool(), cell.IsBool()
	case cell.Type != gjson.String:
		return nil, false
	case to == db.String:
		return cell.Str, utf8.ValidString(cell.Str) && !strings.Contains(cell.Str, "\x00")
	default:
		value, err = base64.StdEncoding.DecodeString(cell.Str)
	}
	return value, err == nil
}
