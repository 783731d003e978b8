package board

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A replay is the one way in which standings change. It recomputes history from a
// moment on, taking in the added entries where they belong, and writes only the
// lines and standings that come out different. Adding the newest result is a
// replay with nothing stored after it.
type replay struct {
	tx    *db.Tx
	board Board
	rules standing.Rules
	from  standing.Moment
	// only is the single entrant whom the change concerns, or zero.
	only entrant

	added pendingEntries
	// atEnd says that no history is stored from that moment on.
	atEnd bool
	// appendsReports holds while the replay is of reports with nothing after them, which move nobody else.
	appendsReports bool
	ratingChanges  ratingChanges

	states      map[entrant]standing.State
	finals      map[seasonKey]final
	removedFrom map[seasonKey]id.Player
	// Lines that wait to be written. New ones go apart, since SQLite journals every page that an overwrite might touch.
	changed, fresh []line
}

type pendingEntries struct {
	count, taken int
	next         Entry
	entry        func(int) (Entry, error)
	onPlayed     func(entry int, steps []standing.Step) error
}

type seasonKey struct {
	season  int
	entrant entrant
}

// A final is the last line of an entrant's season so far.
type final struct {
	standingRow
	changed bool
}

func (l *Locked) replayFrom(tx *db.Tx, from standing.Moment) *replay {
	if l.ratingChanges == nil {
		l.ratingChanges = ratingChanges{}
	}
	return &replay{
		tx: tx, board: l.Board, rules: l.Rules(), from: from, ratingChanges: l.ratingChanges,
		states: map[entrant]standing.State{}, finals: map[seasonKey]final{}, removedFrom: map[seasonKey]id.Player{},
	}
}

// queueStart asks for the state of the entries' players, and whether any history comes after them.
func (r *replay) queueStart(entries []Entry) {
	r.atEnd = true
	r.board.queueHasHistoryFrom(r.tx, r.from, func() { r.atEnd = false })
	for _, e := range entries {
		for _, player := range e.Players {
			who := r.board.entrant(e.Result, player)
			if _, asked := r.states[who]; !asked {
				r.states[who] = standing.State{}
				r.board.queueStateBefore(r.tx, who, r.from, func(row standingRow) { r.states[who] = row.state })
			}
		}
	}
}

// limitToEntrant keeps the replay to one entrant, on a board where nobody's standing
// depends on another's.
func (r *replay) limitToEntrant(concerned []line) {
	if len(concerned) == 1 && !r.board.Type.Versus() {
		r.only = concerned[0].entrant
	}
}

// markRemoved notes lines that are no longer part of the standing that they were.
func (r *replay) markRemoved(lines ...line) {
	for _, l := range lines {
		r.removedFrom[seasonKey{l.state.Season, l.entrant}] = l.player
	}
}

func (r *replay) run() error {
	if !r.atEnd {
		if err := r.playStored(); err != nil {
			return err
		}
	}
	if err := r.playAdded(nil); err != nil {
		return err
	}
	if err := r.writeLines(); err != nil {
		return err
	}
	return r.writeStandings()
}

func (r *replay) playStored() error {
	for stored, err := range r.board.entriesFrom(r.tx, r.from, r.only) {
		if err != nil {
			return err
		}
		r.appendsReports = false
		if err := r.playAdded(&stored[0].Moment); err != nil {
			return err
		}
		if _, err := r.play(stored, &r.changed); err != nil {
			return err
		}
	}
	return nil
}

// playAdded plays the added entries before a moment, or with none all the rest.
func (r *replay) playAdded(before *standing.Moment) error {
	for a := &r.added; a.taken < a.count && (before == nil || a.next.Compare(*before) < 0); {
		steps, err := r.play(r.board.lines(a.next), &r.fresh)
		if err != nil {
			return err
		}
		if a.onPlayed != nil {
			if err := a.onPlayed(a.taken, steps); err != nil {
				return err
			}
		}
		if a.taken++; a.taken < a.count {
			if a.next, err = a.entry(a.taken); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *replay) play(lines []line, unwritten *[]line) ([]standing.Step, error) {
	before := make([]standing.State, len(lines))
	for i := range lines {
		state, known := r.states[lines[i].entrant]
		if !known {
			row, err := r.board.stateBefore(r.tx, lines[i].entrant, r.from)
			if err != nil {
				return nil, err
			}
			state = row.state
		}
		before[i] = state
	}
	steps, err := r.rules.Play(gameOf(lines), r.board.seasonAt(lines[0].At), before)
	if err != nil {
		return nil, err
	}
	for i, step := range steps {
		if l, changed := r.keep(lines[i], step); changed {
			*unwritten = append(*unwritten, l)
		}
	}
	if len(*unwritten) >= linesPerRead {
		err = r.writeLines()
	}
	return steps, err
}

// keep notes a step, and gives its line as that now stands.
func (r *replay) keep(l line, step standing.Step) (_ line, changed bool) {
	if l.state.HasHistory() && l.state.Season != step.After.Season {
		r.markRemoved(l)
	}
	changed = l.state != step.After || l.ratingBefore != step.Before.Rating
	l.state, l.ratingBefore = step.After, step.Before.Rating
	r.states[l.entrant] = l.state
	r.finals[seasonKey{l.state.Season, l.entrant}] = final{standingRow{l.entrant, l.player, l.state}, changed}
	return l, changed
}

var (
	replaceLine     = db.Replacing(lineKey, lineOutcome)
	replaceStanding = db.Replacing("board_id, season, entrant_id", "player_id, version, "+stateColumns)
)

func (r *replay) writeLines() error {
	const history = `history (` + lineColumns + `)`
	if err := db.Insert(r.tx, history, r.changed, (*line).fields, replaceLine); err != nil {
		return err
	}
	if err := db.Insert(r.tx, history, r.fresh, (*line).fields, ""); err != nil {
		return err
	}
	r.changed, r.fresh = r.changed[:0], r.fresh[:0]
	return nil
}

func (r *replay) writeStandings() error {
	for key, player := range r.removedFrom {
		last, replayed := r.finals[key]
		if !replayed {
			var err error
			if last.standingRow, err = r.board.stateBefore(r.tx, key.entrant, r.from); err != nil {
				return err
			}
			if last.state.Season != key.season {
				last.standingRow = standingRow{key.entrant, player, standing.State{Season: key.season}}
			}
		}
		r.finals[key] = final{last.standingRow, true}
	}
	maps.DeleteFunc(r.finals, func(_ seasonKey, last final) bool { return !last.changed })
	if err := r.noteRatingChanges(); err != nil {
		return err
	}
	// In the order of the table's key, which is the quickest to write.
	keys := slices.SortedFunc(maps.Keys(r.finals), func(a, b seasonKey) int {
		return cmp.Or(cmp.Compare(a.season, b.season), cmp.Compare(a.entrant, b.entrant))
	})
	return db.Insert(r.tx, `standings (board_id, version, `+standingColumns+`)`, keys, func(key *seasonKey) []any {
		last := r.finals[*key]
		return append([]any{r.board.ID, r.board.Version}, last.fields()...)
	}, replaceStanding)
}
