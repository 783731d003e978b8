package archive

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/progress"
)

// outliveCommunity is what an archive carries, but is not its community's alone: players keep the XP
// that they earned there, and another community may sell the same emoji.
var outliveCommunity = []string{xpAwards, "emojis"}

// notArchived picks the rest of a community's rows.
var notArchived = map[string]string{
	"devices":  ofCommunity,
	"app_keys": ofCommunity, "grants": ofCommunity, "join_links": ofCommunity, "webhooks": ofCommunity,
	"deliveries": `webhook_id IN (SELECT id FROM webhooks WHERE community_id = $1)`,
	"notices":    ofCommunity + ` OR ` + ofResult,
	"claims":     ofCommunity, "uploads": ofCommunity,
	"queue_dodges": ofCommunity, "matches": ofCommunity, "match_versions": ofCommunity,
	"queue_places":  `queue_id IN (SELECT id FROM match_queues WHERE community_id = $1)`,
	"match_seats":   `match_id IN (SELECT id FROM matches WHERE community_id = $1)`,
	"night_players": `night_id IN (SELECT id FROM nights WHERE community_id = $1)`,
	"editions":      ofBoard, "staged_standings": ofBoard, "tasks": ofCommunity, "staged_xp_awards": ofCommunity,
}

// DeleteAccess deletes the few rows by which anyone, or any job, could still act on a community that is hidden.
func DeleteAccess(tx *db.Tx, c id.Community) error {
	for _, table := range []string{"app_keys", "grants", "join_links", "deliveries", "webhooks", "editions"} {
		if err := tx.Exec(`DELETE FROM `+table+` WHERE `+notArchived[table], c); err != nil {
			return err
		}
	}
	return nil
}

const (
	// keysPerRead is many, since finding any of them may take a walk through all of the community's results.
	keysPerRead = 100_000
	// rowsPerKey counts a row's indexes too.
	rowsPerKey = 4
)

// DeleteCommunity deletes the rows of a hidden community, in chunks, and reports how many tables are done.
func DeleteCommunity(ctx context.Context, d *db.DB, c id.Community) error {
	tables, err := db.Read(ctx, d, func(tx *db.Tx) ([]db.Table, error) {
		if hidden, err := community.IsHidden(tx, c); err != nil || !hidden {
			return nil, err
		}
		return tx.Schema()
	})
	if err != nil {
		return err
	}
	tables = slices.DeleteFunc(tables, func(t db.Table) bool { return rowsOf(t) == "" || slices.Contains(outliveCommunity, t.Name) })
	// A table goes before those that it refers to, and before those that its condition looks into.
	slices.Reverse(tables)
	slices.SortStableFunc(tables, func(a, b db.Table) int {
		return strings.Count(rowsOf(b), "SELECT") - strings.Count(rowsOf(a), "SELECT")
	})
	for i, t := range tables {
		if err := deleteRows(progress.Without(ctx), d, t, c); err != nil {
			return err
		}
		progress.Report(ctx, i+1, len(tables))
	}
	return nil
}

func rowsOf(t db.Table) string { return cmp.Or(archived[t.Name].where, notArchived[t.Name]) }

func deleteRows(ctx context.Context, d *db.DB, t db.Table, c id.Community) error {
	for {
		keys, err := db.Read(ctx, d, func(tx *db.Tx) ([]db.Record, error) { return tx.Keys(t, rowsOf(t), int64(c), keysPerRead) })
		if err != nil {
			return err
		}
		err = db.EachChunk(ctx, d, keys, rowsPerKey, func(tx *db.Tx, some []db.Record) error { return tx.Delete(t, some) })
		if err != nil || len(keys) < keysPerRead {
			return err
		}
	}
}
