package board

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
)

// A follower is a derived board, or one that holds splits, as one of its sources meets it.
// Whatever changes a source's history makes the same change to its followers, in the same operation.
type follower struct {
	Locked
	// isLocked is false until the operation has something to change there.
	isLocked bool
}

// Followed reports whether any board has ever followed this one.
func (b Board) Followed() bool { return b.followed }

// loadFollowers needs no lock of theirs, since what they count changes only while their sources are locked.
func (b Board) loadFollowers(tx *db.Tx) (followers []Board, err error) {
	if !b.followed {
		return nil, nil
	}
	err = db.Each(tx, (*Board).fields, func(f Board) {
		if slices.Contains(f.From.Boards, b.Slug) {
			followers = append(followers, f)
		}
	}, `SELECT `+columns+` FROM boards WHERE community_id = $1 AND derived_from IS NOT NULL AND NOT hidden`, b.Community)
	slices.SortFunc(followers, func(a, b Board) int { return cmp.Compare(a.ID, b.ID) })
	return followers, err
}

func (l *Locked) eachFollower(tx *db.Tx, visit func(*follower) error) error {
	if l.followers == nil {
		boards, err := l.loadFollowers(tx)
		if err != nil {
			return err
		}
		for _, b := range boards {
			l.followers = append(l.followers, &follower{Locked: Locked{View: View{b, l.Access}}})
		}
	}
	for _, f := range l.followers {
		if err := visit(f); err != nil {
			return err
		}
	}
	return nil
}

func (f *follower) lock(tx *db.Tx) (err error) {
	if f.isLocked {
		return nil
	}
	if f.Board, err = raiseVersion(tx, f.ID); err != nil {
		return err
	}
	f.isLocked = true
	return f.refreshDiscord(tx)
}

// lockFollowers visits them all, locked.
func (l *Locked) lockFollowers(tx *db.Tx, visit func(*Locked) error) error {
	return l.eachFollower(tx, func(f *follower) error {
		if err := f.lock(tx); err != nil {
			return err
		}
		return visit(&f.Locked)
	})
}

// A derivedEntry is an entry of an addition, as a follower holds it.
type derivedEntry struct {
	Entry
	from  Addition
	index int
}

// followersAdditions gives what additions add to their boards' followers. Two of the boards may have the same one.
func followersAdditions(tx *db.Tx, additions []Addition) ([]Addition, error) {
	boards, entries := map[id.Board]*follower{}, map[id.Board][]derivedEntry{}
	for _, a := range additions {
		err := a.Board.eachFollower(tx, func(f *follower) error {
			for i, e := range a.Entries {
				if derived, counts := f.derive(e); counts {
					boards[f.ID], entries[f.ID] = f, append(entries[f.ID], derivedEntry{derived, a, i})
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	var more []Addition
	for _, board := range slices.Sorted(maps.Keys(boards)) {
		if err := boards[board].lock(tx); err != nil {
			return nil, err
		}
		more = append(more, boards[board].addition(entries[board]))
	}
	return more, nil
}

func (f *follower) addition(entries []derivedEntry) Addition {
	slices.SortFunc(entries, func(a, b derivedEntry) int { return a.Compare(b.Moment) })
	a := Addition{Board: &f.Locked, Entries: make([]Entry, len(entries))}
	for i, e := range entries {
		a.Entries[i] = e.Entry
	}
	a.Told = func(entry int, steps []standing.Step) {
		if e := entries[entry]; e.from.ToldElsewhere != nil {
			e.from.ToldElsewhere(e.index, f.outcome(e.from.Entries[e.index], steps))
		}
	}
	return a
}

func (l *Locked) eraseFromFollowers(tx *db.Tx, entries []Entry) error {
	return l.eachFollower(tx, func(f *follower) error {
		var counted []Entry
		for _, e := range entries {
			if derived, counts := f.derive(e); counts {
				counted = append(counted, derived)
			}
		}
		if counted == nil {
			return nil
		}
		if err := f.lock(tx); err != nil {
			return err
		}
		return f.Erase(tx, counted...)
	})
}

// An Outcome is what a result does on a derived board, or in a split.
type Outcome struct {
	// Board has its Split set for a split.
	Board Board
	Seats []ValueChange
}

// A ValueChange is a standing's value around a result. Before is nil where there was no best yet.
type ValueChange struct {
	Before *float64
	After  float64
}

// ValueChange is what a step did to its standing's value.
func (b Board) ValueChange(step standing.Step) ValueChange {
	rules := b.Rules()
	c := ValueChange{After: rules.Value(step.After)}
	if step.Before.Played > 0 || !b.Type.KeepsBest() {
		c.Before = new(rules.Value(step.Before))
	}
	return c
}

// ShowMove writes a change of value as people read it on this board.
func (b Board) ShowMove(l i18n.Language, c ValueChange) string {
	if c.Before == nil {
		return b.Show(l, c.After)
	}
	return b.Show(l, *c.Before) + " → " + b.Show(l, c.After)
}

// outcome takes the entry as its source holds it.
func (b Board) outcome(e Entry, steps []standing.Step) Outcome {
	o := Outcome{Board: b, Seats: make([]ValueChange, len(steps))}
	if b.holdsSplits {
		o.Board.Slug = strings.TrimSuffix(b.Slug, splitsSuffix)
		o.Board.showSplit(e.Tags.Get(b.SplitBy))
	}
	for i, step := range steps {
		o.Seats[i] = b.ValueChange(step)
	}
	return o
}

// OutcomesElsewhere gives what an entry of the board does on each of its followers, as history stands now.
func (b Board) OutcomesElsewhere(tx *db.Tx, e Entry) (outcomes []Outcome, err error) {
	followers, err := b.loadFollowers(tx)
	if err != nil {
		return nil, err
	}
	for _, f := range followers {
		derived, counts := f.derive(e)
		if !counts {
			continue
		}
		s, err := newReplay(f, change{from: derived.Moment}).play(tx, nil, []Entry{derived})
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, f.outcome(e, s.steps[0]))
	}
	return outcomes, nil
}

// LatestResults lists those of a derived board or a split, or those that one player had there, the latest first.
func (b Board) LatestResults(tx *db.Tx, player id.Player, limit int) (results []id.Result, err error) {
	condition, args := `AND seat = 0 `, []any{limit}
	if player != 0 {
		condition, args = `AND entrant_id = $5 `, append(args, b.entrant(0, player))
	} else if b.Split.ID != 0 {
		condition, args = `AND entrant_id BETWEEN $5 AND $6 AND seat = 0 `, append(args, firstOf(b.Split.ID), lastOf(b.Split.ID))
	}
	for _, s := range slices.Backward(b.spans(beginning)) {
		db.Queue(tx, db.Single, func(r id.Result) { results = append(results, r) },
			`SELECT arrival`+inSpan+condition+`ORDER BY played_at DESC, arrival DESC LIMIT $4`,
			append([]any{b.ID, s.edition, s.until.At}, args...)...)
	}
	err = tx.Flush()
	return results[:min(len(results), limit)], err
}
