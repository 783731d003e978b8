package importer

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
)

// CountArchived gives the XP of imports that an archive has brought, as they gave it on their own site.
func CountArchived(tx *db.Tx, c id.Community) error {
	type row struct {
		of Import
		opening
	}
	rows, err := db.All(tx, func(r *row) []any { return append(r.fields(), &r.of.ID) }, `
		SELECT `+openingColumns+`, import_id FROM openings
		WHERE kind = $2 AND import_id IN (SELECT id FROM imports WHERE community_id = $1) ORDER BY import_id, player_id`, c, xpKind)
	if err != nil {
		return err
	}
	for _, r := range rows {
		if err := apperr.CheckRange("xp", int(r.amount), 0, sheet.MaxXP); err != nil {
			return err
		}
		if err := xp.Import(tx, causeOf(r.of.ID), r.player, leveling.XP(r.amount)); err != nil {
			return err
		}
	}
	return nil
}
