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
//
// It may hold millions, so it keeps each as its entry and a remainder, which
// together are much smaller than a Result.
type Batch struct {
	tx         *db.Tx
	board      *board.Locked
	members    map[community.Who]community.Member
	entries    []board.Entry
	remainders []remainder
}

// A remainder is what a result has besides its entry.
type remainder struct {
	fingerprint int64
	// details is nil for the usual result, which has none.
	details *details
}

type details struct {
	mode  Mode
	note  string
	seats []seatDetails
}

type seatDetails struct {
	team       string
	monopolies int
	eliminated bool
}

func detailsOf(r *Result) *details {
	seats := make([]seatDetails, len(r.Seats))
	for i, seat := range r.Seats {
		seats[i] = seatDetails{seat.Team, seat.Monopolies, seat.Eliminated}
	}
	if r.Mode == Standard && r.Note == "" && !slices.ContainsFunc(seats, func(s seatDetails) bool { return s != seatDetails{} }) {
		return nil
	}
	return &details{r.Mode, r.Note, seats}
}

type imported struct {
	Result
	fingerprint int64
}

// join makes a whole result again, with players by id alone.
func (b *Batch) join(e board.Entry, rest remainder) imported {
	now := b.tx.Now()
	r := Result{
		ID: e.Result, BoardID: b.board.ID, Status: Approved, Revision: 1, Moment: e.Moment, Mode: Standard, Neutral: e.Neutral,
		ReportedAt: now, ApprovedAt: now, Seats: make([]Seat, len(e.Seats)),
	}
	for i, seat := range e.Seats {
		r.Seats[i].Player.ID, r.Seats[i].Finish = e.Players[i], seat.Finish
	}
	if d := rest.details; d != nil {
		r.Mode, r.Note = d.mode, d.note
		for i, seat := range d.seats {
			r.Seats[i].Team, r.Seats[i].Monopolies, r.Seats[i].Eliminated = seat.team, seat.monopolies, seat.eliminated
		}
	}
	return imported{r, rest.fingerprint}
}

// NewBatch starts a batch of about size results, which lives as long as the transaction.
func NewBatch(tx *db.Tx, b *board.Locked, size int) *Batch {
	return &Batch{
		tx: tx, board: b, members: map[community.Who]community.Member{},
		entries: make([]board.Entry, 0, size), remainders: make([]remainder, 0, size),
	}
}

// Fingerprints gives those of every result that a batch has put on the board,
// cancelled ones included.
func (b *Batch) Fingerprints() ([]int64, error) {
	return db.Column[int64](b.tx, `SELECT fingerprint FROM results WHERE board_id = $1 AND fingerprint IS NOT NULL`, b.board.ID)
}

// Add checks a result and keeps it for Settle. A refusal leaves the batch usable.
func (b *Batch) Add(draft Draft, fingerprint int64) error {
	var r Result
	if err := draft.fill(&r, b.board.Board, b.tx.Now(), b.seat); err != nil {
		return err
	}
	// Until it is settled, an entry's arrival is its place among the remainders.
	r.Arrival = int64(len(b.remainders))
	entry, err := entryOf(b.tx, b.board.Board, &r)
	b.entries, b.remainders = append(b.entries, entry), append(b.remainders, remainder{fingerprint, detailsOf(&r)})
	return err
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
	entries := b.entries
	slices.SortFunc(entries, func(x, y board.Entry) int { return x.Compare(y.Moment) })
	ids, err := db.NewIDs[id.Result](b.tx, "results", len(entries))
	if err != nil {
		return err
	}
	firstArrival, err := b.board.Arrivals(b.tx, len(entries))
	if err != nil {
		return err
	}
	remainders := make([]remainder, len(entries))
	for i := range entries {
		e := &entries[i]
		remainders[i], e.Result, e.Arrival = b.remainders[e.Arrival], ids[i], firstArrival+int64(i)
	}
	b.remainders = remainders
	var results []imported
	var settlements []settlementRow
	settled := Deed{b.tx.Now(), b.board.Access.Actor.Sign()}
	err = b.board.Record(b.tx, entries, func(i int, steps []standing.Step) error {
		r := b.join(entries[i], remainders[i])
		s := Settlement{Revision: 1, Settled: settled, Arithmetic: arithmeticOf(b.board.Board, &r.Result, steps)}
		s.Unpaid = Imported
		results, settlements = append(results, r), append(settlements, settlementRow{r.ID, s})
		if done := i + 1; len(results) == resultsPerWrite || done == len(entries) {
			defer progress(done)
			err, results, settlements = b.store(of, results, settlements), results[:0], settlements[:0]
		}
		return err
	})
	if err != nil || len(entries) < resultsPerWrite {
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
