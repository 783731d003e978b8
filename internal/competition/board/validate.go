package board

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
)

// Validate refuses stored boards that no operation would have made.
func Validate(tx *db.Tx, a community.Access) error {
	all, err := All(tx, a)
	if err != nil {
		return err
	}
	for _, b := range all {
		_, invalid := b.check(b.Type)
		if err := cmp.Or(text.CheckSlug(b.Slug), apperr.CheckChoice("type", b.Type, standing.Types()...), invalid); err != nil {
			return err
		}
		if err := b.validateFollowing(tx); err != nil {
			return err
		}
	}
	return apperr.CheckRange("boards", len(all), 0, MaxBoards)
}

// validateFollowing refuses a derived board, or the splits of one, that the changes of its sources would not reach.
func (b Board) validateFollowing(tx *db.Tx) error {
	unfollowed := apperr.Invalid("board_unfollowed").With("Slug", text.Quote(b.Slug))
	if b.SplitBy != "" && !b.holdsSplits {
		splits, err := b.loadSplits(tx)
		if err != nil || splits.From == nil || splits.SplitBy != b.SplitBy || splits.fingerprint() != b.fingerprint() {
			return cmp.Or(db.Missing(err, nil), error(unfollowed))
		}
		if err := splits.validateFollowing(tx); err != nil {
			return err
		}
	}
	if b.From == nil {
		return nil
	}
	if _, err := b.From.check(tx, b); err != nil {
		return err
	}
	sources, err := b.sources(tx)
	if slices.ContainsFunc(sources, func(source Board) bool { return !source.followed }) {
		return unfollowed
	}
	return err
}
