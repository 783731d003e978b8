package board

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// An indexEntry is a standing and its place in the order.
type indexEntry struct {
	key standing.Key
	// reachedAt is in milliseconds.
	reachedAt, arrival int64
	entrant            entrant
	// figures are the rest of the standing, as varints. There may be millions of entries,
	// and this takes some 30 bytes where a standing.Tally takes 200.
	figures string
}

func newIndexEntry(key standing.Key, who entrant, t tallyRow) *indexEntry {
	entry := &indexEntry{key: key, reachedAt: t.Reached.At.UnixMilli(), arrival: t.Reached.Arrival, entrant: who}
	peakSettled := int64(0)
	if t.PeakSettled {
		peakSettled = 1
	}
	figures := make([]byte, 0, 64)
	for _, figure := range []int64{
		int64(t.player), t.LastPlayed.UnixMilli() - entry.reachedAt, peakSettled,
		int64(t.Points), int64(t.Scored), int64(t.Conceded),
		int64(t.Played), int64(t.Won), int64(t.Drawn), int64(t.Lost), int64(t.Streak),
	} {
		figures = binary.AppendVarint(figures, figure)
	}
	for _, figure := range []float64{t.Rating, t.Deviation, t.Volatility, t.Gain, t.Peak} {
		figures = binary.AppendVarint(figures, int64(math.Float64bits(figure)))
	}
	entry.figures = string(figures)
	return entry
}

// tally reads the figures back. It leaves out State.Counted, which only the next result needs.
func (entry *indexEntry) tally(season int) (t tallyRow) {
	unread := []byte(entry.figures)
	next := func() int64 {
		figure, size := binary.Varint(unread)
		unread = unread[size:]
		return figure
	}
	t.Season, t.Reached = season, standing.Moment{At: time.UnixMilli(entry.reachedAt).UTC(), Arrival: entry.arrival}
	t.player, t.LastPlayed, t.PeakSettled = id.Player(next()), time.UnixMilli(entry.reachedAt+next()).UTC(), next() == 1
	t.Points, t.Scored, t.Conceded = score.Score(next()), score.Score(next()), score.Score(next())
	t.Played, t.Won, t.Drawn, t.Lost, t.Streak = int(next()), int(next()), int(next()), int(next()), int(next())
	for _, figure := range []*float64{&t.Rating, &t.Deviation, &t.Volatility, &t.Gain, &t.Peak} {
		*figure = math.Float64frombits(uint64(next()))
	}
	return t
}

// compare puts the better standing first, and of equal ones the first to get there.
func (entry *indexEntry) compare(other *indexEntry) int {
	if entry.key != other.key {
		return slices.Compare(other.key[:], entry.key[:])
	}
	return cmp.Or(cmp.Compare(entry.reachedAt, other.reachedAt),
		cmp.Compare(entry.arrival, other.arrival), cmp.Compare(entry.entrant, other.entrant))
}

func (entry *indexEntry) above(other *indexEntry) bool { return entry.compare(other) < 0 }
