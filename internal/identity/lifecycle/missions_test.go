package lifecycle_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// Six days have every pair of a mission to play and a mission to win.
func TestMissionsAfterAMergeAreThoseOfOnePlayer(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ref := t.Context(), s.Board("club/chess", standing.Elo, board.Settings{})
		ana, twin := s.Member("club", "Ana", community.Ordinary), s.Member("club", "Twin", community.Ordinary)
		var asGuest, asTwin result.Receipt
		for range 6 {
			s.Wait(24 * time.Hour)
			for _, game := range []string{"Ana > Rival", "Rival > Aninha", "Twin > Other", "Other > Twin"} {
				s.Record(ref, game)
			}
			asGuest, asTwin = s.Record(ref, "Aninha > Rival"), s.Record(ref, "Twin > Other")
		}
		pair := lifecycle.Pair{Guest: asGuest.Seats[0].Player.ID, Into: community.Who{Nickname: "Ana"}}
		Must(s.Merges.Guests(ctx, s.Operator, "club", pair))(t)
		counts := func(today xp.Today, err error) (counts []int) {
			for _, mission := range Must(today, err)(t).Missions {
				counts = append(counts, mission.Count)
			}
			return counts
		}
		Equal(t, s.XP("Ana"), s.XP("Twin"))
		Equal(t, counts(s.Progress.Today(ctx, ana)), counts(s.Progress.Today(ctx, twin)))
		s.RequireTold("Ana", "The guest Aninha in club was merged into you")
		s.RequireTold("Ana", "missions were counted again")

		for _, last := range []result.Receipt{asGuest, asTwin} {
			Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: last.ID}))(t)
		}
		Equal(t, s.XP("Ana"), s.XP("Twin"))
	})
}

func TestAnUpgradeJoinsTheDaysOfPlayersWhoWereMerged(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		ana := s.Member("club", "Ana", community.Ordinary)
		s.Member("club", "Twin", community.Ordinary)
		for _, game := range []string{"Ana > Rival", "Twin > Other", "Twin > Other"} {
			s.Record(ref, game)
		}
		guest := s.Record(ref, "Aninha > Rival").Seats[0].Player.ID

		// Earlier versions merged everything but the days.
		s.Tamper(`CREATE TABLE days_apart AS SELECT * FROM xp_days WHERE player_id = ` + fmt.Sprint(guest))
		s.Tamper(`DELETE FROM xp_days WHERE player_id = $1`, guest)
		pair := lifecycle.Pair{Guest: guest, Into: community.Who{ID: ana.Player}}
		Must(s.Merges.Guests(t.Context(), s.Operator, "club", pair))(t)
		s.Tamper(`INSERT INTO xp_days SELECT * FROM days_apart`)
		s.Tamper(`DROP TABLE days_apart`)

		upgraded := Open(t, s.Location, s.Clock)
		Equal(t, upgraded.XP("Ana"), upgraded.XP("Twin"))
	})
}
