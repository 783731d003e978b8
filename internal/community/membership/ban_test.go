package membership_test

import (
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestABanEndsAtItsTime(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ladder := s.Board("club/ladder", standing.Elo, board.Settings{})
		ana, bia := s.Member("club", "Ana", community.Ordinary), s.Member("club", "Bia", community.Ordinary)
		s.Record(ladder, "Ana > Bia")
		ban := func(who actor.Actor, length time.Duration) error {
			return Err(s.Memberships.Ban(t.Context(), s.Operator, "club", who.Player, membership.BanOptions{Until: s.DB.Now().Add(length)}))
		}
		Refused(t, ban(ana, 0), "ban_end_past")
		Refused(t, ban(ana, (membership.MaxBanYears+1)*365*24*time.Hour), "ban_end_late")
		Equal(t, s.Table(ladder), "1 Ana 1516, 2 Bia 1484")

		Check(t, ban(bia, time.Hour))
		Check(t, ban(ana, 3*time.Hour))
		refusal := Err(s.Results.Report(t.Context(), ana, ladder, Game("Ana > Bia")))
		Refused(t, refusal, "banned")
		Equal(t, strings.Contains(refusal.Error(), "until"), true)
		s.Wait(time.Hour)
		Equal(t, s.Table(ladder), "1 Bia 1484")
		s.Wait(2 * time.Hour)
		Equal(t, s.Table(ladder), "1 Ana 1516, 2 Bia 1484")

		// The first end is forgotten once the ban is made to last.
		Check(t, ban(ana, time.Hour))
		Must(s.Memberships.Ban(t.Context(), s.Operator, "club", ana.Player, membership.BanOptions{}))(t)
		s.Wait(2 * time.Hour)
		Equal(t, s.Table(ladder), "1 Bia 1484")
	})
}
