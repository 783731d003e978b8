package sheet

import (
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/apperr"
)

// A reading is one way to understand a table. It starts as a draft, which says only who played.
type reading struct {
	layout layout
	columns
	// unclear are headed as the outcome, and not understood. A row that has nothing else is bad, and no game still to be played.
	unclear []*column
	// answer has the settings that choose it.
	answer Answer
	// doubt is what to ask before it is stored. It is nil only where two things agree: a header and its cells, or two columns.
	doubt *apperr.Error
	// isByHeader says that headers or mappings name its players, so that it stands even if most rows are bad.
	isByHeader bool
	// isGuess says that nothing shows its players, and they only make games that could have been played.
	isGuess bool
	finding
	weight int // by which it was last sorted
}

// doubted gives readings that are not to be stored unasked.
func doubted(doubt *apperr.Error, all ...reading) []reading {
	for i := range all {
		all[i].doubt = doubt
	}
	return all
}

// guessed gives drafts that come after all others.
func guessed(doubt *apperr.Error, all ...reading) []reading {
	for i := range all {
		all[i].isGuess = true
	}
	return doubted(doubt, all...)
}

// players lists the columns that have their names.
func (r *reading) players() []*column { return append(r.sides(), r.columns[field.Player]...) }

// isExport is true of a board's own, whose cells are all meant as they stand.
func (r *reading) isExport() bool { return r.has(field.Monopolies, field.Eliminated) }

// outcome lists the columns that tell how each game went.
func (r *reading) outcome() []*column {
	return without(slices.Concat(r.allOf(fieldsOf[sidesLayout].outcome...), r.ownScores(), r.columns[field.Place]), r.sides()...)
}

// answering adds to the settings that choose a reading.
func (r reading) answering(more ...Setting) reading {
	r.answer = slices.Concat(r.answer, more)
	return r
}

// and gives a reading more columns, which follow from its answer as it is.
func (r reading) and(more columns) reading {
	for f, some := range more {
		r.columns[f] = slices.Concat(r.columns[f], some)
	}
	return r
}

// with gives a reading more columns, and has its answer name them.
func (s *survey) with(r reading, more columns) reading {
	for f, some := range more {
		r = r.answering(s.answer(field.Field(f), without(some, s.mapped[f]...)...)...)
	}
	return r.and(more)
}
