package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAClaimedGuestsResultsAndXPMoveOverAndCanStillBeReversed(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		moderator, ana := s.Member("club", "Mod", community.Moderator), s.Member("club", "Ana_77", community.Ordinary)
		asGuest, asSelf := s.Record(ref, "Ana Souza > Bia"), s.Record(ref, "Ana_77 > Caio")
		guest, own := asGuest.Seats[0].Player.ID, s.XP("Ana_77")

		suggested := Must(s.Merges.Suggest(t.Context(), moderator, "club", "", pagination.Request{}))(t).Items
		Equal(t, []string{suggested[0].Guest.Name, suggested[0].Member.Name, suggested[1].Member.Name},
			[]string{"Ana Souza", "Ana_77", ""})

		Refused(t, s.Merges.Claim(t.Context(), ana, "club", moderator.Player), "merge_needs_guest")
		Check(t, s.Merges.Claim(t.Context(), ana, "club", guest))
		Refused(t, s.Merges.Answer(t.Context(), ana, "club", guest, ana.Player, true), "role_required")
		Equal(t, Must(s.Merges.Claims(t.Context(), moderator, "club"))(t)[0].Guest.Name, "Ana Souza")
		Check(t, s.Merges.Answer(t.Context(), moderator, "club", guest, ana.Player, true))

		Equal(t, s.Table(ref), "1 Ana_77 1531, 2 Caio 1485, 3 Bia 1484")
		Equal(t, s.XP("Ana_77"), own+asGuest.Award(guest).Amount+40) // between them they complete a mission
		s.RequireSound()
		again := s.Record(ref, "ana souza > Bia")
		Equal(t, again.Seats[0].Player.ID, ana.Player)
		for _, r := range []result.Receipt{asGuest, asSelf, again} {
			Must(s.Results.Cancel(t.Context(), moderator, result.Decision{Result: r.ID}))(t)
		}
		Equal(t, s.XP("Ana_77"), 0)
	})
}

func TestMergingTwoWhoMetIsRefusedNamingTheResult(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ref := s.Board("club/ladder", standing.Elo, board.Settings{})
		harmless, met := s.Record(ref, "Caio > Dora"), s.Record(ref, "Ana > Bia")
		_, err := s.Merges.Guests(t.Context(), s.Operator, "club",
			lifecycle.Pair{Guest: harmless.Seats[0].Player.ID, Into: community.Who{Name: "Ana"}},
			lifecycle.Pair{Guest: met.Seats[0].Player.ID, Into: community.Who{Name: "Bia"}})
		Refused(t, err, "merge_shared_result")
		Equal(t, strings.Contains(err.Error(), "result 2 on ladder"), true)
		Equal(t, len(s.Standings(ref)), 4)
	})
}
