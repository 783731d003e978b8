package board

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
)

// A seasonComparison ranks one season twice: as it is, and as an operation would leave it.
type seasonComparison struct {
	before, after seasonView
	rows          []comparedRow
}

type comparedRow struct {
	entrant       entrant
	player        id.Player
	before, after rankedState
}

// A rankedState is as much of a state as a Placing needs, since there may be a million.
type rankedState struct {
	listed   bool
	key      standing.Key
	value    float64
	position int
}

func newSeasonComparison(before Board, t *triedBoard, season int, now time.Time) (c *seasonComparison, err error) {
	c = &seasonComparison{}
	if c.before, err = before.seasonView(season, now); err != nil {
		return nil, err
	}
	c.after, err = t.seasonView(season, now)
	c.after.parts, c.after.previewed = before.parts, t.change
	return c, err
}

func (sv seasonView) rankedState(l listing) rankedState {
	if l.regular || !sv.lists(l.state, l.status) {
		return rankedState{}
	}
	rules := sv.Rules()
	aged := rules.Age(l.state, sv.asOf)
	return rankedState{listed: true, key: rules.Key(aged), value: rules.Value(aged)}
}

// read takes the stored standings, with those that were written or replayed in their place afterwards.
func (c *seasonComparison) read(tx *db.Tx, written []listing, replayed []standingRow, limit int) error {
	season, changed := c.after.season.Number, map[entrant]listing{}
	for _, l := range written {
		if l.state.Season == season {
			changed[l.entrant] = l
		}
	}
	for _, row := range replayed {
		if row.state.Season == season {
			changed[row.entrant] = listing{row, changed[row.entrant].membership}
		}
	}
	err := c.before.eachListing(tx, season, 0, limit, func(before listing) {
		after := before
		if l, found := changed[before.entrant]; found {
			after = listing{l.standingRow, cmp.Or(l.membership, before.membership)}
			delete(changed, before.entrant)
		}
		c.rows = append(c.rows, comparedRow{before.entrant, after.player, c.before.rankedState(before), c.after.rankedState(after)})
	})
	if err != nil {
		return err
	}
	if len(c.rows) == limit {
		return errLongRead
	}
	return c.addNewcomers(tx, slices.Collect(maps.Values(changed)))
}

// addNewcomers adds those who have no standing yet. One who is no member yet either would become one.
func (c *seasonComparison) addNewcomers(tx *db.Tx, newcomers []listing) error {
	players, members := make([]id.Player, len(newcomers)), map[id.Player]membership{}
	for i, l := range newcomers {
		players[i] = l.player
	}
	err := c.before.eachMembership(tx, players, func(player id.Player, m membership) { members[player] = m })
	for _, l := range newcomers {
		l.membership = cmp.Or(members[l.player], membership{status: community.Active})
		c.rows = append(c.rows, comparedRow{entrant: l.entrant, player: l.player, after: c.after.rankedState(l)})
	}
	return err
}

// movesOfEachSplit leaves out those in which nothing moves. A board that holds no splits is one.
func (c *seasonComparison) movesOfEachSplit(tx *db.Tx) (all []Moves, err error) {
	bySplit := map[id.Tag][]comparedRow{}
	for _, row := range c.rows {
		bySplit[splitOf(row.entrant)] = append(bySplit[splitOf(row.entrant)], row)
	}
	for _, split := range slices.Sorted(maps.Keys(bySplit)) {
		one := seasonComparison{c.before, c.after, bySplit[split]}
		one.before.Split.ID = split
		if err := one.before.rank(tx, one.rows, func(r *comparedRow) *rankedState { return &r.before }); err != nil {
			return nil, err
		}
		if err := one.after.rank(tx, one.rows, func(r *comparedRow) *rankedState { return &r.after }); err != nil {
			return nil, err
		}
		if moves := one.moves(); moves.Total > 0 && len(all) < MaxMovedSplits {
			all = append(all, moves)
		}
	}
	return all, nil
}

