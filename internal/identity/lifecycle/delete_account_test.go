package lifecycle_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// treatments says what a merge and a deletion do with each table, so that a new
// one cannot be forgotten by either.
var treatments = map[string][]string{
	"hold nothing of a player": {"cups", "daily_seeds", "bew_battles", "migrations", "requests", "jobs", "site", "attempts", "form_entries",
		"communities", "join_links", "certificates",
		"app_keys", "boards", "pictures", "economies", "products", "invite_key", "regulars", "gateway",
		"servers", "emojis", "posts", "billing", "bundles", "stripe_events", "webhooks", "ledger_days", "editions",
		"tags", "result_tags", "tournaments", "entrants", "fixtures", "fixture_games",
		"match_queues", "matches", "match_rooms", "match_versions", "nights"},
	"end by themselves": {"daily_battles", "uploads", "casual_tables", "announcements", "queue_places",
		"tier_roles", "tasks", "staged_standings",
		"staged_xp_awards", "upload_parts"},
	"are moved by a merge": {"rewards", "album_bews", "minigame_scores", "journey_stages", "daily_runs", "cup_teams",
		"grants", "members", "seats", "casual_seats", "votes", "history", "standings", "results",
		"xp_totals", "cards", "claims", "players", "wallets", "payouts", "meetings", "items", "looks", "auctions",
		"purses", "collectors", "bews", "hands", "wardrobes", "listings", "battles", "orders", "bought_packs",
		"rosters", "prizes", "match_seats", "night_players", "queue_dodges"},
	"are erased": {"saved_teams", "arena_offers", "lent_teams", "nicknames", "devices", "logins", "tokens", "notices",
		"community_requests", "runs", "challenges", "trades", "trade_bews", "deliveries"},
	"follow the player's id": {"settlements", "reversals", "log", "xp_awards", "xp_days", "invites",
		"transfers", "payout_days", "imports", "openings", "draws", "payments", "anomalies"},
}

func TestEveryTableIsAccountedFor(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		stored := Must(db.Read(t.Context(), s.DB, (*db.Tx).Tables))(t)
		Equal(t, slices.Sorted(slices.Values(stored)),
			slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(treatments))...))))
	})
}

func TestADeletedAccountLeavesNoNameAndMovesNoRating(t *testing.T) {
	s := Open(t, dbtest.Postgres(t), dbtest.NewClock())
	leaveNamesEverywhere(t, s)
	// PostgreSQL can write a whole row as text, whatever its columns.
	Must(db.Read(t.Context(), s.DB, func(tx *db.Tx) (bool, error) {
		for _, table := range Must(tx.Tables())(t) {
			Equal(t, Must(db.Column[string](tx,
				`SELECT CAST(t AS TEXT) FROM `+table+` t WHERE CAST(t AS TEXT) ILIKE '%secret%'`))(t), nil)
		}
		return true, nil
	}))(t)
}

func TestADeletedAccountsResultsCanStillBeMended(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r := leaveNamesEverywhere(t, s)
		Refused(t, Err(s.Accounts.SignIn(t.Context(), "Secret", Password, auth.Client{})), "sign_in_failed")
		Refused(t, s.Merges.Claim(t.Context(), s.Player("Bia"), "club", r.Seats[0].Player.ID), "merge_needs_guest")
		Equal(t, len(Must(s.Progress.Ranking(t.Context(), pagination.Request{}))(t).Items), 1)

		mended := Game("Bia > x")
		mended.Seats[1].Who = community.Who{ID: r.Seats[0].Player.ID}
		Must(s.Results.Edit(t.Context(), s.Operator, result.Decision{Result: r.ID}, mended))(t)
		Equal(t, len(Must(s.Progress.Ranking(t.Context(), pagination.Request{}))(t).Items), 1)
	})
}

// leaveNamesEverywhere has a player leave their names wherever they can, and then go.
func leaveNamesEverywhere(t *testing.T, s *Site) result.Receipt {
	t.Helper()
	ref := s.Board("club/ladder", standing.Elo, board.Settings{})
	bia := s.Member("club", "Bia", community.Moderator)
	Must(s.Webhooks.Create(t.Context(), s.Operator, "club", "https://hooks.example/", nil))(t)
	Check(t, s.Webhooks.Ping(t.Context(), s.Operator, "club", 1))
	who, _ := s.SignUp("Secret", "Bia")
	s.Member("club", "Secret", community.Ordinary)
	Must(s.Accounts.Update(t.Context(), who, auth.Change{Nickname: new("Secret2")}, auth.Client{}))(t)
	Must(s.Communities.Request(t.Context(), who, "secret", community.Settings{Name: "Secret club"}))(t)
	guest := s.Record(ref, "Secret guest > Caio").Seats[0].Player.ID
	Check(t, s.Merges.Claim(t.Context(), who, "club", guest))
	Check(t, s.Merges.Answer(t.Context(), bia, "club", guest, who.Player, true))
	r := Must(s.Results.Report(t.Context(), who, ref, Game("Secret2 > Bia")))(t)
	Must(s.Results.Approve(t.Context(), bia, result.Decision{Result: r.ID}))(t)
	before := s.Table(ref)

	Refused(t, s.Deletions.Account(t.Context(), who, "wrong"), "password_wrong")
	Check(t, s.Deletions.Account(t.Context(), who, Password))
	Equal(t, s.Table(ref), strings.Replace(before, "Secret2", "Anon 2", 1))
	return r
}
