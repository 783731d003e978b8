package result

import (
	"slices"

	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A Batch is past results on their way onto a board. They are checked as any
// report is, and settled by one replay. History pays nothing, so all that their
// settlements hold is the board's arithmetic.
type Batch struct {
	tx      *db.Tx
	board   *board.Locked
	members map[community.Who]community.Member
	results []imported
}

type imported struct {
	Result
	fingerprint int64
}

// NewBatch starts a batch that lives as long as the transaction.
func NewBatch(tx *db.Tx, b *board.Locked) *Batch {
	return &Batch{tx: tx, board: b, members: map[community.Who]community.Member{}}
}

// Fingerprints gives those of every result that a batch has put on the board,
// cancelled ones included.
func (b *Batch) Fingerprints() ([]int64, error) {
	return db.Column[int64](b.tx, `SELECT fingerprint FROM results WHERE board_id = $1 AND fingerprint IS NOT NULL`, b.board.ID)
}

// Add checks a result and keeps it for Settle. A refusal leaves the batch usable.
func (b *Batch) Add(draft Draft, fingerprint int64) error {
	now := b.tx.Now()
	r := Result{BoardID: b.board.ID, Status: Approved, Revision: 1, ReportedAt: now, ApprovedAt: now}
	if err := draft.fill(&r, b.board.Board, now, b.seat); err != nil {
		return err
	}
	b.results = append(b.results, imported{r, fingerprint})
	return nil
}

func (b *Batch) seat(who community.Who) (m community.Member, err error) {
	m, known := b.members[who]
	if !known {
		if m, err = b.board.Access.Seat(b.tx, who); err == nil {
			b.members[who] = m
		}
	}
	return m, err
}

// resultsPerWrite is how many results are stored, and progress told, at a time.
const resultsPerWrite = 1024

// Settle stores and settles what was added, and tells how many are done as it goes.
func (b *Batch) Settle(of id.Import, progress func(done int)) error {
	slices.SortStableFunc(b.results, func(x, y imported) int { return x.At.Compare(y.At) })
	ids, err := db.NewIDs[id.Result](b.tx, "results", len(b.results))
	if err != nil {
		return err
	}
	firstArrival, err := b.board.Arrivals(b.tx, len(b.results))
	if err != nil {
		return err
	}
	entries := make([]board.Entry, len(b.results))
	for i := range b.results {
		r := &b.results[i].Result
		r.ID, r.Arrival = ids[i], firstArrival+int64(i)
		if entries[i], err = entryOf(b.tx, b.board.Board, r); err != nil {
			return err
		}
	}
	var settlements []settlementRow
	settled := Deed{b.tx.Now(), b.board.Access.Actor.Sign()}
	err = b.board.Record(b.tx, entries, func(i int, steps []standing.Step) error {
		r := &b.results[i].Result
		s := Settlement{Revision: 1, Settled: settled, Arithmetic: arithmeticOf(b.board.Board, r, steps)}
		s.Unpaid = Imported
		settlements = append(settlements, settlementRow{r.ID, s})
		if done := i + 1; len(settlements) == resultsPerWrite || done == len(b.results) {
			defer progress(done)
			err, settlements = b.store(of, b.results[done-len(settlements):done], settlements), settlements[:0]
		}
		return err
	})
	if err != nil || len(b.results) < resultsPerWrite {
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
