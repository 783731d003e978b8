package result

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A Batch is past results on their way onto a board. They are checked as any
// report is, and settled by one replay. History pays nothing, so all that their
// settlements hold is the board's calculation.
//
// It may hold millions, so it keeps only their order, and asks for each draft
// twice: to check it, and to settle it.
type Batch struct {
	tx      *db.Tx
	board   *board.Locked
	draft   func(row int) Draft
	members map[community.Who]community.Person
	rows    []batchRow
}

type batchRow struct {
	playedAtMS, fingerprint int64
	row                     int
}

type imported struct {
	Result
	fingerprint int64
}

// NewBatch starts a batch of some of a file's rows, which lives as long as the transaction.
func NewBatch(tx *db.Tx, b *board.Locked, rows int, draft func(row int) Draft) *Batch {
	return &Batch{tx: tx, board: b, draft: draft, members: map[community.Who]community.Person{}, rows: make([]batchRow, 0, rows)}
}

// Fingerprints gives those of every result that a batch has put on the board,
// cancelled ones included.
func (b *Batch) Fingerprints() ([]int64, error) {
	return db.Column[int64](b.tx, `SELECT fingerprint FROM results WHERE board_id = $1 AND fingerprint IS NOT NULL`, b.board.ID)
}

// Add checks a row and keeps it for Settle. A refusal leaves the batch usable.
func (b *Batch) Add(row int, fingerprint int64) error {
	r, err := b.result(row)
	if err == nil {
		b.rows = append(b.rows, batchRow{r.At.UnixMilli(), fingerprint, row})
	}
	return err
}

func (b *Batch) result(row int) (Result, error) {
	now := b.tx.Now()
	r := Result{BoardID: b.board.ID, Status: Approved, Revision: 1, ReportedAt: now, ApprovedAt: now}
	err := b.draft(row).fill(&r, b.board.Board, now, b.seat)
	return r, err
}

func (b *Batch) seat(who community.Who) (m community.Member, err error) {
	if m.Person = b.members[who]; m.ID == 0 {
		if m, err = b.board.Access.FindOrAdd(b.tx, who); err == nil {
			b.members[who] = m.Person
		}
	}
	return m, err
}

// resultsPerWrite is how many results are stored, and progress told, at a time.
const resultsPerWrite = 1024

// Settle stores and settles what was added, and tells how many are done as it goes.
func (b *Batch) Settle(of id.Import, progress func(done int)) error {
	count := len(b.rows)
	slices.SortFunc(b.rows, func(x, y batchRow) int { return cmp.Or(cmp.Compare(x.playedAtMS, y.playedAtMS), x.row-y.row) })
	ids, err := db.NewIDs[id.Result](b.tx, "results", count)
	if err != nil {
		return err
	}
	firstArrival, err := b.board.ReserveArrivals(b.tx, count)
	if err != nil {
		return err
	}
	var results []imported
	var settlements []settlementRow
	settled := Attribution{b.tx.Now(), b.board.Access.Actor.Sign()}
	err = b.board.RecordEach(b.tx, count, func(i int) (board.Entry, error) {
		r, err := b.result(b.rows[i].row)
		if err != nil {
			return board.Entry{}, err
		}
		r.ID, r.Arrival = ids[i], firstArrival+int64(i)
		results = append(results, imported{r, b.rows[i].fingerprint})
		return entryOf(b.tx, b.board.Board, &r)
	}, func(i int, steps []standing.Step) (err error) {
		s := Settlement{
			Revision: 1, Settled: settled, Breakdown: breakdownOf(b.board.Board, &results[len(results)-1].Result, steps),
		}
		s.Unpaid = Imported
		settlements = append(settlements, settlementRow{ids[i], s})
		if done := i + 1; len(results) == resultsPerWrite || done == count {
			defer progress(done)
			err, results, settlements = b.store(of, results, settlements), results[:0], settlements[:0]
		}
		return err
	})
	if err != nil || count < resultsPerWrite {
		return err
	}
	return b.tx.Analyze("results, seats, settlements, history, standings, members, players")
}

func (b *Batch) store(of id.Import, results []imported, settlements []settlementRow) error {
	var seats []seatRow
	for i := range results {
		seats = append(seats, results[i].seatRows()...)
	}
	err := db.Insert(b.tx, `results (`+resultColumns+`, id, fingerprint, import_id)`, results,
		func(r *imported) []any { return append(r.fieldsAndID(), r.fingerprint, of) }, "")
	if err != nil {
		return err
	}
	if err := insertSeats(b.tx, seats); err != nil {
		return err
	}
	return insertSettlements(b.tx, settlements...)
}
