package board

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A rederivation has a derived board's history read from its sources again, because which results count has changed.
// The sources are read as they were before the operation, so it says what that does to them.
type rederivation struct {
	// erased are those of the source erasedOn.
	erased   Arrivals
	erasedOn id.Board
	renaming tag.Renaming
}

// rederive makes such a change. It is always long work, unless there is nothing to read.
func (l *Locked) rederive(tx *db.Tx, c change) error {
	c.rederived = cmp.Or(c.rederived, &rederivation{})
	if db.Attached[plan](tx) != nil {
		return l.apply(tx, c)
	}
	sources, err := l.sources(tx)
	if err != nil {
		return err
	}
	for _, b := range append(sources, l.Board) {
		switch found, err := b.HasHistoryFrom(tx, c.from); {
		case err != nil:
			return err
		case found:
			return sources[0].handOver() // since this board may be new, and go with the rollback
		}
	}
	return nil
}

// A sourceReader reads the entries that count on a derived board from its sources' history, in order.
type sourceReader struct {
	rederivation
	board Board
	from  standing.Moment
	// next is where each source goes on, once it has been read.
	next map[id.Board]standing.Moment
}

func newSourceReader(b Board, from standing.Moment, r rederivation) *sourceReader {
	return &sourceReader{r, b, startOf(from.At), map[id.Board]standing.Moment{}}
}

// read goes through about a number of lines more, and reports whether they were the last.
func (r *sourceReader) read(tx *db.Tx, limit int) (counted []Entry, done bool, err error) {
	sources, err := r.board.sources(tx)
	if err != nil {
		return nil, false, err
	}
	// What lies past the horizon must wait, since a source may have something earlier that was not read.
	horizon, read := end, make([][][]line, len(sources))
	for i, source := range sources {
		var next standing.Moment
		if read[i], next, err = source.readEntries(tx, cmp.Or(r.next[source.ID], r.from), max(1, limit/len(sources))); err != nil {
			return nil, false, err
		}
		if next != end {
			horizon = earlier(horizon, latestDerived(read[i]))
		}
	}
	var entries []Entry
	for i, source := range sources {
		for _, lines := range read[i] {
			first := lines[0]
			if derivedMoment(first.At, first.result).Compare(horizon) > 0 {
				break
			}
			r.next[source.ID] = standing.Moment{At: first.At, Arrival: first.Arrival + 1}
			if source.ID != r.erasedOn || !r.erased.Contains(first.Arrival) {
				entries = append(entries, entryOf(lines))
			}
		}
	}
	counted, err = r.derive(tx, entries)
	return counted, horizon == end, err
}

func latestDerived(entries [][]line) standing.Moment {
	latest := beginning
	for _, lines := range entries {
		if m := derivedMoment(lines[0].At, lines[0].result); m.Compare(latest) > 0 {
			latest = m
		}
	}
	return latest
}

func (r *sourceReader) derive(tx *db.Tx, entries []Entry) (counted []Entry, err error) {
	var results []id.Result
	if r.board.holdsSplits || len(r.board.From.Tags) > 0 {
		for _, e := range entries {
			results = append(results, e.Result)
		}
	}
	tags, err := tag.Of(tx, results)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		e.Tags = r.renaming.Apply(tags[tag.Holder{Result: e.Result, Seat: tag.WholeResult}])
		if derived, counts := r.board.derive(e); counts {
			counted = append(counted, derived)
		}
	}
	slices.SortFunc(counted, func(a, b Entry) int { return a.Compare(b.Moment) })
	return counted, nil
}

// stepFromSources is step for a rederivation. It first takes out all the lines that there are.
func (w *walk) stepFromSources(tx *db.Tx, current Board) (s stretch, err error) {
	limit := linesPerWrite(tx.ChunkRows())
	if w.next != end {
		var stored [][]line
		stored, w.next, err = current.readEntries(tx, w.next, limit)
		w.markRemoved(slices.Concat(stored...)...)
		return s, err
	}
	entries, done, err := w.sources.read(tx, limit)
	if err != nil {
		return s, err
	}
	if done {
		w.sources = nil
	}
	return w.play(tx, nil, slices.DeleteFunc(entries, func(e Entry) bool { return w.erases(w.board.lines(e)) }))
}
