package archive

import (
	"errors"
	"iter"
	"slices"

	"github.com/placar/placar/internal/platform/db"
)

// A row is a record whose values go by their columns' names. NULL reads as zero.
type row struct {
	columns []string
	db.Record
}

func (r row) get(column string) any { return r.Record[slices.Index(r.columns, column)] }

func (r row) set(column string, value any) { r.Record[slices.Index(r.columns, column)] = value }

func (r row) number(column string) int64 {
	number, _ := r.get(column).(int64)
	return number
}

func (r row) text(column string) string {
	text, _ := r.get(column).(string)
	return text
}

// errSkip is how a change leaves its row out.
var errSkip = errors.New("skip this row")

// changing passes records through change, which may be nil.
func changing(t db.Table, records iter.Seq2[db.Record, error], change func(row) error) iter.Seq2[db.Record, error] {
	return func(yield func(db.Record, error) bool) {
		for record, err := range records {
			if err == nil && change != nil {
				err = change(row{t.Columns, record})
			}
			if !errors.Is(err, errSkip) && !yield(record, err) {
				return
			}
		}
	}
}
