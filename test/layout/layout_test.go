// Package layout holds the house rules that a linter cannot state.
package layout

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// features is their order: each imports only those on an earlier line.
var features = [][]string{
	{"id"},
	{"actor"},
	{"site", "grant", "notice", "player", "ledger"},
	{"purse"},
	{"community", "progress"},
	{"server", "webhook"},
	{"post"},
	{"board", "appkey", "invite", "economy"},
	{"arcade", "collection"},
	{"result", "account", "shop"},
	{"duel", "casual", "market", "billing", "liaison"},
	{"roster", "importer", "merge", "audit", "treasury", "forecast", "queue", "export"},
	{"tidy", "archive"},
	{"erase"},
}

// tables says which feature owns each table, and so alone writes it.
var tables = map[string]string{
	"site": "site", "grants": "grant", "notices": "notice", "players": "player", "nicknames": "player",
	"communities": "community", "members": "community", "log": "community", "join_links": "community", "community_requests": "community",
	"xp_totals": "progress", "xp_days": "progress", "xp_awards": "progress", "cards": "progress", "invites": "invite",
	"boards": "board", "history": "board", "standings": "board", "app_keys": "appkey",
	"results": "result", "seats": "result", "settlements": "result", "reversals": "result", "votes": "result", "pictures": "result",
	"logins": "account", "tokens": "account", "attempts": "account", "claims": "merge",
	"transfers": "ledger", "wallets": "ledger", "economies": "economy", "payouts": "economy", "payout_days": "economy", "meetings": "economy",
	"purses": "purse", "regulars": "arcade", "battles": "duel", "challenges": "duel", "listings": "market", "trades": "market", "trade_bews": "market",
	"collectors": "collection", "bews": "collection", "hands": "collection", "draws": "collection", "wardrobes": "collection", "runs": "collection",
	"imports": "importer", "openings": "importer", "uploads": "importer",
	"webhooks": "webhook", "deliveries": "webhook",
	"casual_tables": "casual", "casual_seats": "casual",
	"billing": "billing", "bundles": "billing", "orders": "billing", "payments": "billing", "stripe_events": "billing", "anomalies": "billing", "bought_packs": "collection",
	"products": "shop", "items": "shop", "looks": "shop", "auctions": "shop",
	"gateway": "server", "servers": "server", "emojis": "server", "posts": "post", "announcements": "post", "tier_roles": "liaison", "queues": "queue",
}

func eachSource(t *testing.T, folder string, visit func(path, source string)) {
	t.Helper()
	root := os.DirFS("../../internal/" + folder)
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		visit(path, string(source))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestFeaturesImportOnlyDownward(t *testing.T) {
	line := func(feature string) int {
		return slices.IndexFunc(features, func(line []string) bool { return slices.Contains(line, feature) })
	}
	imports := regexp.MustCompile(`"github.com/placar/placar/internal/feature/(\w+)`)
	eachSource(t, "feature", func(path, source string) {
		own, _, _ := strings.Cut(path, "/")
		if line(own) < 0 {
			t.Errorf("%s has no place in the order of features", own)
		}
		for _, match := range imports.FindAllStringSubmatch(source, -1) {
			if match[1] != own && line(match[1]) >= line(own) {
				t.Errorf("%s imports %s, which is not below it", path, match[1])
			}
		}
	})
}

func TestFeaturesWriteOnlyTheirOwnTables(t *testing.T) {
	writes := regexp.MustCompile("(?:INSERT INTO |DELETE FROM |UPDATE |db\\.Insert\\([\\w.]+, `)([a-z_]+)")
	eachSource(t, "feature", func(path, source string) {
		own, _, _ := strings.Cut(path, "/")
		for _, match := range writes.FindAllStringSubmatch(source, -1) {
			if owner := tables[match[1]]; owner != own {
				t.Errorf("%s writes %s, which belongs to %q", path, match[1], owner)
			}
		}
	})
}

func TestDoorsStartNoTransactions(t *testing.T) {
	forbidden := regexp.MustCompile(`\bdb\.(Read|Write|Do|Tx)\b`)
	eachSource(t, "door", func(path, source string) {
		if use := forbidden.FindString(source); use != "" {
			t.Errorf("%s uses %s", path, use)
		}
	})
}

func TestRulesHaveNoClockOrChanceOfTheirOwn(t *testing.T) {
	forbidden := regexp.MustCompile(`\btime\.(Now|Since|Until)\(|"math/rand`)
	eachSource(t, "rules", func(path, source string) {
		if use := forbidden.FindString(source); use != "" {
			t.Errorf("%s uses %s", path, use)
		}
	})
}

func TestBoardsAreAskedForTraitsAndNotNames(t *testing.T) {
	byName := regexp.MustCompile(`(?:==|!=|case) standing\.(?:Elo|League|Classic|Highscore|Time|Image)\b`)
	eachSource(t, ".", func(path, source string) {
		if use := byName.FindString(source); use != "" {
			t.Errorf("%s has %s", path, use)
		}
	})
}

func TestEveryFormThatPostsStartsWithOnce(t *testing.T) {
	root, forms := os.DirFS("../../internal"), 0
	post := regexp.MustCompile(`<form .*method="post".*>\s*(@(?:ui\.)?Once\(\))?`)
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".templ") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		for _, match := range post.FindAllSubmatch(source, -1) {
			if forms++; len(match[1]) == 0 {
				t.Errorf("%s: %s", path, match[0])
			}
		}
		return err
	})
	if err != nil || forms == 0 {
		t.Fatalf("%d forms: %v", forms, err)
	}
}
