package board

import (
	"slices"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// Head-to-head reads history, and so is kept to the top of a table and to groups of a league's size.
const (
	MaxHeadToHeadRows  = 1000
	MaxHeadToHeadGroup = 64
)

// breakTies fills in the head-to-head part of the keys of a new index. That part is the size of the
// level group times a base, less how many of it are ahead. So a group that has not changed is seen to be done.
func (sv seasonView) breakTies(tx *db.Tx, x *index) error {
	const base = 2 * MaxHeadToHeadGroup
	rules := sv.Rules()
	at := rules.HeadToHeadAt()
	if at == 0 {
		return nil
	}
	for _, group := range x.levelGroups(at) {
		done := int64(len(group) * base)
		if !slices.ContainsFunc(group, func(e *indexEntry) bool { return e.key[at] > done || e.key[at] <= done-base }) {
			continue
		}
		ahead := make([]int, len(group))
		if len(group) > 1 && len(group) <= MaxHeadToHeadGroup {
			meetings, err := sv.meetings(tx, group)
			if err != nil {
				return err
			}
			if ahead, err = rules.HeadToHead(len(group), meetings); err != nil {
				return err
			}
		}
		for i, old := range group {
			entry := *old // which earlier indexes share
			entry.key[at] = done - int64(ahead[i])
			x.order.Delete(old)
			x.order.Set(&entry)
			x.byEntrant.Set(entry.entrant, &entry)
		}
	}
	return nil
}

// levelGroups parts the top of the order into runs whose keys are equal before an index.
func (x *index) levelGroups(at int) (groups [][]*indexEntry) {
	rows := 0
	x.order.Scan(func(e *indexEntry) bool {
		if rows == 0 || !slices.Equal(groups[len(groups)-1][0].key[:at], e.key[:at]) {
			if rows >= MaxHeadToHeadRows {
				return false
			}
			groups = append(groups, nil)
		}
		groups[len(groups)-1], rows = append(groups[len(groups)-1], e), rows+1
		return true
	})
	return groups
}

// meetings reads the view's games in which some of a group were on opposite sides.
func (sv seasonView) meetings(tx *db.Tx, group []*indexEntry) (meetings []standing.Meeting, err error) {
	entrants := make([]entrant, len(group))
	for i, e := range group {
		entrants[i] = e.entrant
	}
	from, until := sv.bounds()
	stored := sv.previewed.withMerged(entrants)
	moments := map[standing.Moment]bool{}
	for _, s := range sv.spans(startOf(from)) {
		for i, own := range stored[1:] {
			db.Queue(tx, func(m *standing.Moment) []any { return []any{&m.At, &m.Arrival} }, func(m standing.Moment) { moments[m] = true },
				`SELECT own.played_at, own.arrival`+opponents+`AND own.played_at >= $5 AND other.entrant_id + 0 = ANY($6)`,
				sv.ID, s.edition, earlier(s.until, startOf(until)).At, own, from, db.List(stored[:i+1]))
		}
	}
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	var entries [][]line
	for moment := range moments {
		lines, err := sv.linesAt(tx, moment)
		if err != nil {
			return nil, err
		}
		entries = append(entries, lines)
	}
	for _, lines := range sv.asPreviewed(entries) {
		m := standing.Meeting{Game: gameOf(lines)}
		for _, l := range lines {
			m.Entrants = append(m.Entrants, slices.Index(entrants, l.entrant))
		}
		meetings = append(meetings, m)
	}
	return meetings, nil
}
