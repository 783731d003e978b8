package board

import (
	"math"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// A plan is what operations that were handed over do to history. While they run, it takes the place of their replays.
type plan struct {
	boards map[id.Board]*plannedBoard
	// editions is empty during the rehearsal.
	editions map[id.Board]*Edition
	// afterwards are the steps that need the new standings.
	afterwards []func(*db.Tx) error
}

type plannedBoard struct {
	View
	changes []change
	notice  ratingNotice
}

func newPlan(editions map[id.Board]*Edition) *plan {
	return &plan{boards: map[id.Board]*plannedBoard{}, editions: editions}
}

// A runsApartError names the first operation that cannot share a replay with those before it.
type runsApartError struct{ operation int }

func (runsApartError) Error() string { return "an operation needs a replay of its own" }

func (p *plan) run(tx *db.Tx, operations []*db.Operation) error {
	db.Attach(tx, p)
	defer db.Attach[plan](tx, nil)
	if err := operations[0].RunIn(tx); err != nil {
		return err
	}
	for i := 1; i < len(operations); i++ {
		if tx.Full() && len(p.editions) == 0 || operations[i].RunIn(tx) != nil || !p.canBeShared() {
			return runsApartError{i}
		}
	}
	return nil
}

// canBeShared reports whether each added entry still gets a true receipt. It would not from
// a history with another's merge or change of rules in it, or from another's position.
// Nor does a rederivation see what others do to its sources.
func (p *plan) canBeShared() bool {
	for _, b := range p.boards {
		adds := slices.ContainsFunc(b.changes, func(c change) bool { return len(c.added) > 0 })
		alters := slices.ContainsFunc(b.changes, func(c change) bool { return c.rules || len(c.merged) > 0 })
		rederives := slices.ContainsFunc(b.changes, func(c change) bool { return c.rederived != nil })
		if rederives || adds && (alters || !b.Type.Versus()) {
			return false
		}
	}
	return true
}

// note stands in for a replay. What it gives for the added entries is right once the editions are written.
func (p *plan) note(tx *db.Tx, l *Locked, c change) (steps [][]standing.Step, err error) {
	if p.boards[l.ID] == nil {
		p.boards[l.ID] = &plannedBoard{}
	}
	planned, after := p.boards[l.ID], l.Board
	planned.View, planned.changes = l.View, append(planned.changes, c)
	if e := p.editions[l.ID]; e != nil {
		after = e.replacing(l.Board)
		if len(c.added) > 0 && !l.Type.Versus() && l.From == nil {
			if err := e.moveStandings(tx, l); err != nil {
				return nil, err
			}
		}
	}
	for _, e := range c.added {
		s, err := newReplay(after, change{from: e.Moment}).play(tx, nil, []Entry{e})
		if err != nil {
			return nil, err
		}
		steps = append(steps, s.steps...)
	}
	return steps, nil
}

// moveStandings is for an entry that pays by the position that it reaches. Only its own players' standings are staged.
func (e *Edition) moveStandings(tx *db.Tx, l *Locked) error {
	rows, err := takeStaged(tx, l.ID, e.number, math.MaxInt32)
	if err != nil {
		return err
	}
	return l.storeStandings(tx, rows)
}

// afterReplay runs a step now, or for an operation that was handed over, when its standings are on their way.
func afterReplay(tx *db.Tx, step func(*db.Tx) error) error {
	if p := db.Attached[plan](tx); p != nil {
		p.afterwards = append(p.afterwards, step)
		return nil
	}
	return step(tx)
}
