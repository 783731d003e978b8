package board

import (
	"context"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// How much a preview lists: moves of one ranking, and splits of one board.
const (
	MaxMoves       = 100
	MaxMovedSplits = 10
)

// Moves are what an operation would change in one season of a board.
type Moves struct {
	// Before and After differ only if the operation changes the board's settings. Before has its Split set for a split.
	Before, After Board
	Season        Season
	// Total counts the standings whose position, value or tier would change.
	Total int
	// Rows has them from the top down. Where there are too many, those that only shift position are left out first.
	Rows []Move
}

// A Move is one standing before and after. Its player has only an ID.
type Move struct {
	Player        community.Person
	Before, After Placing
}

// A Placing is where a standing is listed. It is zero for one that is not.
type Placing struct {
	Position int
	Value    float64
	Tier     Tier
}

// Moves replays on a snapshot what a dry run left to replay, and compares the standings.
func (s *Service) Moves(ctx context.Context, d *DryRun) ([]Moves, error) {
	longRead := false
	read := func(tx *db.Tx) (all []Moves, err error) {
		for _, board := range slices.Sorted(maps.Keys(d.boards)) {
			moves, err := d.boards[board].moves(tx, longRead)
			if err != nil {
				return nil, err
			}
			all = append(all, moves...)
		}
		return all, nil
	}
	all, err := db.Read(ctx, s.db, read)
	if longRead = errors.Is(err, errLongRead); longRead {
		return readLong(ctx, s, read)
	}
	return all, err
}

func (t *triedBoard) moves(tx *db.Tx, longRead bool) (all []Moves, err error) {
	before, err := OpenByID(tx, actor.Timer(), t.ID, community.See)
	if err != nil {
		return nil, db.Missing(err, nil) // one that the operation would make has no standings to move
	}
	if t.change.from == end && len(t.written) == 0 && reflect.DeepEqual(before.Settings, t.Settings) {
		return nil, nil
	}
	limit := maxLinesAtOnce
	if longRead {
		limit = math.MaxInt32
	}
	replayed, err := t.replay(tx, before.Board, longRead)
	if err != nil {
		return nil, err
	}
	for _, season := range t.seasonsShown() {
		c, err := newSeasonComparison(before.Board, t, season, tx.Now())
		if err != nil {
			return nil, err
		}
		if err := c.read(tx, t.written, replayed, limit); err != nil {
			return nil, err
		}
		moves, err := c.movesOfEachSplit(tx)
		if err != nil {
			return nil, err
		}
		all = append(all, moves...)
	}
	if t.holdsSplits {
		return all, nameSplits(tx, all)
	}
	return all, nil
}

// nameSplits turns the moves of the board that holds splits into those of its owner, whose tiers give no roles there.
func nameSplits(tx *db.Tx, all []Moves) error {
	values := make([]id.Tag, len(all))
	for i, moves := range all {
		values[i] = moves.Before.Split.ID
	}
	tags, err := tag.ByID(tx, values)
	for i := range all {
		all[i].Before.Slug = strings.TrimSuffix(all[i].Before.Slug, splitsSuffix)
		all[i].Before.showSplit(tags[values[i]])
		for j := range all[i].Rows {
			all[i].Rows[j].Before.Tier.DiscordRole, all[i].Rows[j].After.Tier.DiscordRole = "", ""
		}
	}
	return err
}

// replay gives the standings that the noted change would leave different.
func (t *triedBoard) replay(tx *db.Tx, stored Board, longRead bool) ([]standingRow, error) {
	if t.change.from == end {
		return nil, nil
	}
	switch lines, err := stored.countLines(tx, t.change.from, maxLinesAtOnce); {
	case err != nil:
		return nil, err
	case !longRead && (lines >= maxLinesAtOnce || t.change.rederived != nil):
		return nil, errLongRead
	}
	after := t.Board
	after.parts = stored.parts
	w := newWalk(after, t.change, sourceOf(t.change.added))
	for !w.done() {
		if _, err := w.step(tx, stored); err != nil {
			return nil, err
		}
	}
	return w.standings(tx, false)
}
