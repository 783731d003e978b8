package db_test

import (
	"fmt"
	"testing"

	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
)

type request struct {
	ID, Answer []byte
	At         int64
}

func (r *request) fields() []any { return []any{&r.ID, &r.Answer, db.Null(&r.At)} }

func TestInsertStoresAnyNumberOfRows(t *testing.T) {
	each(t, func(t *testing.T, d *db.DB) {
		var want []request
		for _, count := range []int{0, 1, 13, 1100} {
			var rows []request
			for n := range count { // the first has a NULL, and so says nothing of its column's type
				rows = append(rows, request{fmt.Appendf(nil, "%04d-%04d", count, n), []byte{0, byte(n), '"'}, int64(n)})
			}
			Check(t, db.Do(t.Context(), d, func(tx *db.Tx) error {
				return db.Insert(tx, `requests (id, answer, created_at)`, rows, (*request).fields, "")
			}))
			want = append(want, rows...)
		}
		Equal(t, Must(db.Read(t.Context(), d, func(tx *db.Tx) ([]request, error) {
			return db.All(tx, (*request).fields, `SELECT id, answer, created_at FROM requests ORDER BY id`)
		}))(t), want)
	})
}

func TestEachLookupGetsItsOwnRowsAsOfItsPlaceAmongTheWrites(t *testing.T) {
	each(t, func(t *testing.T, d *db.DB) {
		found := Must(db.Write(t.Context(), d, func(tx *db.Tx) ([][]int, error) {
			found := make([][]int, 5)
			lookUp := func(call, below, limit int) {
				db.Lookup(tx, db.Single, func(n int) { found[call] = append(found[call], n) },
					`SELECT n FROM numbers WHERE n < $1 ORDER BY n DESC LIMIT $2`, below, limit)
			}
			if err := db.Insert(tx, `numbers (n)`, []int{10, 20, 30}, db.Single, ""); err != nil {
				return nil, err
			}
			lookUp(0, 31, 2)
			lookUp(1, 10, 5)
			lookUp(2, 21, 5)
			if err := insert(tx, 15); err != nil {
				return nil, err
			}
			lookUp(3, 21, 5)
			lookUp(4, 99, 1)
			return found, tx.Flush()
		}))(t)
		Equal(t, found, [][]int{{30, 20}, nil, {20, 10}, {20, 15, 10}, {30}})
	})
}
