package board

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// The index of a span is counted from history. Like that of a season, it
// catches up by the standings that have changed: only those entrants are counted again.

const (
	// maxLinesAtOnce is how much history a reader may count without waiting for a turn at long reads.
	maxLinesAtOnce = 50_000
	// longReadsAtOnce is how many such turns there are.
	longReadsAtOnce = 2
	// playersPerLookup is how many memberships one query asks for.
	playersPerLookup = 10_000
)

var errLongRead = errors.New("the span has much history")

// A tallyRow is an entrant's tally, and whose it is.
type tallyRow struct {
	player id.Player
	standing.Tally
}

// fromHistory reports whether the stored standings cannot give the view.
func (sv seasonView) fromHistory() bool {
	return sv.span.Bounded() || sv.span.Period == period.All && len(sv.SeasonEnds) > 0 || sv.sort == standing.ByPeak
}

func (sv seasonView) bounds() (from, until time.Time) {
	from, until = sv.span.Start, sv.span.End
	if sv.span.IsSeason() {
		from, until = sv.season.Start, sv.season.End
	}
	return cmp.Or(from, beginning.At), cmp.Or(until, end.At)
}

// recount is catchUp for a view that is counted from history. Without a turn at long reads it may give errLongRead.
func (sv seasonView) recount(tx *db.Tx, earlier *index) (*index, error) {
	changed, err := sv.changedSince(tx, earlier.version)
	if err != nil {
		return nil, err
	}
	c := counter{seasonView: sv, rules: sv.Rules(), tallies: map[entrant]*tallyRow{}}
	// An entrant's own entries are each looked up, which costs a few times more than reading straight on.
	if 4*len(changed) >= earlier.order.Len() {
		earlier, changed = emptyIndex(sv.basis()), []entrant{everyone}
	}
	x := earlier.clone(sv.Version)
	for _, who := range changed {
		x.remove(who)
		if err := c.count(tx, who); err != nil {
			return nil, err
		}
	}
	return x, c.list(tx, x)
}

// changedSince gives the entrants whose lines in the view's seasons may have changed after a version.
func (sv seasonView) changedSince(tx *db.Tx, version int64) ([]entrant, error) {
	if version == 0 {
		return nil, nil
	}
	var seasons []int64
	from, until := sv.bounds()
	for season := sv.seasonAt(from); season <= sv.seasonAt(until); season++ {
		seasons = append(seasons, int64(season))
	}
	changed, err := db.Column[entrant](tx, `
		SELECT DISTINCT entrant_id + 0 FROM standings WHERE board_id = $1 AND season = ANY($2) AND version > $3`,
		sv.ID, db.List(seasons), version)
	return slices.DeleteFunc(changed, func(who entrant) bool { return splitOf(who) != sv.Split.ID }), err
}

// everyone stands for all entrants.
const everyone entrant = 0

// A counter tallies the lines of a view.
type counter struct {
	seasonView
	rules   standing.Rules
	tallies map[entrant]*tallyRow
	lines   int
	// These are for one entry, and are used again for the next.
	seatTallies []*standing.Tally
	storedSteps []standing.Step
}

const (
	selectCounted = `SELECT played_at, arrival, ` + lineFacts + `, rating_before, rating, deviation, played`
	allInSpan     = selectCounted + inSpan + `AND played_at >= $4 ` + inOrder + `LIMIT $5`
	splitInSpan   = selectCounted + inSpan + `AND played_at >= $4 AND entrant_id + 0 BETWEEN $6 AND $7 ` + inOrder + `LIMIT $5`
	ownInSpan     = selectCounted + `
		FROM (SELECT played_at AS own_at, arrival AS own_arrival` + inSpan + `AND played_at >= $4 AND entrant_id = $6) own
		CROSS JOIN history
		WHERE board_id = $1 AND edition = $2 AND played_at = own_at AND arrival = own_arrival ` + inOrder + `LIMIT $5`
)

