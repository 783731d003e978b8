package board

import (
	"cmp"
	"errors"
	"math"
	"sort"
	"time"

	"github.com/tidwall/btree"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// An index holds one season's listed standings, in order, as of one version of the board.
// It is only a cache of SQL, and never changes: a later one is made from it by
// copying on write, so readers need no lock and each matches its own snapshot.
type index struct {
	version int64
	basis   basis
	// The two trees, and every version of them, share their entries.
	order     *btree.BTreeG[*indexEntry]
	byEntrant *btree.Map[entrant, *indexEntry]
}

// A basis is what the order depends on besides the standings themselves.
type basis struct {
	rulesVersion int64
	asOf         time.Time
}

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

// A seasonView is one season of a board, or a span in its place, as it stands at one time.
type seasonView struct {
	Board
	season Season
	// asOf is the time up to which decay and inactivity count: the season's end,
	// or the start of the UTC day, so that the order moves by itself once a day.
	asOf time.Time
	// titles and people are set in a view whose rows can be read.
	titles TitleReader
	people func(*db.Tx, []id.Player) ([]community.Person, error)
	span   period.Span
	// sort is empty for the board's own order.
	sort       standing.Sort
	minResults int
	// longRead says that the reader may count any amount of history.
	longRead bool
	// previewed is a change that history lacks, and that head-to-head must count.
	previewed change
}

func (b Board) seasonView(number int, now time.Time) (seasonView, error) {
	season, err := b.Season(number)
	asOf := cmp.Or(season.End, now.Truncate(24*time.Hour))
	return seasonView{Board: b, season: season, asOf: asOf, minResults: b.Settings.MinResults}, err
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
	return state.HasHistory() && state.Played >= sv.minResults &&
		(sv.Settings.InactiveDays == 0 || !lastSeen.Before(sv.asOf.AddDate(0, 0, -sv.Settings.InactiveDays))) &&
		status != community.Banned && (status == community.Active || !sv.Settings.HideLeavers)
}

// A listing is a standing with what else decides whether the board lists it.
type listing struct {
	standingRow
	membership
}

func (x *index) clone(version int64) *index {
	return &index{version: version, basis: x.basis, order: x.order.Copy(), byEntrant: x.byEntrant.Copy()}
}

// put is for an index that nobody else has yet.
func (sv seasonView) put(x *index, rules standing.Rules, l listing) {
	x.remove(l.entrant)
	sv.putTally(x, rules, l.entrant, tallyRow{l.player, standing.Tally{State: l.state}}, l.membership)
}

func (sv seasonView) putTally(x *index, rules standing.Rules, who entrant, row tallyRow, m membership) {
	if m.regular || !sv.lists(row.State, m.status) {
		return
	}
	entry := newIndexEntry(sv.key(rules, row.Tally), who, row)
	x.byEntrant.Set(who, entry)
	x.order.Set(entry)
}

func (x *index) remove(who entrant) {
	if old, listed := x.byEntrant.Delete(who); listed {
		x.order.Delete(old)
	}
}

// catchUp makes the season's index from an earlier one, by the standings that have changed
// since: whoever wrote them, and on whichever server. It gives errFarBehind if those are more than a limit.
func (sv seasonView) catchUp(tx *db.Tx, earlier *index, limit int) (*index, error) {
	if sv.fromHistory() {
		return sv.recount(tx, earlier)
	}
	x, rules, count := earlier.clone(sv.Version), sv.Rules(), 0
	err := sv.eachListing(tx, sv.season.Number, earlier.version, limit+1, func(l listing) {
		count++
		sv.put(x, rules, l)
	})
	if err == nil && count > limit {
		return nil, errFarBehind
	}
	return x, err
}

// eachListing visits up to a number of the standings of a season that have changed after a version.
func (b Board) eachListing(tx *db.Tx, season int, after int64, limit int, visit func(listing)) error {
	changed, args := `version > $3`, []any{b.ID, season, after, b.Community, limit}
	if split := b.Split.ID; split != 0 {
		// A new index reads its split by the key, and a later one reads what changed in any split.
		changed, args = `version > $3 AND entrant_id + 0 BETWEEN $6 AND $7`, append(args, firstOf(split), lastOf(split))
		if after == 0 {
			changed = `version + 0 > $3 AND entrant_id BETWEEN $6 AND $7`
		}
	}
	return db.Each(tx, func(l *listing) []any { return append(l.fields(), &l.status, &l.regular) }, visit, `
		SELECT `+standingColumns+`,
			(SELECT status FROM members m WHERE m.community_id = $4 AND m.player_id = s.player_id),
			(SELECT regular FROM players p WHERE p.id = s.player_id)
		FROM standings s WHERE board_id = $1 AND season = $2 AND `+changed+` LIMIT $5`, args...)
}

var errFarBehind = errors.New("the index is far behind")
