package archive

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// outliveCommunity is what an archive carries, but is not its community's alone: players keep the XP
// that they earned there, and another community may sell the same emoji.
var outliveCommunity = []string{"xp_awards", "emojis"}

// notArchived picks the rest of a community's rows.
var notArchived = map[string]string{
	"app_keys": ofCommunity, "grants": ofCommunity, "join_links": ofCommunity, "webhooks": ofCommunity,
	"deliveries": `webhook_id IN (SELECT id FROM webhooks WHERE community_id = $1)`,
	"notices":    ofCommunity + ` OR ` + ofResult,
	"claims":     ofCommunity, "uploads": ofCommunity, "queues": ofBoard,
}

// DeleteCommunity deletes the rows of a community that has no Discord server.
func DeleteCommunity(tx *db.Tx, c id.Community) error {
	tables, err := tx.Schema()
	if err != nil {
		return err
	}
	where := func(t db.Table) string { return cmp.Or(archived[t.Name].where, notArchived[t.Name]) }
	// A table goes before those that it refers to, and before those that its condition looks into.
	slices.Reverse(tables)
	slices.SortStableFunc(tables, func(a, b db.Table) int {
		return strings.Count(where(b), "SELECT") - strings.Count(where(a), "SELECT")
	})
	for _, t := range tables {
		if where(t) == "" || slices.Contains(outliveCommunity, t.Name) {
			continue
		}
		if err := tx.Exec(`DELETE FROM `+t.Name+` WHERE `+where(t), c); err != nil {
			return err
		}
	}
	return nil
}
