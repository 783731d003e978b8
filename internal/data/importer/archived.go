package importer

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
)

// ArchivedXP gives the XP of the imports that an archive has brought, as they gave it on their own site.
// It is stored with a task, and notes how far it got.
type ArchivedXP struct {
	// After is the last import that is done.
	After    id.Import
	Openings openingCursor
}

// GiveSome gives the next few players theirs.
func (x *ArchivedXP) GiveSome(tx *db.Tx, c id.Community) (done bool, err error) {
	var next id.Import
	found, err := tx.Row(`SELECT id FROM imports WHERE community_id = $1 AND id > $2 ORDER BY id LIMIT 1`, c, x.After).Find(&next)
	if err != nil || !found {
		return true, err
	}
	last, err := x.Openings.each(tx, next, func(o opening) error {
		if o.kind != xpKind {
			return nil
		}
		if err := apperr.CheckRange("xp", int(o.amount), 0, sheet.MaxXP); err != nil {
			return err
		}
		return xp.Import(tx, causeOf(next), o.player, leveling.XP(o.amount))
	})
	if last {
		*x = ArchivedXP{After: next}
	}
	return false, err
}
