package audit_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

const ana = `(SELECT id FROM players WHERE nickname = 'Ana')`

// changes has something that could be done by hand, and part of what the audit then says.
var changes = map[string]string{
	`UPDATE standings SET rating = rating + 0.01 WHERE player_id = ` +
		ana: "club/ladder: the standing in season 1 of Ana has rating = ",
	`UPDATE standings SET won = 7 WHERE player_id = ` + ana: "of Ana has won = 7, and a replay gives 1",
	`DELETE FROM standings WHERE player_id = ` + ana:        "the standing in season 1 of Ana",
	`UPDATE history SET streak = 9 WHERE result_id = 1
		AND seat = 0`: "the history at 2026-06-15 12:00:01 of Ana has streak = 9",
	`DELETE FROM history WHERE result_id = 2`:                                    "result 2 is not in the history",
	`UPDATE seats SET place = 1 WHERE result_id = 1`:                             "result 1 is not in the history",
	`UPDATE results SET status = 'cancelled' WHERE id = 2`:                       "a line of result 2",
	`DELETE FROM settlements WHERE result_id = 1`:                                "result 1 does not have the settlements",
	`UPDATE xp_totals SET xp = xp + 1 WHERE player_id = ` + ana:                  "XP of Ana (1): xp is stored as",
	`UPDATE xp_awards SET amount = 0 WHERE result_id = 2 AND player_id = ` + ana: "XP of Ana (1): amount, result 2",
	`UPDATE seats SET monopolies = 2 WHERE result_id = 1`:                        "result 1 has not paid the XP",
	`UPDATE wallets SET balance = balance + 1`:                                   "club/Ana: the balance is stored as",
	`UPDATE transfers SET amount = 1 WHERE id = 1`:                               "club/Ana: a payout of result 1",
	`UPDATE payouts SET fate = 'waived' WHERE result_id = 2`:                     "club/ladder: a payout of result 2",
	`UPDATE payout_days SET earned = 0`:                                          "club/Bia: a day's earnings differ",
	`UPDATE transfers SET source = destination, destination = -2 WHERE id = 1`:   "club/Ana: transfer 1 spent below zero",
	`UPDATE transfers SET destination = -3 WHERE id = 1`:                         "club: 35 is held for bids",
	`DELETE FROM meetings WHERE result_id = 2`:                                   "club/ladder: the meetings of result 2",
	`UPDATE meetings SET result_id = 9 WHERE result_id = 2`:                      "club/Bia: the meetings of result 9",
	`INSERT INTO looks VALUES (1, 1, 'x', '', 0)`:                                "club/Ana: the emoji or colour",
	`INSERT INTO purses (player_id, level, moves) VALUES (1, 1, 0)`:              "rewbs/Ana: level",
	`INSERT INTO hands VALUES (1, 'dagger', 1)`:                                  "0 were drawn, and 1 are held",
	`INSERT INTO draws (player_id, card, at) VALUES (1, 'dagger', 0)`:            "1 were drawn, and 0 are held",
	`INSERT INTO casual_tables VALUES (8, 'y', 'daily', 1, NULL, NULL, 0, 1);
	INSERT INTO daily_runs VALUES (1, 1, 8, 5, NULL, 1)`: "the run of 1970-01-02",
	`INSERT INTO rewards VALUES (1, 'x', 5)`:                                         "the album differ by -5 rewbs",
	`INSERT INTO journey_stages VALUES (1, 1, 1, '{}')`:                              "the prize journey:1",
	`INSERT INTO rewards VALUES (1, 'album:races_1', 0)`:                             "the prize album:races_1",
	`INSERT INTO bews VALUES ('x', 1, 'x', 0, 0, 0, 0, 0, '', '{}', 0, 0, '', NULL)`: "rewbs/Ana: the bew x",
	`INSERT INTO casual_tables VALUES (7, 'x', 'short', 1, NULL, NULL, 0, 1)`:        "Casual table 7",
	`INSERT INTO bundles VALUES (1, 'x', 9, 0, 50, 'usd', FALSE, '', FALSE);
	INSERT INTO orders VALUES (1, 'r', 1, 'stripe', FALSE, 1, 'paid', 0, 's', '', '', NULL, 0, 0);
	INSERT INTO payments VALUES ('stripe', 'pi', 1, 0, 0, 9, 0)`: "stripe:pi",
	`UPDATE tournaments SET status = 'running'`:  "club/cup: its status, trophies or prizes",
	`UPDATE entrants SET trophy = 0`:             "club/cup: its status, trophies",
	`UPDATE prizes SET amount = 1`:               "club: the prizes that stand",
	`UPDATE fixtures SET winner = 1`:             "club/cup: fixture 1 does not follow",
	`UPDATE fixture_games SET approved = FALSE`:  "club/cup: fixture 1",
	`UPDATE matches SET status = 'playing'`:      "match 1",
	`UPDATE match_seats SET busy_in = 1`:         "match 1",
	`DELETE FROM cards`:                          "XP of Ana (1): cards",
	`DELETE FROM xp_days`:                        "XP of Ana (1): day",
	`UPDATE ledger_days SET amount = amount + 1`: "differs from that day's transfers by -1",
	`UPDATE invites SET paid = FALSE`:            "XP of Bia (2): invites",
}