func (l *line) countedFields() []any {
	outcome := []any{&l.ratingBefore, &l.state.Rating, &l.state.Deviation, &l.state.Played}
	return slices.Concat([]any{&l.At, &l.Arrival}, l.factFields(), outcome)
}

// count tallies one entrant, or everyone.
func (c *counter) count(tx *db.Tx, who entrant) error {
	limit := maxLinesAtOnce
	if c.longRead {
		limit = math.MaxInt32
	}
	var entry []line
	var refusal error
	countEntry := func() {
		if len(entry) > 0 && refusal == nil {
			refusal = c.countEntry(entry, who)
		}
		entry = entry[:0]
	}
	from, until := c.bounds()
	for _, s := range c.spans(startOf(from)) {
		query, args := allInSpan, []any{c.ID, s.edition, earlier(s.until, startOf(until)).At, from, limit - c.lines}
		if who != everyone {
			query, args = ownInSpan, append(args, who)
		} else if split := c.Split.ID; split != 0 {
			query, args = splitInSpan, append(args, firstOf(split), lastOf(split))
		}
		err := db.Each(tx, (*line).countedFields, func(l line) {
			if len(entry) > 0 && entry[0].Moment != l.Moment {
				countEntry()
			}
			entry, c.lines = append(entry, l), c.lines+1
		}, query, args...)
		if err != nil {
			return err
		}
		if c.lines == limit {
			return errLongRead
		}
	}
	countEntry()
	return refusal
}

func (c *counter) countEntry(lines []line, who entrant) error {
	c.seatTallies, c.storedSteps = c.seatTallies[:0], c.storedSteps[:0]
	for i := range lines {
		l := &lines[i]
		stored := standing.Step{After: l.state}
		stored.Before.Rating = l.ratingBefore
		c.seatTallies, c.storedSteps = append(c.seatTallies, c.tallyOf(l, who)), append(c.storedSteps, stored)
	}
	return c.rules.Count(gameOf(lines), c.seatTallies, c.storedSteps)
}

// tallyOf gives that of a line's entrant, or one that is thrown away if they are not being counted.
func (c *counter) tallyOf(l *line, counted entrant) *standing.Tally {
	if counted != everyone && counted != l.entrant {
		return &standing.Tally{}
	}
	row := c.tallies[l.entrant]
	if row == nil {
		row = &tallyRow{player: l.player}
		c.tallies[l.entrant] = row
	}
	return &row.Tally
}

// list puts those of the tallies that the board shows into an index.
func (c *counter) list(tx *db.Tx, x *index) error {
	var players []id.Player
	for _, row := range c.tallies {
		players = append(players, row.player)
	}
	members := make(map[id.Player]membership, len(players))
	for some := range slices.Chunk(players, playersPerLookup) {
		if err := c.eachMembership(tx, some, func(player id.Player, m membership) { members[player] = m }); err != nil {
			return err
		}
	}
	for who, row := range c.tallies {
		if onlySet := row.Played == 0 && c.Type.Rated(); onlySet && !c.ranksValue() {
			continue
		}
		c.putTally(x, c.rules, who, *row, members[row.player])
	}
	return nil
}

// A membership is what, besides its state, decides whether a standing is listed.
type membership struct {
	status  community.Status
	regular bool
}

func (b Board) eachMembership(tx *db.Tx, players []id.Player, visit func(id.Player, membership)) error {
	type row struct {
		player id.Player
		membership
	}
	return db.Each(tx, func(r *row) []any { return []any{&r.player, &r.status, &r.regular} }, func(r row) { visit(r.player, r.membership) },
		`SELECT id, status, regular FROM members JOIN players ON id = player_id WHERE community_id = $1 AND player_id = ANY($2)`,
		b.Community, db.List(players))
}

// readLong is db.Read for work that may go through much of a history. Only a few such run at once.
func readLong[T any](ctx context.Context, s *Service, work func(*db.Tx) (T, error)) (none T, err error) {
	leave, err := s.indexes.longReads.Enter(ctx)
	if err != nil {
		return none, err
	}
	defer leave()
	return db.Read(ctx, s.db, work)
}
