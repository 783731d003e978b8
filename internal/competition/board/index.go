package board

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync/atomic"
	"time"

	"github.com/tidwall/btree"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// An index orders one season's listed standings as of one version of the board.
// It is only a cache of SQL, and never changes: a later one is made from it by
// copying on write, so readers need no lock and each matches its own snapshot.
type index struct {
	version int64
	basis   basis
	// The two trees, and every version of them, share their entries.
	order *btree.BTreeG[*indexEntry]
	rungs *btree.Map[entrant, *indexEntry]
	// top is the first rows, as last read: those that nearly everyone asks for.
	top atomic.Pointer[topRows]
}

// topRows are good for a moment only, since a member's name can change and leave the board's version as it was.
type topRows struct {
	rows  []Standing
	limit int
	until time.Time
}

const (
	maxTopRows = 25
	topLife    = time.Second
)

// A basis is what the order depends on besides the standings themselves.
type basis struct {
	rulesVersion int64
	asOf         time.Time
}

// An indexEntry is a standing's place in the order.
type indexEntry struct {
	key                standing.Key
	reachedAt, arrival int64
	entrant            entrant
}

// compare puts the better standing first, and of equal ones the first to get there.
func (r *indexEntry) compare(other *indexEntry) int {
	if r.key != other.key {
		return slices.Compare(other.key[:], r.key[:])
	}
	return cmp.Or(cmp.Compare(r.reachedAt, other.reachedAt),
		cmp.Compare(r.arrival, other.arrival), cmp.Compare(r.entrant, other.entrant))
}

func (r *indexEntry) above(other *indexEntry) bool { return r.compare(other) < 0 }

func emptyIndex(basis basis) *index {
	return &index{
		basis: basis, order: btree.NewBTreeGOptions((*indexEntry).above, btree.Options{NoLocks: true}),
		rungs: &btree.Map[entrant, *indexEntry]{},
	}
}

// offset counts the entries above one.
func (x *index) offset(r *indexEntry) int {
	return sort.Search(x.order.Len(), func(i int) bool {
		other, _ := x.order.GetAt(i)
		return !other.above(r)
	})
}

// position is one more than the number of better standings, so that equal ones share it.
func (x *index) position(key standing.Key) int {
	return 1 + x.offset(&indexEntry{key: key, reachedAt: math.MinInt64})
}

// A ladder is one season of a board, as it stands at one time.
type ladder struct {
	Board
	season Season
	// asOf is the time up to which decay and inactivity count: the season's end,
	// or the start of the UTC day, so that the order moves by itself once a day.
	asOf   time.Time
	titles TitleReader
}

func (b Board) ladder(number int, now time.Time, titles TitleReader) (ladder, error) {
	season, err := b.Season(number)
	return ladder{b, season, cmp.Or(season.End, now.Truncate(24*time.Hour)), titles}, err
}

func (l ladder) basis() basis {
	if !l.Settings.Rating.Ages() && l.Settings.InactiveDays == 0 {
		return basis{rulesVersion: l.RulesVersion}
	}
	return basis{l.RulesVersion, l.asOf}
}

// lists reports whether the board's filters let a standing show.
func (l ladder) lists(state standing.State, status community.Status) bool {
	lastSeen := cmp.Or(state.LastPlayed, state.Reached.At)
	return state.Stands() && state.Played >= l.Settings.MinResults &&
		(l.Settings.InactiveDays == 0 || !lastSeen.Before(l.asOf.AddDate(0, 0, -l.Settings.InactiveDays))) &&
		status != community.Banned && (status == community.Active || !l.Settings.HideLeavers)
}

// catchUp makes the ladder's index from an earlier one, by the standings that
// have changed since: whoever wrote them, and on whichever server.
func (l ladder) catchUp(tx *db.Tx, earlier *index) (*index, error) {
	type row struct {
		standingRow
		status  community.Status
		regular bool
	}
	x := &index{version: l.Version, basis: earlier.basis, order: earlier.order.Copy(), rungs: earlier.rungs.Copy()}
	rules := l.Rules()
	err := db.Each(tx, func(r *row) []any { return append(r.fields(), &r.status, &r.regular) }, func(r row) {
		if old, listed := x.rungs.Delete(r.entrant); listed {
			x.order.Delete(old)
		}
		if !r.regular && l.lists(r.state, r.status) {
			next := &indexEntry{
				rules.Key(rules.Age(r.state, l.asOf)), r.state.Reached.At.UnixMilli(), r.state.Reached.Arrival, r.entrant,
			}
			x.rungs.Set(r.entrant, next)
			x.order.Set(next)
		}
	}, `
		SELECT `+standingColumns+`,
			(SELECT status FROM members m WHERE m.community_id = $4 AND m.player_id = s.player_id),
			(SELECT regular FROM players p WHERE p.id = s.player_id)
		FROM standings s WHERE board_id = $1 AND season = $2 AND version > $3`, l.ID, l.season.Number, earlier.version, l.Community)
	return x, err
}
