package board

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/standing"
)

// All the splits of a board are held by one derived board that nobody sees. There a player is a different entrant
// for each value, so that one history and one replay serve any number of splits.
const splitsSuffix = ":splits"

// playerBits is the part of such an entrant that is the player's id. The rest is the value's.
const playerBits = 32

func firstOf(split id.Tag) entrant { return entrant(split) << playerBits }

func lastOf(split id.Tag) entrant { return firstOf(split+1) - 1 }

func splitOf(who entrant) id.Tag { return id.Tag(who >> playerBits) }

// SplitEntrant parts a stored entrant into its value, which is zero outside a split, and the rest.
func SplitEntrant(stored int64) (value id.Tag, rest int64) {
	return splitOf(entrant(stored)), stored & (1<<playerBits - 1)
}

// JoinEntrant is the reverse of SplitEntrant.
func JoinEntrant(value id.Tag, rest int64) int64 { return int64(firstOf(value)) + rest }

// withPlayer is the entrant of another player, in the same split if there is one.
func (l line) withPlayer(player id.Player) entrant {
	return l.entrant - entrant(l.player) + entrant(player)
}

func (d Details) checkSplit(t standing.Type) (name string, err error) {
	if d.SplitBy == "" {
		return "", nil
	}
	if t.Gallery() {
		return "", apperr.At("split_by", Board{Type: t}.ErrWrongType())
	}
	if name, err = tag.CheckName("split_by", d.SplitBy); err == nil && d.Settings.Tags.OfSeats().Has(name) {
		err = apperr.Invalid("split_by_seat_tag").With("Name", name).At("split_by")
	}
	return name, err
}

// HoldsSplits reports whether the board is the one that nobody sees.
func (b Board) HoldsSplits() bool { return b.holdsSplits }

func (b Board) loadSplits(tx *db.Tx) (Board, error) {
	return loadBySlug(tx, b.Community, b.Slug+splitsSuffix, ` holds_splits`)
}

// openSplit gives the view of one split, from a tag as it was typed.
func (v View) openSplit(tx *db.Tx, typed string) (View, error) {
	t, err := tag.Parse("tag", typed)
	if err != nil {
		return v, err
	}
	if t.Name != v.SplitBy {
		return v, apperr.Invalid("board_not_split").With("Board", v.Name).With("Name", t.Name).At("tag")
	}
	if t, err = tag.Find(tx, v.Community, t); err != nil {
		return v, apperr.At("tag", err)
	}
	splits, err := v.loadSplits(tx)
	v.ID, v.Version, v.RulesVersion, v.parts = splits.ID, splits.Version, splits.RulesVersion, splits.parts
	v.showSplit(t)
	return v, err
}

func (b *Board) showSplit(t tag.Tag) { b.Split, b.Name = t, b.Name+" · "+t.Value }

// SplitParameter is what Ref.Tag takes for this view. It is empty for a whole board.
func (b Board) SplitParameter() string {
	if b.Split.ID == 0 {
		return ""
	}
	return b.Split.Parameter()
}

// Splits lists, by their spelling, the values for which a board has a ranking in any season, up to tag.MaxListed.
func (s *Service) Splits(ctx context.Context, by actor.Actor, ref Ref) ([]tag.Tag, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]tag.Tag, error) {
		v, err := Open(tx, by, Ref{Community: ref.Community, Board: ref.Board}, community.See)
		if err != nil || v.SplitBy == "" {
			return nil, err
		}
		splits, err := v.loadSplits(tx)
		if err != nil {
			return nil, err
		}
		values, err := splits.valuesInHistory(tx)
		if err != nil {
			return nil, err
		}
		byID, err := tag.ByID(tx, values)
		tags := slices.Collect(maps.Values(byID))
		tag.Sort(tags)
		return tags[:min(len(tags), tag.MaxListed)], err
	})
}

// valuesInHistory jumps from one value to the next in the index of entrants.
func (b Board) valuesInHistory(tx *db.Tx) (values []id.Tag, err error) {
	for _, s := range b.spans(beginning) {
		for value, count := id.Tag(0), 0; count < tag.MaxListed; count++ {
			var next entrant
			found, err := tx.Row(`SELECT entrant_id`+inSpan+`AND entrant_id > $4 ORDER BY entrant_id LIMIT 1`,
				b.ID, s.edition, s.until.At, lastOf(value)).Find(&next)
			if err != nil {
				return nil, err
			}
			if !found {
				break
			}
			value = splitOf(next)
			values = append(values, value)
		}
	}
	return values, nil
}

// onSplits locks the board that holds a board's splits, if it has any, and changes it.
func (l *Locked) onSplits(tx *db.Tx, work func(splits *Locked) error) error {
	if l.SplitBy == "" {
		return nil
	}
	splits, err := l.lockSplits(tx)
	if err != nil {
		return err
	}
	return work(splits)
}

func (l *Locked) lockSplits(tx *db.Tx) (*Locked, error) {
	b, err := db.One(tx, (*Board).fields, lock+`WHERE community_id = $1 AND slug = $2 RETURNING `+columns, l.Community, l.Slug+splitsSuffix)
	splits := &Locked{View: View{b, l.Access}}
	splits.noteLocked(tx)
	return splits, err
}

// updateSplits has the splits follow their board's tag, settings and seasons. Its rules have changed from a moment on, or from the end.
func (l *Locked) updateSplits(tx *db.Tx, wasSplitBy string, rulesFrom standing.Moment) error {
	if l.SplitBy != wasSplitBy {
		return l.replaceSplits(tx, wasSplitBy != "")
	}
	return l.onSplits(tx, func(splits *Locked) error {
		splits.Name, splits.Settings, splits.SeasonEnds = l.Name, l.Settings, l.SeasonEnds
		err := tx.Exec(`UPDATE boards SET name = $2, settings = $3, season_ends = $4, rules_version = version WHERE id = $1`,
			splits.ID, l.Name, db.JSON(&l.Settings), db.JSON(&l.SeasonEnds))
		if err != nil || rulesFrom == end {
			return err
		}
		return splits.apply(tx, change{from: rulesFrom, rules: true})
	})
}

func (l *Locked) replaceSplits(tx *db.Tx, hadAny bool) error {
	if hadAny {
		if err := l.dropSplits(tx); err != nil {
			return err
		}
	}
	if l.SplitBy == "" {
		return nil
	}
	splits, err := createFollower(tx, View{Board{
		Community: l.Community, Slug: l.Slug + splitsSuffix, Type: l.Type, SeasonEnds: l.SeasonEnds, holdsSplits: true,
		Details: Details{Name: l.Name, Settings: l.Settings, SplitBy: l.SplitBy}, From: cmp.Or(l.From, &Derivation{Boards: []string{l.Slug}}),
	}, l.Access})
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE boards SET hidden = FALSE WHERE id = $1`, splits.ID)
}

// dropSplits hides the board that holds them, and has none of its lines count, so that the sweep deletes it.
func (l *Locked) dropSplits(tx *db.Tx) error {
	splits, err := l.lockSplits(tx)
	if err != nil {
		return err
	}
	if err := awaitImports(tx, l.Community); err != nil {
		return err
	}
	parts := splits.withEdition(splits.Version, beginning.At).parts
	err = tx.Exec(`UPDATE boards SET hidden = TRUE, slug = $2, parts = $3 WHERE id = $1`, splits.ID, splits.unusableSlug(), db.JSON(&parts))
	if err != nil {
		return err
	}
	return jobs.Queue(tx, SweepJob, int64(splits.ID), tx.Now())
}
