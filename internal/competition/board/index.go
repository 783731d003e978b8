package board

import (
	"cmp"
	"errors"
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
	order     *btree.BTreeG[*indexEntry]
	byEntrant *btree.Map[entrant, *indexEntry]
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
	maxTopRows      = 25
	topRowsLifetime = time.Second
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
func (entry *indexEntry) compare(other *indexEntry) int {
	if entry.key != other.key {
		return slices.Compare(other.key[:], entry.key[:])
	}
	return cmp.Or(cmp.Compare(entry.reachedAt, other.reachedAt),
		cmp.Compare(entry.arrival, other.arrival), cmp.Compare(entry.entrant, other.entrant))
}

func (entry *indexEntry) above(other *indexEntry) bool { return entry.compare(other) < 0 }

func emptyIndex(basis basis) *index {
	return &index{
		basis: basis, order: btree.NewBTreeGOptions((*indexEntry).above, btree.Options{NoLocks: true}),
		byEntrant: &btree.Map[entrant, *indexEntry]{},
	}
}

// offset counts the entries above one.
func (x *index) offset(entry *indexEntry) int {
	return sort.Search(x.order.Len(), func(i int) bool {
		other, _ := x.order.GetAt(i)
		return !other.above(entry)
	})
}

// position is one more than the number of better standings, so that equal ones share it.
func (x *index) position(key standing.Key) int {
	return 1 + x.offset(&indexEntry{key: key, reachedAt: math.MinInt64})
}

// A seasonView is one season of a board, as it stands at one time.
type seasonView struct {
	Board
	season Season
	// asOf is the time up to which decay and inactivity count: the season's end,
	// or the start of the UTC day, so that the order moves by itself once a day.
	asOf   time.Time
	titles TitleReader
}

func (b Board) seasonView(number int, now time.Time, titles TitleReader) (seasonView, error) {
	season, err := b.Season(number)
	return seasonView{b, season, cmp.Or(season.End, now.Truncate(24*time.Hour)), titles}, err
}

func (sv seasonView) basis() basis {
	if !sv.Settings.Rating.Ages() && sv.Settings.InactiveDays == 0 {
		return basis{rulesVersion: sv.RulesVersion}
	}
	return basis{sv.RulesVersion, sv.asOf}
}

// lists reports whether the board's filters let a standing show.
func (sv seasonView) lists(state standing.State, status community.Status) bool {
	lastSeen := cmp.Or(state.LastPlayed, state.Reached.At)
	return state.HasHistory() && state.Played >= sv.Settings.MinResults &&
		(sv.Settings.InactiveDays == 0 || !lastSeen.Before(sv.asOf.AddDate(0, 0, -sv.Settings.InactiveDays))) &&
		status != community.Banned && (status == community.Active || !sv.Settings.HideLeavers)
}

// A listing is a standing with what else decides whether the board lists it.
type listing struct {
	standingRow
	status  community.Status
	regular bool
}

func (x *index) clone(version int64) *index {
	return &index{version: version, basis: x.basis, order: x.order.Copy(), byEntrant: x.byEntrant.Copy()}
}

// put is for an index that nobody else has yet.
func (sv seasonView) put(x *index, rules standing.Rules, l listing) {
	if old, listed := x.byEntrant.Delete(l.entrant); listed {
		x.order.Delete(old)
	}
	if !l.regular && sv.lists(l.state, l.status) {
		next := &indexEntry{rules.Key(rules.Age(l.state, sv.asOf)), l.state.Reached.At.UnixMilli(), l.state.Reached.Arrival, l.entrant}
		x.byEntrant.Set(l.entrant, next)
		x.order.Set(next)
	}
}

// catchUp makes the season's index from an earlier one, by the standings that have changed
// since: whoever wrote them, and on whichever server. It gives errFarBehind if those are more than a limit.
func (sv seasonView) catchUp(tx *db.Tx, earlier *index, limit int) (*index, error) {
	x, rules, count := earlier.clone(sv.Version), sv.Rules(), 0
	err := db.Each(tx, func(l *listing) []any { return append(l.fields(), &l.status, &l.regular) }, func(l listing) {
		count++
		sv.put(x, rules, l)
	}, `
		SELECT `+standingColumns+`,
			(SELECT status FROM members m WHERE m.community_id = $4 AND m.player_id = s.player_id),
			(SELECT regular FROM players p WHERE p.id = s.player_id)
		FROM standings s WHERE board_id = $1 AND season = $2 AND version > $3 LIMIT $5`,
		sv.ID, sv.season.Number, earlier.version, sv.Community, limit+1)
	if err == nil && count > limit {
		return nil, errFarBehind
	}
	return x, err
}

var errFarBehind = errors.New("the index is far behind")
