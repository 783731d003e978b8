package layout

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// owned lists the tables of each feature, which alone writes them.
var owned = map[string]string{
	"auth":         "app_keys logins tokens attempts devices",
	"billing":      "billing bundles orders payments stripe_events anomalies",
	"board":        "boards history standings editions staged_standings",
	"casual":       "casual_tables casual_seats daily_seeds daily_runs daily_battles lent_teams",
	"certstore":    "certificates",
	"collection":   "collectors bews hands draws wardrobes runs bought_packs album_bews saved_teams minigame_scores",
	"community":    "communities members log looks join_links community_requests",
	"currency":     "economies payouts payout_days meetings",
	"cup":          "cups cup_teams",
	"duel":         "battles challenges arena_offers bew_battles",
	"fixture":      "fixtures fixture_games",
	"formstore":    "form_entries",
	"grant":        "grants",
	"guild":        "gateway servers emojis posts announcements",
	"guildsync":    "tier_roles",
	"importer":     "imports openings uploads upload_parts",
	"journey":      "journey_stages",
	"ledger":       "transfers wallets ledger_days",
	"lifecycle":    "claims",
	"matchmaking":  "match_queues queue_places queue_dodges matches match_seats match_rooms match_versions nights night_players",
	"notification": "notices",
	"offer":        "listings trades trade_bews",
	"player":       "players nicknames",
	"referral":     "invites",
	"result":       "results seats settlements reversals votes pictures",
	"settings":     "site",
	"setup":        "regulars",
	"shop":         "products items auctions",
	"tag":          "tags result_tags",
	"task":         "tasks",
	"tournament":   "tournaments entrants rosters prizes",
	"wallet":       "purses rewards",
	"webhook":      "webhooks deliveries",
	"xp":           "xp_days xp_awards staged_xp_awards cards",
	"xptotal":      "xp_totals",
}

func ownerOf(table string) string {
	for feature, tables := range owned {
		if slices.Contains(strings.Fields(tables), table) {
			return feature
		}
	}
	return ""
}

func TestFeaturesWriteOnlyTheirOwnTables(t *testing.T) {
	order := readImportOrder(t)
	writes := regexp.MustCompile("(?:INSERT INTO |DELETE FROM |UPDATE |db\\.Insert\\(\\s*[\\w.]+,\\s*`)([a-z_]+)")
	eachSource(t, ".", func(file, source string) {
		own, _ := order.find(file)
		if !isFeature(own) {
			return
		}
		for _, match := range writes.FindAllStringSubmatch(source, -1) {
			if owner := ownerOf(match[1]); owner != path.Base(own) {
				t.Errorf("%s writes %s, which belongs to %q", file, match[1], owner)
			}
		}
	})
}

// A read of a higher feature's table would be a dependency that the imports do not show.
func TestFeaturesReadOnlyTheTablesOfLowerOnes(t *testing.T) {
	order := readImportOrder(t)
	levels := map[string]int{}
	for folder, level := range order {
		levels[path.Base(folder)] = level
	}
	reads := regexp.MustCompile(`(?:FROM|JOIN)\s+([a-z_]+)`)
	eachSource(t, ".", func(file, source string) {
		own, ownLevel := order.find(file)
		if !isFeature(own) {
			return
		}
		for _, match := range reads.FindAllStringSubmatch(source, -1) {
			if owner := ownerOf(match[1]); owner != "" && owner != path.Base(own) && levels[owner] >= ownLevel {
				t.Errorf("%s reads %s, which belongs to %s, and that is not below it", file, match[1], owner)
			}
		}
	})
}
