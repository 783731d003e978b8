package archive

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/schema"
	"github.com/placar/placar/test/dbtest"
)

// behind says why an archive does without each of the other tables.
var behind = map[string]string{
	"are secrets": "logins tokens app_keys grants join_links invite_key webhooks deliveries form_entries " +
		"devices certificates",
	"are the site's":                          "site requests attempts nicknames notices community_requests invites cards gateway",
	"are worked out again":                    "xp_totals xp_days",
	"belong to Discord's link":                "servers posts announcements tier_roles match_rooms",
	"are under way, or told by their results": "queue_places queue_dodges matches match_seats match_versions night_players",
	"only wait for someone":                   "claims uploads upload_parts",
	"are work under way":                      "tasks editions staged_standings staged_xp_awards",
	"are of Rewbs": `purses regulars collectors bews hands draws wardrobes runs battles challenges listings trades trade_bews
		casual_tables casual_seats billing bundles orders payments stripe_events anomalies bought_packs
		rewards album_bews saved_teams minigame_scores
		bew_battles arena_offers journey_stages daily_seeds daily_runs daily_battles lent_teams cups cup_teams`,
}

// byHand is the columns of ids that a function renumbers, or that are a game's own.
var byHand = []string{"history.entrant_id", "standings.entrant_id", "members.external_id", "results.external_id"}

func TestEveryTableAndIDIsAccountedFor(t *testing.T) {
	d, err := db.Open(t.Context(), db.Options{Location: dbtest.SQLite(t), Create: true, Migrations: schema.Migrations})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	tables, err := db.Read(t.Context(), d, (*db.Tx).Schema)
	if err != nil {
		t.Fatal(err)
	}
	var stored []string
	for _, table := range tables {
		stored = append(stored, table.Name)
		how, travels := archived[table.Name]
		for _, column := range table.Columns {
			if travels && strings.HasSuffix(column, "_id") && how.ids[column] == "" &&
				!slices.Contains(byHand, table.Name+"."+column) {
				t.Errorf("nothing renumbers %s.%s", table.Name, column)
			}
		}
	}
	decided := strings.Fields(players + " " + strings.Join(slices.Collect(maps.Values(behind)), " "))
	decided = slices.AppendSeq(decided, maps.Keys(archived))
	if diff := cmp.Diff(slices.Sorted(slices.Values(stored)), slices.Sorted(slices.Values(decided))); diff != "" {
		t.Errorf("(-stored +decided):\n%s", diff)
	}
}