// TestEveryDerivedTableIsAudited fails for a new table until a change to it is
// shown to be found, or it is listed as holding only what people said.
func TestEveryDerivedTableIsAudited(t *testing.T) {
	sources := strings.Fields(`migrations requests jobs site attempts players nicknames logins tokens notices communities community_requests
		devices certificates join_links members claims app_keys grants log boards pictures votes reversals economies products items auctions
		imports openings uploads casual_seats collectors wardrobes runs battles challenges listings trades trade_bews
		regulars invite_key gateway servers emojis posts announcements tier_roles
		billing bundles orders stripe_events anomalies bought_packs webhooks deliveries form_entries tasks editions staged_standings
		staged_xp_awards upload_parts tags result_tags rosters
		match_queues queue_places queue_dodges match_rooms match_versions nights night_players
		album_bews saved_teams minigame_scores bew_battles arena_offers daily_seeds daily_battles lent_teams cups cup_teams`)
	statements := strings.Fields(strings.Join(slices.Collect(maps.Keys(changes)), " "))
	Each(t, func(t *testing.T, s *Site) {
		for _, table := range Must(db.Read(t.Context(), s.DB, (*db.Tx).Tables))(t) {
			if !slices.Contains(sources, table) && !slices.Contains(statements, table) {
				t.Errorf("nothing audits %s", table)
			}
		}
	})
}

func TestAChangeByHandIsFoundAndItsPlaceNamed(t *testing.T) {
	for statement, want := range changes {
		t.Run(want, func(t *testing.T) {
			dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
				s := Open(t, kind(t), dbtest.NewClock())
				ref := s.Board("club/ladder", standing.Elo, board.Settings{})
				s.Launch("club", nil)
				s.Member("club", "Ana", community.Ordinary)
				s.SignUp("Bia", "Ana")
				s.Member("club", "Bia", community.Ordinary)
				s.Record(ref, "Ana > Bia")
				cup := s.Tournament(ref, "cup", "Ana, Bia", tournament.Settings{Prizes: []tournament.Prize{{Place: 1, Amount: 5}}})
				s.Clock.Advance(time.Second)
				s.Play(cup, "Bia > Ana")
				challenge := matchmaking.Challenge{Board: ref.Board, Opponent: community.Who{Name: "Bia"}}
				Must(s.Matches.Challenge(t.Context(), s.Player("Ana"), "club", challenge))(t)
				s.RequireSound()

				s.Tamper(statement)
				var findings []string
				for _, finding := range Must(s.Audit.Run(t.Context(), s.Operator))(t).Findings {
					findings = append(findings, i18n.English.Say(finding))
				}
				if said := strings.Join(findings, "\n"); !strings.Contains(said, want) {
					t.Errorf("after %s the audit says:\n%s", statement, said)
				}
			})
		})
	}
}
