package tag

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// WholeResult is the seat of a tag that is the result's own.
const WholeResult = -1

// An Attachment is a tag on a result, or on one of its seats.
type Attachment struct {
	Holder
	Tag
}

// Attach stores attachments of resolved tags.
func Attach(tx *db.Tx, all []Attachment) error {
	return db.Insert(tx, `result_tags (result_id, seat, tag_id)`, all, func(a *Attachment) []any {
		return []any{a.Result, a.Seat, a.ID}
	}, "")
}

// Detach takes all tags off some results and their seats.
func Detach(tx *db.Tx, results ...id.Result) error {
	return tx.Exec(`DELETE FROM result_tags WHERE result_id = ANY($1)`, db.List(results))
}

// A Holder is a result, or one of its seats.
type Holder struct {
	Result id.Result
	Seat   int
}

// Of gives the tags of some results, and of their seats.
func Of(tx *db.Tx, results []id.Result) (map[Holder]Set, error) {
	sets := map[Holder]Set{}
	err := db.Each(tx, func(a *Attachment) []any { return append(a.fields(), &a.Result, &a.Seat) }, func(a Attachment) {
		sets[a.Holder] = sets[a.Holder].with(a.Tag)
	}, `SELECT t.id, t.name, t.value, a.result_id, a.seat FROM result_tags a CROSS JOIN`+asOfNow+`
		AND a.result_id = ANY($1) AND old.id = a.tag_id`, db.List(results))
	return sets, err
}
