package board

import (
	"math"
	"slices"
	"sync"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/rules/standing"
)

// IndexBudget is how many standings the indexes of all boards may hold, at
// about 150 bytes each. Past it, those used longest ago are dropped.
const IndexBudget = 2_000_000

// indexes holds the recent indexes of the seasons in use.
type indexes struct {
	budget    int
	longReads *limiter.Queue

	mu       sync.Mutex
	bySeason map[cacheKey]*recentIndexes
	uses     int64
}

type cacheKey struct {
	board  id.Board
	season int
	// from and until bound, in milliseconds, an index that is counted from history.
	from, until int64
	// bounded tells a span from a season with the same bounds.
	bounded    bool
	sort       standing.Sort
	minResults int
	split      id.Tag
}

func (sv seasonView) cacheKey() cacheKey {
	key := cacheKey{
		board: sv.ID, season: sv.season.Number, bounded: sv.span.Bounded(), sort: sv.sort, minResults: sv.minResults,
		split: sv.Split.ID,
	}
	if sv.fromHistory() {
		from, until := sv.bounds()
		key.from, key.until = from.UnixMilli(), until.UnixMilli()
	}
	return key
}

// A recentIndexes holds one season's latest indexes, because a reader whose snapshot is
// a moment old cannot use the very latest.
type recentIndexes struct {
	// building lets one reader do the work that all of them need.
	building sync.Mutex

	// Guarded by indexes.mu.
	recent  []*index // the oldest first
	lastUse int64
}

const (
	indexesKept = 16
	// maxCatchUpInWrite is above the standings that one write changes itself.
	maxCatchUpInWrite = 2048
)

func newIndexes(budget int) *indexes {
	return &indexes{budget: budget, longReads: limiter.NewQueue(longReadsAtOnce), bySeason: map[cacheKey]*recentIndexes{}}
}

// of gives the index that matches what the transaction sees of a season.
func (c *indexes) of(tx *db.Tx, sv seasonView) (*index, error) {
	s, x := c.nearest(sv)
	if x.version == sv.Version {
		return x, nil
	}
	if tx.Writing() { // which may be rolled back, and must not wait for a reader
		return sv.catchUp(tx, x, maxCatchUpInWrite)
	}
	if !sv.longRead || !sv.fromHistory() { // nobody should hold a connection while they wait for a long count
		s.building.Lock()
		defer s.building.Unlock()
	}
	if _, x = c.nearest(sv); x.version == sv.Version {
		return x, nil
	}
	x, err := sv.catchUp(tx, x, math.MaxInt32-1)
	if err == nil {
		err = sv.breakTies(tx, x)
	}
	if err == nil {
		c.cacheIndex(s, x)
	}
	return x, err
}

// nearest finds the latest index that is not ahead of the season.
func (c *indexes) nearest(sv seasonView) (*recentIndexes, *index) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := sv.cacheKey()
	s := c.bySeason[key]
	if s == nil {
		s = &recentIndexes{}
		c.bySeason[key] = s
	}
	c.uses++
	s.lastUse = c.uses
	for _, x := range slices.Backward(s.recent) {
		if x.version <= sv.Version && x.basis == sv.basis() {
			return s, x
		}
	}
	return s, emptyIndex(sv.basis())
}

func (c *indexes) cacheIndex(s *recentIndexes, x *index) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if n := len(s.recent); n > 0 && s.recent[n-1].version > x.version {
		return
	}
	s.recent = append(slices.DeleteFunc(s.recent, func(old *index) bool { return old.basis != x.basis }), x)
	s.recent = slices.Delete(s.recent, 0, max(0, len(s.recent)-indexesKept))
	for c.evictOne(s) {
	}
}

// evictOne drops the indexes used longest ago, if the budget is passed.
func (c *indexes) evictOne(inUse *recentIndexes) bool {
	const overhead = 100 // so that empty entries, too, are bounded
	var oldest cacheKey
	total, oldestUse := 0, int64(math.MaxInt64)
	for key, s := range c.bySeason {
		total += overhead
		if n := len(s.recent); n > 0 {
			total += s.recent[n-1].order.Len()
		}
		if s != inUse && s.lastUse < oldestUse {
			oldest, oldestUse = key, s.lastUse
		}
	}
	if total <= c.budget || oldestUse == math.MaxInt64 {
		return false
	}
	delete(c.bySeason, oldest)
	return true
}
