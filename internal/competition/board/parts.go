package board

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A part says that an edition holds a board's history from a time on, up to the next part.
// Edition zero holds all that comes before the first. Lines outside their edition's part count for nothing.
type part struct {
	Edition int64 `json:"edition"`
	FromMS  int64 `json:"from"`
}

// All history lies between these.
var (
	beginning = standing.Moment{At: time.Date(FirstYear-1, 1, 1, 0, 0, 0, 0, time.UTC)}
	end       = standing.Moment{At: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)}
)

// startOf is the moment before all entries of a time.
func startOf(at time.Time) standing.Moment { return standing.Moment{At: at} }

func earlier(a, b standing.Moment) standing.Moment {
	if b.Compare(a) < 0 {
		return b
	}
	return a
}

// A span is a part with its end. An edition has no lines before its span, so a query needs only that end.
type span struct {
	edition int64
	until   standing.Moment
}

// spans gives those that end after a moment, in order.
func (b Board) spans(after standing.Moment) []span {
	spans := make([]span, len(b.parts)+1)
	for i, p := range b.parts {
		spans[i].until, spans[i+1].edition = startOf(time.UnixMilli(p.FromMS).UTC()), p.Edition
	}
	spans[len(b.parts)].until = end
	return slices.DeleteFunc(spans, func(s span) bool { return s.until.Compare(after) <= 0 })
}

func (b Board) editionAt(at time.Time) (edition int64) {
	for _, p := range b.parts {
		if p.FromMS <= at.UnixMilli() {
			edition = p.Edition
		}
	}
	return edition
}

// withEdition is the board once an edition holds its history from a time on.
func (b Board) withEdition(edition int64, from time.Time) Board {
	b.parts = slices.DeleteFunc(slices.Clone(b.parts), func(p part) bool { return p.FromMS >= from.UnixMilli() })
	b.parts = append(b.parts, part{edition, from.UnixMilli()})
	return b
}

// startOfEdition is where an edition for a change should start. Each part costs a query in every settlement.
// So it takes in those before it that are no longer than itself, which keeps the number of parts logarithmic.
func (b Board) startOfEdition(tx *db.Tx, changed time.Time) (time.Time, error) {
	from := changed.UnixMilli()
	for _, p := range slices.Backward(b.parts) {
		if p.FromMS < from && from-p.FromMS <= tx.Now().UnixMilli()-from {
			from = p.FromMS
		}
	}
	first, _, err := b.readEntries(tx, beginning, 1)
	if err != nil || len(first) == 0 || first[0][0].At.UnixMilli() >= from {
		return beginning.At, err
	}
	return time.UnixMilli(from).UTC(), nil
}

// LineFilter gives a test of whether a stored line is part of the history of one of some communities' boards.
func LineFilter(tx *db.Tx, communities ...id.Community) (func(board id.Board, edition int64, playedAt time.Time) bool, error) {
	boards := map[id.Board]Board{}
	err := db.Each(tx, (*Board).fields, func(b Board) { boards[b.ID] = b },
		`SELECT `+columns+` FROM boards WHERE community_id = ANY($1) AND NOT hidden`, db.List(communities))
	return func(board id.Board, edition int64, playedAt time.Time) bool {
		b, found := boards[board]
		return found && b.editionAt(playedAt) == edition
	}, err
}
