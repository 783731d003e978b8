package result

import (
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A Past is a result that an import brings. It is checked as any report is.
// History pays nothing, so all that its settlement holds is the board's calculation.
type Past struct {
	Result
	// Fingerprint is that of its row in the file.
	Fingerprint int64
}

// NewPast checks a draft. The caller gives the result its id and its arrival.
func NewPast(b board.Board, draft Draft, now time.Time, find func(community.Who) (community.Member, error)) (Past, error) {
	p := Past{Result: Result{BoardID: b.ID, Status: Approved, Revision: 1, ReportedAt: now, ApprovedAt: now}}
	err := draft.fill(&p.Result, b, now, find)
	return p, err
}

// Entry is the result as history holds it.
func (p *Past) Entry() board.Entry { return p.entry() }

// StorePast stores results whose arrivals their board hides.
func StorePast(tx *db.Tx, of id.Import, results []Past) error {
	var seats []seatRow
	var tags []tag.Attachment
	for i := range results {
		seats, tags = append(seats, results[i].seatRows()...), append(tags, results[i].attachments()...)
	}
	err := db.Insert(tx, `results (`+resultColumns+`, id, fingerprint, import_id)`, results,
		func(p *Past) []any { return append(p.fieldsAndID(), p.Fingerprint, of) }, "")
	if err != nil {
		return err
	}
	if err := tag.Attach(tx, tags); err != nil {
		return err
	}
	return insertSeats(tx, seats)
}

// SettlePast stores the settlements of hidden results, from what each did to its seats.
// Again says that they replace earlier ones, because history has changed meanwhile.
func SettlePast(tx *db.Tx, b board.View, results []Past, steps [][]standing.Step, again bool) error {
	rows := make([]settlementRow, len(results))
	for i := range results {
		r := &results[i].Result
		s := Settlement{Revision: 1, Settled: Attribution{r.ApprovedAt, b.Access.Actor.Sign()}}
		s.Breakdown = breakdownOf(b.Board, r, steps[i])
		s.Unpaid = Imported
		rows[i] = settlementRow{r.ID, s}
	}
	tail := ""
	if again {
		tail = db.Replacing("result_id, revision", "arithmetic")
	}
	return db.Insert(tx, intoSettlements, rows, (*settlementRow).fields, tail)
}

// OfImport lists the results of an import that are not undone yet. It reads all of the board's, so it is not for a write.
func OfImport(tx *db.Tx, b id.Board, of id.Import) ([]id.Result, error) {
	return db.Column[id.Result](tx, `
		SELECT id FROM results WHERE board_id = $1 AND import_id = $2 AND fingerprint IS NOT NULL ORDER BY id`, b, of)
}

// DiscardPast deletes hidden results that nobody has seen.
func DiscardPast(tx *db.Tx, results []id.Result) error {
	for _, statement := range []string{
		`DELETE FROM settlements WHERE result_id = ANY($1)`,
		`DELETE FROM seats WHERE result_id = ANY($1)`,
		`DELETE FROM results WHERE id = ANY($1)`,
	} {
		if err := tx.Exec(statement, db.List(results)); err != nil {
			return err
		}
	}
	return tag.Detach(tx, results...)
}

// CancelEdited cancels those of an import's results that someone has edited.
func CancelEdited(tx *db.Tx, b *board.Locked, of id.Import) error {
	edited, err := db.Column[id.Result](tx, `
		SELECT id FROM results WHERE import_id = $1 AND import_id IS NOT NULL AND revision > 1 ORDER BY id`, of)
	if err != nil {
		return err
	}
	return CancelByID(tx, b, edited)
}

// UndoPast reverses and deletes hidden results that are out of the standings. They paid nothing and told nobody.
// It forgets their fingerprints, so that their file can be imported again.
func UndoPast(tx *db.Tx, results []id.Result, undone Attribution) error {
	const unfinished = ` WHERE id = ANY($1) AND fingerprint IS NOT NULL `
	err := tx.Exec(`
		INSERT INTO reversals (result_id, revision, at, actor_id, actor_name)
		SELECT id, revision, CAST($2 AS BIGINT), CAST($3 AS BIGINT), CAST($4 AS TEXT) FROM results`+unfinished+`AND status = 'approved'`,
		db.List(results), undone.At, db.Null(&undone.By.Player), undone.By.Through)
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE results SET status = 'cancelled', remark = 'deleted', fingerprint = NULL`+unfinished, db.List(results))
}
