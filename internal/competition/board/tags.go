package board

import (
	"context"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
)

// AskedTags are those that the board's forms ask for, which include the one that it is split by.
func (b Board) AskedTags() tag.Fields {
	if b.SplitBy == "" || b.Settings.Tags.Has(b.SplitBy) {
		return b.Settings.Tags
	}
	return append(tag.Fields{{Name: b.SplitBy}}, b.Settings.Tags...)
}

// TagValues lists the values that a tag has had in a community and that hold some text, for a member to choose from.
func (s *Service) TagValues(ctx context.Context, by actor.Actor, slug, name, part string) ([]tag.Tag, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]tag.Tag, error) {
		a, err := community.Authorize(tx, by, slug, community.SeeInside)
		if err != nil {
			return nil, err
		}
		if name, err = tag.CheckName("name", name); err != nil {
			return nil, err
		}
		if part, err = text.OptionalLine("search", part, tag.MaxValue); err != nil {
			return nil, err
		}
		return tag.Values(tx, a.ID, name, part)
	})
}

// RenameTag gives a tag's value another spelling, on all the results and boards of a community.
// If the tag has that value already, the two become one.
func (s *Service) RenameTag(ctx context.Context, by actor.Actor, slug, name, value, newValue string,
	conditions ...terms.Condition[tag.Renaming]) (tag.Renaming, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (r tag.Renaming, err error) {
		a, err := community.Authorize(tx, by, slug, community.Moderate)
		if err != nil {
			return r, err
		}
		if r, err = checkRenaming(name, value, newValue); err != nil {
			return r, err
		}
		boards, err := LockAll(tx, a)
		if err != nil {
			return r, err
		}
		if err := awaitImports(tx, a.ID); err != nil {
			return r, err
		}
		if r, err = tag.Rename(tx, a.ID, r.From, r.To); err != nil {
			return r, apperr.At("value", err)
		}
		if err := terms.Require(r, conditions); err != nil {
			return r, err
		}
		for _, l := range boards {
			if err := l.renameTag(tx, r); err != nil {
				return r, err
			}
		}
		return r, a.Log(tx, community.Event{Action: "tag_renamed", Detail: r.From.String() + " → " + r.To.Value})
	})
}

func checkRenaming(name, value, newValue string) (r tag.Renaming, err error) {
	if name, err = tag.CheckName("name", name); err != nil {
		return r, err
	}
	if r.From, err = tag.New("value", name, value); err != nil {
		return r, err
	}
	r.To, err = tag.New("to", name, newValue)
	return r, err
}

// ErrWouldMerge is the refusal of NoMerge.
var ErrWouldMerge = apperr.Conflict("tag_would_merge")

// NoMerge is a condition of RenameTag, for a caller who has not agreed to make two values one.
func NoMerge(r tag.Renaming) error {
	if r.Merges() {
		return ErrWouldMerge.With("Value", r.From.Value).With("To", r.To.Value)
	}
	return nil
}

// renameTag has a board's fixed values, its filter and its splits follow a renaming.
func (l *Locked) renameTag(tx *db.Tx, r tag.Renaming) error {
	if err := l.renameInFilter(tx, r); err != nil {
		return err
	}
	if err := l.NotifyRatingChanges(tx, i18n.M("rating.cause.tag")); err != nil {
		return err
	}
	if err := l.onSplits(tx, func(splits *Locked) error { return splits.renameInFilter(tx, r) }); err != nil {
		return err
	}
	if !l.Settings.Tags.Has(r.From.Name) {
		return nil
	}
	l.Settings.Tags = l.Settings.Tags.Renamed(r)
	return tx.Exec(`UPDATE boards SET settings = $2 WHERE id = $1`, l.ID, db.JSON(&l.Settings))
}

func (l *Locked) renameInFilter(tx *db.Tx, r tag.Renaming) error {
	if l.From == nil {
		return nil
	}
	wanted := l.From.Tags[r.From.Name]
	wantedOld, wantedNew := r.From.Is(wanted), r.To.Is(wanted)
	if wantedOld {
		l.From.Tags[r.From.Name] = r.To.Value
		if err := tx.Exec(`UPDATE boards SET derived_from = $2 WHERE id = $1`, l.ID, db.JSON(l.From)); err != nil {
			return err
		}
	}
	gainsResults := wantedNew && !wantedOld
	joinsTwo := r.Merges() && (wantedOld || l.holdsSplits && l.SplitBy == r.From.Name)
	if !gainsResults && !joinsTwo {
		return nil
	}
	return l.rederive(tx, change{from: beginning, rederived: &rederivation{renaming: r}})
}

// SuggestTag gives the values that a form offers for a field, and that hold some text.
func (s *Service) SuggestTag(ctx context.Context, by actor.Actor, slug string, f tag.Field, part string) (values []string, err error) {
	if f.Choices != nil {
		return slices.DeleteFunc(slices.Clone(f.Choices), func(c string) bool { return !strings.Contains(text.Plain(c), text.Plain(part)) }), nil
	}
	found, err := s.TagValues(ctx, by, slug, f.Name, part)
	for _, t := range found {
		values = append(values, t.Value)
	}
	return values, err
}
