package board

import (
	"cmp"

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
	}
	return apperr.CheckRange("boards", len(all), 0, MaxBoards)
}
