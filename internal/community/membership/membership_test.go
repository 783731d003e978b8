package membership_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestJoiningByApprovalAndByLink(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		Must(s.Communities.Create(t.Context(), s.Operator, "club", community.Settings{Name: "Club", MembersOnly: true}))(t)
		moderator, ana, bia := s.Member("club", "Mod", community.Moderator), s.Player("Ana"), s.Player("Bia")
		sees := func(who actor.Actor) error { return Err(s.Boards.List(t.Context(), who, "club")) }

		Equal(t, Must(s.Memberships.Join(t.Context(), ana, "club", ""))(t).Status, community.Waiting)
		Refused(t, sees(ana), "members_only")
		Equal(t, i18n.English.Say(Must(s.Inbox.List(t.Context(), moderator, pagination.Request{}))(t).Items[0].Message()),
			"Ana asks to join Club.")
		Refused(t, Err(s.Memberships.Answer(t.Context(), ana, "club", ana.Player, true)), "members_only")
		Must(s.Memberships.Answer(t.Context(), moderator, "club", ana.Player, true))(t)
		Refused(t, Err(s.Memberships.Answer(t.Context(), moderator, "club", ana.Player, false)), "request_answered")
		Check(t, sees(ana))

		Must(s.Communities.Update(t.Context(), s.Operator, "club", func(c *community.Settings) {
			c.Admission = community.ByLinkOnly
		}))(t)
		Refused(t, Err(s.Memberships.Join(t.Context(), bia, "club", "")), "join_link_needed")
		old := Must(s.Communities.ReplaceJoinLink(t.Context(), moderator, "club", true))(t).Code
		code := Must(s.Communities.ReplaceJoinLink(t.Context(), moderator, "club", true))(t).Code
		Refused(t, Err(s.Memberships.Join(t.Context(), bia, "", old)), "join_link_dead")
		Must(s.Memberships.Join(t.Context(), bia, "", code))(t)
		Check(t, sees(bia))
	})
}

func TestABanCanCancelAllOfAMembersResults(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ladder, arcade := s.Board("club/ladder", standing.Elo,
			board.Settings{}), s.Board("club/arcade", standing.Highscore, board.Settings{})
		admin, cheat := s.Member("club", "Boss", community.Admin), s.Member("club", "Cheat", community.Moderator)
		for _, game := range []string{"Cheat > Ana", "Ana > Bia", "Cheat > Bia"} {
			s.Record(ladder, game)
		}
		s.Record(arcade, "Cheat 999")
		cancelling := membership.BanOptions{CancelResults: true}
		Refused(t, Err(s.Memberships.Ban(t.Context(), cheat, "club", admin.Player, cancelling)), "role_required")

		Equal(t, Must(s.Memberships.Ban(t.Context(), admin, "club", cheat.Player, cancelling))(t).Cancelled, 3)
		Equal(t, []string{s.Table(ladder), s.Table(arcade)}, []string{"1 Ana 1516, 2 Bia 1484", ""})
		Equal(t, s.XP("Cheat"), 0)
		Refused(t, Err(s.Memberships.Join(t.Context(), cheat, "club", "")), "banned")
		Refused(t, Err(s.Results.Report(t.Context(), admin, ladder, Game("Cheat > Ana"))), "member_banned")
		Equal(t, Must(s.Memberships.Unban(t.Context(), admin, "club", cheat.Player))(t).Role, community.Ordinary)

		Must(s.Memberships.Ban(t.Context(), admin, "club", s.Standings(ladder)[0].Player.ID, membership.BanOptions{}))(t)
		Equal(t, s.Table(ladder), "1 Bia 1484")
	})
}
