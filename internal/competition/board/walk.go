package board

import (
	"slices"
	"sort"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A Source is entries for a board's history, in order. It makes each when it is asked, since there may be millions.
type Source struct {
	Count  int
	Moment func(i int) standing.Moment
	// Entry gives one without seats for an entry that is to be left out.
	Entry func(i int) (Entry, error)
	// Results holds the id of each entry that is a result. It is nil if none is.
	Results []id.Result
}

func sourceOf(entries []Entry) Source {
	return Source{
		Count:  len(entries),
		Moment: func(i int) standing.Moment { return entries[i].Moment },
		Entry:  func(i int) (Entry, error) { return entries[i], nil },
	}
}

// derivedFor gives the source as a follower holds it.
func (s Source) derivedFor(follower Board) Source {
	return Source{
		Count:  s.Count,
		Moment: func(i int) standing.Moment { return derivedMoment(s.Moment(i).At, s.Results[i]) },
		Entry: func(i int) (Entry, error) {
			e, err := s.Entry(i)
			derived, _ := follower.derive(e)
			return derived, err
		},
	}
}

// A walk takes a long replay through a board's history and the entries of a source.
type walk struct {
	*replay
	source Source
	// next is where the next stretch starts, and taken how many of the source's entries come before it.
	next  standing.Moment
	taken int
	// sources is for a rederivation, until they have been read.
	sources *sourceReader
}

func newWalk(b Board, c change, source Source) *walk {
	taken := sort.Search(source.Count, func(i int) bool { return source.Moment(i).Compare(c.from) >= 0 })
	w := &walk{replay: newReplay(b, c), source: source, next: c.from, taken: taken}
	if c.rederived != nil {
		w.sources = newSourceReader(b, c.from, *c.rederived)
	}
	return w
}

func (w *walk) done() bool { return w.next == end && w.sources == nil }

// rowsPerAddedLine is about how many rows are stored with a line of a source: its seat, and its part of the result.
const rowsPerAddedLine = 2

// step replays the next stretch of the history that a board has now.
func (w *walk) step(tx *db.Tx, current Board) (stretch, error) {
	if w.sources != nil {
		return w.stepFromSources(tx, current)
	}
	limit := linesPerWrite(tx.ChunkRows())
	stored, next, err := current.readEntries(tx, w.next, limit)
	if err != nil {
		return stretch{}, err
	}
	var fresh []Entry
	for rows := 0; w.taken < w.source.Count && w.source.Moment(w.taken).Compare(next) < 0; w.taken++ {
		if rows >= limit {
			next = w.source.Moment(w.taken)
			break
		}
		e, err := w.source.Entry(w.taken)
		if err != nil {
			return stretch{}, err
		}
		if len(e.Seats) > 0 {
			fresh, rows = append(fresh, e), rows+rowsPerAddedLine*len(e.Seats)
		}
	}
	w.next = next
	return w.play(tx, slices.DeleteFunc(stored, func(lines []line) bool { return lines[0].Compare(next) >= 0 }), fresh)
}
