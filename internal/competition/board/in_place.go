package board

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// linesPerWrite is the most that one write replays. Each line may also change a standing.
func linesPerWrite(chunkRows int) int { return max(1, chunkRows/2) }

// An inPlace is a replay within its operation's own write. It stores only what comes out different.
type inPlace struct {
	*replay
	locked *Locked
	stored []line
}

// queueInPlace asks for all that a short replay reads.
func (l *Locked) queueInPlace(tx *db.Tx, c change) *inPlace {
	r := &inPlace{replay: newReplay(l.Board, c), locked: l}
	l.queueLines(tx, c.from, c.only, linesPerWrite(tx.ChunkRows())+1, func(found line) { r.stored = append(r.stored, found) })
	for _, e := range c.added {
		r.queueStates(tx, l.lines(e))
	}
	return r
}

// run gives what each added entry did to its seats. It hands the operation over if the replay is too long.
func (r *inPlace) run(tx *db.Tx, out *replayedRows) ([][]standing.Step, error) {
	tooLong := max(len(r.stored), len(out.replaced)) > linesPerWrite(tx.ChunkRows()) || tx.Full()
	if tooLong && len(r.stored) > 0 && !r.locked.changesOnlyPictures(r.change) {
		return nil, r.locked.handOver()
	}
	slices.SortFunc(r.stored, func(a, b line) int { return cmp.Or(a.Compare(b.Moment), a.number-b.number) })
	s, err := r.play(tx, byEntry(r.stored), r.added)
	if err != nil {
		return nil, err
	}
	out.addLines(r.board, s)
	rows, err := r.standings(tx, false)
	if err != nil {
		return nil, err
	}
	if len(r.stored) > 0 { // or else it has moved only the players of its own entries
		if err := r.locked.noteRatingChanges(tx, rows); err != nil {
			return nil, err
		}
	}
	out.addStandings(r.locked, rows)
	if len(s.lines)+len(s.erased) == 0 {
		return nil, nil
	}
	return s.steps, outdateEditions(tx, r.board.ID, r.from.At)
}

// changesOnlyPictures reports whether a change is to some pictures, each of which has one line. That is always short.
func (b Board) changesOnlyPictures(c change) bool { return b.Type.Gallery() && c.only != nil }
