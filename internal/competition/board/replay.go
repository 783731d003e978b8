package board

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// Record puts entries, which are in order, into history, and brings everything
// after them up to date. It tells each what it did to its seats.
func (l *Locked) Record(tx *db.Tx, entries []Entry, told func(entry int, steps []standing.Step) error) error {
	return l.RecordEach(tx, len(entries), func(i int) (Entry, error) { return entries[i], nil }, told)
}

// RecordEach is Record for more entries than are worth holding. It asks for each once the one before is told.
func (l *Locked) RecordEach(tx *db.Tx, count int, entry func(int) (Entry, error),
	told func(entry int, steps []standing.Step) error) error {
	if count == 0 {
		return nil
	}
	first, err := entry(0)
	if err != nil {
		return err
	}
	r := l.replayFrom(tx, first.Moment)
	r.appendsOne = count == 1 && l.reserved == 0
	r.added = additions{count: count, next: first, entry: entry, onPlayed: told}
	if count == 1 {
		r.limitToEntrant(l.lines(first))
	}
	return r.run()
}

// Erase takes entries out of history, and brings everything after them up to date.
func (l *Locked) Erase(tx *db.Tx, moments ...standing.Moment) error {
	if len(moments) == 0 {
		return nil
	}
	r := l.replayFrom(tx, slices.MinFunc(moments, standing.Moment.Compare))
	var erased []line
	for _, at := range moments {
		lines, err := db.All(tx, (*line).fields,
			`DELETE FROM history WHERE board_id = $1 AND played_at = $2 AND arrival = $3 RETURNING `+lineColumns,
			l.ID, at.At, at.Arrival)
		if err != nil {
			return err
		}
		erased = append(erased, lines...)
	}
	r.markRemoved(erased...)
	r.limitToEntrant(erased)
	return r.run()
}

// Merge gives one player's history to another, with whom they share no entry.
func (l *Locked) Merge(tx *db.Tx, from, into id.Player) error {
	if l.Type.Gallery() {
		if err := tx.Exec(`UPDATE history SET player_id = $3 WHERE board_id = $1 AND player_id = $2`,
			l.ID, from, into); err != nil {
			return err
		}
		return tx.Exec(`UPDATE standings SET player_id = $3, version = $4 WHERE board_id = $1 AND player_id = $2`,
			l.ID, from, into, l.Version)
	}
	moved, err := db.All(tx, (*line).fields,
		`UPDATE history SET entrant_id = $3, player_id = $3 WHERE board_id = $1 AND entrant_id = $2 RETURNING `+lineColumns,
		l.ID, from, into)
	if err != nil || len(moved) == 0 {
		return err
	}
	r := l.replayFrom(tx, slices.MinFunc(moved, func(a, b line) int { return a.Compare(b.Moment) }).Moment)
	r.limitToEntrant(moved[:1])
	for _, l := range moved {
		r.markRemoved(l)
		l.entrant, l.player = entrant(from), from
		r.markRemoved(l)
	}
	return r.run()
}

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

	added additions
	// appendsOne holds while the replay is of one report with nothing after it, which moves nobody else.
	appendsOne    bool
	ratingChanges ratingChanges

	states      map[entrant]standing.State
	finals      map[seasonKey]final
	removedFrom map[seasonKey]id.Player
	// Lines that wait to be written. New ones go apart, since SQLite journals every page that an overwrite might touch.
	changed, fresh []line
}

type additions struct {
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
	for stored, err := range r.board.entriesFrom(r.tx, r.from, r.only) {
		if err != nil {
			return err
		}
		r.appendsOne = false
		if err := r.playAdded(&stored[0].Moment); err != nil {
			return err
		}
		if _, err := r.play(stored, &r.changed); err != nil {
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
