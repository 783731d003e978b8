package board

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A replay is the one way in which standings change. It recomputes history from a moment on, a stretch
// at a time, and stores nothing itself. Adding the newest result is a replay with nothing stored after it.
type replay struct {
	change
	// board has the rules, and the history before the moment.
	board Board

	states map[entrant]standing.State
	finals map[seasonKey]final
	// removedFrom holds the standings that have lost a line.
	removedFrom map[seasonKey]id.Player
}

type seasonKey struct {
	season  int
	entrant entrant
}

// A final is the last line of an entrant's season so far.
type final struct {
	player id.Player
	state  standing.State
	// changed holds if any of the season's lines did, since the indexes of spans learn of that from the standing.
	changed bool
}

// A stretch is some entries of history, as a replay leaves them.
type stretch struct {
	lines, erased []line
	// steps holds what each added entry did to its seats.
	steps [][]standing.Step
}

func newReplay(b Board, c change) *replay {
	return &replay{
		change: c, board: b,
		states: map[entrant]standing.State{}, finals: map[seasonKey]final{}, removedFrom: map[seasonKey]id.Player{},
	}
}

// play replays the next stored entries, with the new ones that belong among them.
func (r *replay) play(tx *db.Tx, stored [][]line, fresh []Entry) (s stretch, err error) {
	entries := make([][]line, 0, len(stored)+len(fresh))
	for _, lines := range stored {
		if r.moveMerged(lines); r.erases(lines) {
			r.markRemoved(lines...)
			s.erased = append(s.erased, lines...)
		} else {
			entries = append(entries, lines)
		}
	}
	for _, e := range fresh {
		entries = append(entries, r.board.lines(e))
	}
	slices.SortFunc(entries, func(a, b []line) int { return a[0].Compare(b[0].Moment) })
	for _, lines := range entries {
		r.queueStates(tx, lines)
	}
	if err := tx.Flush(); err != nil {
		return s, err
	}
	rules := r.board.Rules()
	for _, lines := range entries {
		steps, err := r.playEntry(rules, lines)
		if err != nil {
			return s, err
		}
		if s.lines = append(s.lines, lines...); lines[0].effect == added {
			s.steps = append(s.steps, steps)
		}
	}
	return s, nil
}

func (r *replay) moveMerged(lines []line) {
	for i := range lines {
		if l := &lines[i]; r.merged[l.player] != 0 {
			r.markRemoved(*l)
			l.entrant, l.player, l.effect = l.withPlayer(r.merged[l.player]), r.merged[l.player], moved
		}
	}
}

// queueStates asks for the states that the replay starts from, of the entrants whom it has not met yet.
func (r *replay) queueStates(tx *db.Tx, lines []line) {
	for i := range lines {
		who := lines[i].entrant
		if _, met := r.states[who]; !met {
			r.states[who] = standing.State{}
			r.board.queueStateBefore(tx, who, r.from, func(row standingRow) { r.states[who] = row.state })
		}
	}
}

// playEntry brings an entry's lines up to date.
func (r *replay) playEntry(rules standing.Rules, lines []line) ([]standing.Step, error) {
	before := make([]standing.State, len(lines))
	for i := range lines {
		before[i] = r.states[lines[i].entrant]
	}
	steps, err := rules.Play(gameOf(lines), r.board.seasonAt(lines[0].At), before)
	for i, step := range steps {
		l := &lines[i]
		if l.state.HasHistory() && l.state.Season != step.After.Season {
			r.markRemoved(*l)
		}
		if l.effect == unchanged && (l.state != step.After || l.ratingBefore != step.Before.Rating) {
			l.effect = recomputed
		}
		l.state, l.ratingBefore = step.After, step.Before.Rating
		r.states[l.entrant] = l.state
		key := seasonKey{l.state.Season, l.entrant}
		r.finals[key] = final{l.player, l.state, r.finals[key].changed || l.effect != unchanged}
	}
	return steps, err
}

// markRemoved notes lines that are no longer part of the standing that they were.
func (r *replay) markRemoved(lines ...line) {
	for _, l := range lines {
		r.removedFrom[seasonKey{l.state.Season, l.entrant}] = l.player
	}
}

// standings gives those that the replay has changed, or all that it has met, in the order of their key.
func (r *replay) standings(tx *db.Tx, all bool) ([]standingRow, error) {
	for key, player := range r.removedFrom {
		if _, replayed := r.finals[key]; !replayed {
			r.queueFinal(tx, key, player)
		}
	}
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	var rows []standingRow
	for key, last := range r.finals {
		if _, lostLine := r.removedFrom[key]; all || last.changed || lostLine {
			rows = append(rows, standingRow{key.entrant, last.player, last.state})
		}
	}
	slices.SortFunc(rows, func(a, b standingRow) int {
		return cmp.Or(cmp.Compare(a.state.Season, b.state.Season), cmp.Compare(a.entrant, b.entrant))
	})
	return rows, nil
}

// queueFinal asks for a standing that has no line in the replay. With none before it either, it is empty.
func (r *replay) queueFinal(tx *db.Tx, key seasonKey, player id.Player) {
	r.finals[key] = final{player: player, state: standing.State{Season: key.season}}
	until := r.from
	if key.season <= len(r.board.SeasonEnds) {
		until = earlier(until, startOf(r.board.SeasonEnds[key.season-1]))
	}
	r.board.queueStateBefore(tx, key.entrant, until, func(row standingRow) {
		if row.state.Season == key.season {
			r.finals[key] = final{player: row.player, state: row.state}
		}
	})
}