// rank gives the listed states of one side their positions.
func (sv seasonView) rank(tx *db.Tx, rows []comparedRow, side func(*comparedRow) *rankedState) error {
	x := emptyIndex(basis{})
	for i := range rows {
		if state := side(&rows[i]); state.listed {
			entry := &indexEntry{key: state.key, entrant: rows[i].entrant}
			x.order.Set(entry)
			x.byEntrant.Set(entry.entrant, entry)
		}
	}
	if err := sv.breakTies(tx, x); err != nil {
		return err
	}
	positions := make(map[entrant]int, x.order.Len())
	for _, ranked := range x.positionRange(pagination.Request{Limit: x.order.Len()}) {
		positions[ranked.entrant] = ranked.position
	}
	for i := range rows {
		side(&rows[i]).position = positions[rows[i].entrant]
	}
	return nil
}

// withMerged adds, to some entrants, those whose lines the change gives them.
func (c change) withMerged(entrants []entrant) []entrant {
	all := slices.Clone(entrants)
	for from, into := range c.merged {
		for _, who := range entrants {
			if split, player := SplitEntrant(int64(who)); id.Player(player) == into {
				all = append(all, entrant(JoinEntrant(split, int64(from))))
			}
		}
	}
	return all
}

// asPreviewed gives stored entries as the previewed change would leave them, and those that it adds to the view.
func (sv seasonView) asPreviewed(entries [][]line) [][]line {
	r := newReplay(sv.Board, sv.previewed)
	for _, lines := range entries {
		r.moveMerged(lines)
	}
	entries = slices.DeleteFunc(entries, r.erases)
	for _, e := range r.added {
		if sv.seasonAt(e.At) == sv.season.Number {
			entries = append(entries, sv.lines(e))
		}
	}
	return entries
}

func (sv seasonView) placing(state rankedState) Placing {
	if !state.listed {
		return Placing{}
	}
	return Placing{state.position, state.value, sv.TierOf(Standing{Position: state.position, Value: state.value})}
}

func (c *seasonComparison) moves() Moves {
	position := func(before, after int) int { return cmp.Or(after, before) }
	slices.SortFunc(c.rows, func(a, b comparedRow) int {
		higher := position(a.before.position, a.after.position) - position(b.before.position, b.after.position)
		return cmp.Or(higher, cmp.Compare(a.player, b.player))
	})
	all := Moves{Before: c.before.Board, After: c.after.Board, Season: c.after.season}
	var shifted []Move
	for _, row := range c.rows {
		m := Move{community.Person{ID: row.player}, c.before.placing(row.before), c.after.placing(row.after)}
		switch {
		case row.before.listed != row.after.listed || all.ChangesValue(m) || m.ChangesTier():
			all.Rows = appendUpTo(all.Rows, m, MaxMoves)
		case m.Before.Position != m.After.Position:
			shifted = appendUpTo(shifted, m, MaxMoves)
		default:
			continue
		}
		all.Total++
	}
	all.Rows = append(all.Rows, shifted[:min(len(shifted), MaxMoves-len(all.Rows))]...)
	slices.SortStableFunc(all.Rows, func(a, b Move) int {
		return position(a.Before.Position, a.After.Position) - position(b.Before.Position, b.After.Position)
	})
	return all
}

func appendUpTo(moves []Move, m Move, limit int) []Move {
	if len(moves) == limit {
		return moves
	}
	return append(moves, m)
}

// ChangesValue reports whether people would read another value.
func (all Moves) ChangesValue(m Move) bool {
	return m.Before.Value != m.After.Value && all.Before.Show(i18n.English, m.Before.Value) != all.After.Show(i18n.English, m.After.Value)
}

// ChangesTier reports whether the standing would have another tier, or another role for it.
func (m Move) ChangesTier() bool {
	return m.Before.Tier.Label != m.After.Tier.Label || m.Before.Tier.DiscordRole != m.After.Tier.DiscordRole
}
