package export

import "strings"

// In these, $1 is the player and everyone who was merged into them.
const (
	ofPlayer      = `player_id = ANY($1)`
	byPlayer      = `actor_id = ANY($1)`
	playerIsASide = `first_id = ANY($1) OR second_id = ANY($1)`
	myOrders      = `order_id IN (SELECT id FROM orders WHERE ` + ofPlayer + `)`
	myPlaces      = `SELECT community_id FROM members WHERE ` + ofPlayer
	myBoards      = `SELECT id FROM boards WHERE community_id IN (` + myPlaces + `)`
	shownImports  = `SELECT id FROM imports WHERE stage IN ('', 'undoing')`
	myEntrants    = `SELECT entrant_id FROM rosters WHERE ` + ofPlayer
	myBews        = `SELECT id FROM bews WHERE owner_id = ANY($1)`
	myResults     = `SELECT result_id FROM seats s JOIN results r ON r.id = s.result_id JOIN boards b ON b.id = r.board_id
		WHERE s.` + ofPlayer + ` AND r.arrival NOT BETWEEN b.hidden_first AND b.hidden_last
		UNION SELECT id FROM results WHERE board_id IN (` + myBoards + `) AND reporter_id = ANY($1)`
)

// own picks a player's rows of each table. A test fails for a table that is
// neither here nor listed as holding nothing of theirs.
var own = func() map[string]string {
	own := map[string]string{
		"players":     `id = ANY($1)`,
		"communities": `id IN (` + myPlaces + `)`,
		"log":         ofPlayer + ` OR ` + byPlayer,
		"imports":     byPlayer + ` AND id IN (` + shownImports + `)`,
		"openings":    ofPlayer + ` AND import_id IN (` + shownImports + `)`,
		"members":     ofPlayer + ` AND status <> 'importing'`,
		"invites":     `invitee_id = ANY($1) OR inviter_id = ANY($1)`,
		"tier_roles":  `discord_id IN (SELECT discord_id FROM players WHERE id = ANY($1))`,

		"grants":   `maker_id = ANY($1)`,
		"app_keys": `id IN (SELECT subject FROM grants WHERE kind = 'key' AND maker_id = ANY($1))`,
		"webhooks": `id IN (SELECT subject FROM grants WHERE kind = 'webhook' AND maker_id = ANY($1))`,

		"boards": `id IN (SELECT board_id FROM standings WHERE ` + ofPlayer + `)
			OR id IN (SELECT board_id FROM results WHERE id IN (` + myResults + `))`,
		"results":     `id IN (` + myResults + `)`,
		"seats":       `result_id IN (` + myResults + `)`,
		"result_tags": `result_id IN (` + myResults + `)`,
		"tags":        `id IN (SELECT tag_id FROM result_tags WHERE result_id IN (` + myResults + `))`,
		"settlements": `result_id IN (` + myResults + `)`,
		"reversals":   `result_id IN (` + myResults + `)`,
		"pictures":    `id IN (SELECT picture_id FROM results WHERE id IN (` + myResults + `))`,
		"history":     `board_id IN (` + myBoards + `) AND ` + ofPlayer,

		"transfers": `source = ANY($1) OR destination = ANY($1)`,
		"meetings":  `community_id IN (` + myPlaces + `) AND (low = ANY($1) OR high = ANY($1))`,
		"auctions":  `leader_id = ANY($1)`,
		"products":  `id IN (SELECT product_id FROM items WHERE ` + ofPlayer + `)`,

		"entrants":      `id IN (` + myEntrants + `)`,
		"tournaments":   `id IN (SELECT tournament_id FROM entrants WHERE id IN (` + myEntrants + `))`,
		"fixtures":      `id IN (SELECT fixture_id FROM fixture_games WHERE result_id IN (` + myResults + `))`,
		"fixture_games": `result_id IN (` + myResults + `)`,

		"bews":          `owner_id = ANY($1)`,
		"bew_battles":   `bew_id IN (` + myBews + `)`,
		"listings":      `bew_id IN (` + myBews + `)`,
		"trade_bews":    `trade_id IN (SELECT id FROM trades WHERE ` + playerIsASide + `)`,
		"battles":       playerIsASide,
		"trades":        playerIsASide,
		"challenges":    `from_id = ANY($1) OR to_id = ANY($1)`,
		"casual_tables": `id IN (SELECT table_id FROM casual_seats WHERE ` + ofPlayer + `)`,

		"bundles":   `id IN (SELECT bundle_id FROM orders WHERE ` + ofPlayer + `)`,
		"payments":  myOrders,
		"anomalies": myOrders,
	}
	for table := range strings.FieldsSeq(`
		nicknames logins devices tokens notices community_requests claims votes standings
		xp_totals xp_days xp_awards cards wallets payouts payout_days items looks
		rosters prizes queue_places queue_dodges match_seats night_players
		purses collectors hands draws wardrobes runs casual_seats orders bought_packs
		rewards album_bews saved_teams minigame_scores arena_offers journey_stages daily_runs lent_teams cup_teams`) {
		own[table] = ofPlayer
	}
	return own
}()

// withheld is what is secret even from its owner, is the business of others, or is a smaller copy.
var withheld = map[string][]string{
	"logins":        {"password"},
	"tokens":        {"hash"},
	"devices":       {"hash"},
	"tournaments":   {"settings", "lot"},
	"app_keys":      {"hash"},
	"webhooks":      {"url", "secret"},
	"runs":          {"seed"},
	"casual_tables": {"game"},
	"orders":        {"session", "url"},
	"transfers":     {"source_after", "destination_after"},
	"communities":   {"description", "discord_server"},
	"boards":        {"description", "settings"},
	"imports":       {"undone_by"},
	"pictures":      {"thumbnail", "thumbnail_type"},
}

// personal is the columns that are given only in the rows in which an owner column names the player.
var personal = map[string]struct {
	owner   string
	columns []string
}{
	"log":     {"actor_id", []string{"actor_id", "actor_name"}},
	"invites": {"invitee_id", []string{"network", "mailbox"}},
	"seats":   {"player_id", []string{"appeal", "appeal_reason"}},
}

// others picks the players whom the player's results, battles, challenges and trades name.
const others = `
	SELECT player_id FROM seats WHERE result_id IN (` + myResults + `)
	UNION SELECT first_id FROM battles WHERE second_id = ANY($1)
	UNION SELECT second_id FROM battles WHERE first_id = ANY($1)
	UNION SELECT first_id FROM trades WHERE second_id = ANY($1)
	UNION SELECT second_id FROM trades WHERE first_id = ANY($1)
	UNION SELECT from_id FROM challenges WHERE to_id = ANY($1)
	UNION SELECT to_id FROM challenges WHERE from_id = ANY($1)`
