package board

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// A DryRun is what an operation did to boards before it was rolled back. Its replays
// were only noted, as in a rehearsal, so that it held the writer for no longer than a report does.
type DryRun struct {
	boards map[id.Board]*triedBoard
}

// A triedBoard is a board as the operation left it.
type triedBoard struct {
	View
	// lockedAt is the version that the operation gave it first.
	lockedAt int64
	// change is the replay that is left to do. It starts at the end if there is none.
	change change
	// written holds the standings that the operation changed by itself, or whose memberships it did.
	written []listing
}

func (v View) noteLocked(tx *db.Tx) {
	if d := db.Attached[DryRun](tx); d != nil && d.boards[v.ID] == nil {
		d.boards[v.ID] = &triedBoard{View: v, lockedAt: v.Version, change: change{from: end}}
	}
}

// Observe is the db.Observer that fills it.
func (d *DryRun) Observe(tx *db.Tx, work func() error) error {
	p := newPlan(nil)
	d.boards = map[id.Board]*triedBoard{}
	db.Attach(tx, d)
	db.Attach(tx, p)
	if err := work(); err != nil {
		return err
	}
	for _, tried := range d.boards {
		var err error
		if tried.Board, err = load(tx, tried.ID); err != nil {
			return err
		}
		if planned := p.boards[tried.ID]; planned != nil {
			tried.change = tried.combine(planned.changes)
		}
		for _, season := range tried.seasonsShown() {
			note := func(l listing) { tried.written = append(tried.written, l) }
			if err := tried.eachListing(tx, season, tried.lockedAt-1, maxCatchUpInWrite, note); err != nil {
				return err
			}
		}
	}
	return nil
}

// seasonsShown are the present season, and a past one in which a correction starts.
func (t *triedBoard) seasonsShown() []int {
	present := len(t.SeasonEnds) + 1
	if t.change.rules {
		return []int{present}
	}
	return slices.Compact([]int{present, t.seasonAt(t.change.from.At)})
}

// Community is the one whose boards were locked, as the actor met it. It is zero if there were none.
func (d *DryRun) Community() community.Access {
	for _, tried := range d.boards {
		return tried.Access
	}
	return community.Access{}
}

// Added lists the players of the entries that the operation added to history.
func (d *DryRun) Added() (players []id.Player) {
	for _, tried := range d.boards {
		for _, e := range tried.change.added {
			players = append(players, e.Players...)
		}
	}
	return players
}

// MergedInto lists those into whom the operation merged someone.
func (d *DryRun) MergedInto() (players []id.Player) {
	for _, tried := range d.boards {
		players = slices.AppendSeq(players, maps.Values(tried.change.merged))
	}
	return players
}
